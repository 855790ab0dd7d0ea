// How much of a light reaches a point. The maps of each kind lie side by side in one image.

#include "cube.glsl"
#include "pass.glsl"

// `taps` by `taps` filtered comparisons make a tent that is one texel wider. `place` runs from 0 to 1 in the map at `cell`.
float compare_depths(uint image, vec2 cells, vec2 cell, float side, vec3 place, uint taps) {
    vec2 first = cell * side + clamp(place.xy * side, taps, side - taps) - (taps - 1) * 0.5;
    vec2 texel = 1 / (cells * side);
    float lit = 0;
    for (uint y = 0; y < taps; y++) {
        for (uint x = 0; x < taps; x++) {
            lit += textureLod(sampler2DShadow(textures[image], shadow_samplers[SHADOW_SAMPLER]), vec3((first + vec2(x, y)) * texel, place.z), 0);
        }
    }
    return lit / (taps * taps);
}

// CASCADE_COUNT beyond the last.
uint cascade_at(float depth) {
    return uint(dot(step(frame.cascade_ends, vec4(depth)), vec4(1)));
}

float cascade_visibility(uint cascade, vec3 position, vec3 normal) {
    // Stepping off the surface by the filter's reach keeps it from shading itself.
    vec3 lifted = position + (normal * (0.5 + 0.75 * frame.shadow_taps) + frame.to_sun) * frame.cascade_texels[cascade];
    vec3 clip = frame.cascades[cascade] * vec4(lifted, 1);
    return compare_depths(frame.sun_shadows, vec2(2), vec2(cascade & 1, cascade >> 1), frame.cascade_side, vec3(clip.xy * 0.5 + 0.5, clip.z), frame.shadow_taps);
}

float sun_visibility(vec3 position, vec3 normal, float depth) {
    uint cascade = cascade_at(depth);
    if (cascade == CASCADE_COUNT) {
        return 1;
    }
    // Each fades into the next over its last stretch, and the last into full light.
    float end = frame.cascade_ends[cascade];
    float blend = smoothstep(end * (100 - CASCADE_OVERLAP_PERCENT) / 100, end, depth);
    float lit = cascade_visibility(cascade, position, normal);
    if (blend > 0) {
        lit = mix(lit, cascade + 1 < CASCADE_COUNT ? cascade_visibility(min(cascade + 1, CASCADE_COUNT - 1), position, normal) : 1, blend);
    }
    return lit;
}

float light_visibility(Light light, vec3 position, vec3 normal) {
    vec3 from_light = position - light.position;
    from_light += normal * (length(from_light) * light.texel_per_metre * (0.5 + 0.75 * frame.shadow_taps));
    from_light *= 1 - light.texel_per_metre;
    uint face = light.shadow_face + (light.cone.x == 0 ? cube_face(from_light) : 0);
    vec4 clip = frame.views.at[frame.first_face_view + face].clip_from_world * vec4(light.position + from_light, 1);
    vec3 place = vec3(clip.xy / clip.w * 0.5 + 0.5, clip.z / clip.w);
    return compare_depths(frame.light_shadows, vec2(6, frame.face_rows), vec2(face % 6, face / 6), frame.face_side, place, frame.shadow_taps);
}
