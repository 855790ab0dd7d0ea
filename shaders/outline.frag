// Marks what is to be outlined with the line's colour and width.

#include "surface.glsl"

layout(location = 0) out vec4 out_line;

void main() {
    read_surface();
    bool is_hidden = gl_FragCoord.z * 1.002 < texelFetch(textures[frame.depth], ivec2(gl_FragCoord.xy), 0).r;
    if (is_hidden && (instance_material_flags.z & INSTANCE_SHOWS_THROUGH) == 0) {
        discard;
    }
    out_line = unpackUnorm4x8(instance.outline);
}
