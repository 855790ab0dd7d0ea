// All the light that a point reflects, and the fog before it.

#include "brdf.glsl"
#include "probes.glsl"
#include "shadows.glsl"
#include "sky.glsl"
#include "tiles.glsl"

vec3 reflect_one(Point point, uint index) {
    Light light = frame.lights.at[index];
    vec3 offset = light.position - point.position;
    float squared = max(dot(offset, offset), 1e-6);
    vec3 to_light = offset * inversesqrt(squared);
    float share = squared / (light.range * light.range);
    float fade = max(1 - share * share, 0) * clamp(light.cone.y - dot(to_light, light.direction) * light.cone.x, 0, 1);
    float strength = fade * fade / max(squared, 0.04);
    if (light.texel_per_metre > 0 && strength > 0 && dot(point.normal, to_light) >= 0) {
        strength *= light_visibility(light, point.position, point.normal);
    }
    return reflect_light(point, to_light) * light.radiance * strength;
}

// By the lights and the sun. `list` is its tile's, and `depth` chooses the cascade.
vec3 reflect_direct(Point point, uint list, float depth) {
    vec3 sum = vec3(0);
#ifdef TRIES_EVERY_LIGHT
    for (uint index = 0; index < frame.light_count; index++) {
        sum += reflect_one(point, index);
    }
#else
    for (uint word = 0; word * 32 < frame.light_count; word++) {
        for (uint bits = frame.tiles.at[list + word]; bits != 0; bits &= bits - 1) {
            sum += reflect_one(point, word * 32 + lowest_bit(bits));
        }
    }
#endif
    if (dot(point.normal, frame.to_sun) >= 0 && frame.sun_radiance != vec3(0)) {
        sum += reflect_light(point, frame.to_sun) * frame.sun_radiance * sun_visibility(point.position, point.normal, depth);
    }
    return sum;
}

vec3 reflect_all(Point point, float occlusion, uint list, float depth) {
    vec3 reflection = reflect(-point.to_eye, point.normal);
    // A rough surface mirrors more of what it faces.
    reflection = normalize(mix(reflection, point.normal, point.roughness * point.roughness * 0.9));
    vec3 open = sky_soft(point.normal), soft = open, mirrored = sky_mirrored(reflection, point.roughness);
    if (frame.grid_count > 0) {
        vec4 baked = baked_soft(point.position, point.normal, point.normal);
        soft = baked.rgb + open * baked.a;
        // Where less light arrives than under the open sky, less of the sky is mirrored.
        float openness = min(luminance(soft) / max(luminance(open), 1e-6), 1);
        mirrored = mix(soft, mirrored * openness, luminance(open) > 0 ? openness * openness : 0);
    }
    if (frame.reflection_count > 0) {
        vec4 baked = baked_mirrored(point.position, reflection, point.roughness);
        mirrored = baked.rgb + mirrored * baked.a;
    }
    // Light that a corner keeps out comes back from its own walls, the more so the paler they are.
    vec3 paleness = 0.5 * max(point.diffuse, point.specular);
    vec3 reaching = occlusion / (1 - paleness * (1 - occlusion));
    return reflect_surroundings(point, mirrored, soft) * reaching + reflect_direct(point, list, depth);
}

// The share that fog hides of what lies this far from the eye.
float fog_over(vec3 from_eye) {
    if (frame.fog_density == 0) {
        return 0;
    }
    float whole = length(from_eye), foggy = max(whole - frame.fog_start, 0);
    float slope = from_eye.y / max(whole, 1e-6);
    float first = frame.views.at[0].world_from_view[3].y - frame.fog_height + slope * (whole - foggy);
    // The density falls by the same share with each metre of height, which has an integral.
    float thickest = exp(min(-frame.fog_thinning * min(first, first + slope * foggy), 30));
    float rise = abs(frame.fog_thinning * slope * foggy);
    return 1 - exp(-frame.fog_density * thickest * foggy * (rise > 1e-3 ? (1 - exp(-rise)) / rise : 1));
}
