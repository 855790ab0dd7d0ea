// Lights a blended surface.

#include "lighting.glsl"
#include "surface.glsl"

layout(location = 0) out vec4 out_light;

void main() {
    Surface surface = read_surface();
    // Greater depths are nearer.
    if (gl_FragCoord.z < texelFetch(textures[frame.depth], ivec2(gl_FragCoord.xy), 0).r || !(surface.alpha > 0)) {
        discard;
    }
    vec3 light = surface.emission;
    if (material.is_unlit == 0) {
        Point point = make_point(surface.position, surface.normal, surface.to_eye, surface.colour, surface.metallic, surface.roughness);
        light += reflect_all(point, surface.occlusion, tile_list(uvec2(gl_FragCoord.xy), TRANSPARENT_LIST), depth_of(gl_FragCoord.z));
    }
    out_light = vec4(sane(mix(light, frame.fog_colour, fog_over(from_eye))), 1) * min(surface.alpha, 1);
}
