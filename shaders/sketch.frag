// Colours a line of debugging. Its alpha is how well it shows where the world hides it.

#include "pass.glsl"

layout(location = 0) flat in vec4 colour;
layout(location = 1) flat in float half_width;
layout(location = 2) flat in vec4 axis;
layout(location = 0) out vec4 out_colour;

void main() {
    float coverage = clamp(half_width + 0.5 - abs(dot(gl_FragCoord.xy - axis.xy, axis.zw)), 0, 1);
    vec2 pixel = (gl_FragCoord.xy - vec2(pass.corner)) / vec2(pass.size) * vec2(frame.size);
    // Greater depths are nearer. The slack keeps a line on a surface from flickering.
    bool is_hidden = gl_FragCoord.z * 1.02 < texelFetch(textures[frame.depth], ivec2(pixel), 0).r;
    out_colour = vec4(colour.rgb, 1) * coverage * (is_hidden ? colour.a : 1);
}
