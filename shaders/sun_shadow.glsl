// How much of the sun reaches a point.

#include "bindless.glsl"
#include "pass.glsl"

float sun_visibility(vec3 position, vec3 normal, float depth) {
    uint cascade = 0;
    while (cascade < frame.cascade_count && depth > frame.cascade_ends[cascade]) {
        cascade++;
    }
    if (cascade == frame.cascade_count) {
        return 1;
    }
    // Stepping off the surface by the filter's reach keeps it from shading itself.
    vec3 lifted = position + (normal * 2 + frame.to_sun) * frame.cascade_texels[cascade];
    vec3 clip = (frame.views[cascade + 1].clip_from_world * vec4(lifted, 1)).xyz;
    uint map = frame.shadow_maps[cascade];
    vec2 half_texel = 0.5 / vec2(textureSize(textures[nonuniformEXT(map)], 0));

    // Four filtered taps make a tent three texels wide.
    float lit = 0;
    for (uint tap = 0; tap < 4; tap++) {
        vec3 place = vec3(clip.xy * 0.5 + 0.5 + (vec2(tap & 1, tap >> 1) * 2 - 1) * half_texel, clip.z);
        lit += textureLod(nonuniformEXT(sampler2DShadow(textures[nonuniformEXT(map)], shadow_samplers[SHADOW_SAMPLER])), place, 0);
    }
    float end = frame.cascade_ends[CASCADE_COUNT - 1];
    return mix(lit / 4, 1, smoothstep(0.85 * end, end, depth));
}
