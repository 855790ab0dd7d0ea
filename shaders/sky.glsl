// The sky, as it is seen and as it lights things: an image, or else a gradient.

#include "octahedron.glsl"

vec3 turned_to_image(vec3 direction) {
    return vec3(dot(direction.xz, frame.sky_turn * vec2(1, -1)), direction.y, dot(direction.zx, frame.sky_turn));
}

vec3 read_panorama(vec3 direction, float level) {
    // atan(0, 0) is undefined.
    float bearing = direction.xz == vec2(0) ? 0 : atan(direction.x, -direction.z);
    vec2 uv = vec2(bearing / (2 * PI) + 0.5, acos(clamp(direction.y, -1, 1)) / PI);
    return textureLod(sampler2D(textures[frame.panorama], samplers[PANORAMA_SAMPLER]), uv, level).rgb;
}

vec3 sky_gradient(float height) {
    float nearness = 1 - min(abs(height), 1);
    nearness *= nearness;
    return mix(height > 0 ? frame.zenith : frame.ground, frame.horizon, nearness * nearness);
}

// The mean over the half of the sky that a surface faces.
vec3 sky_soft(vec3 normal) {
    if (frame.has_panorama != 0) {
        return read_level(frame.sky_levels, SKY_SIDE, SOFT_LEVEL, octahedral_place(turned_to_image(normal))) * frame.sky_brightness * frame.ambient;
    }
    return mix(mix(frame.ground, frame.zenith, normal.y * 0.5 + 0.5), frame.horizon, 0.35) * frame.sky_brightness * frame.ambient;
}

vec3 sky_mirrored(vec3 direction, float roughness) {
    if (frame.has_panorama != 0) {
        return read_blurred(frame.sky_levels, SKY_SIDE, roughness, turned_to_image(direction)) * frame.sky_brightness * frame.ambient;
    }
    return mix(sky_gradient(direction.y) * frame.sky_brightness * frame.ambient, sky_soft(direction), roughness);
}

// An image has its own sun.
vec3 sky_seen(vec3 direction) {
    if (frame.has_panorama != 0) {
        return read_panorama(turned_to_image(direction), 0) * frame.sky_brightness;
    }
    float closeness = max(dot(direction, frame.to_sun), 0);
    float halo = 0.2 * pow(closeness, 48) + 12 * smoothstep(0.9994, 0.9997, closeness);
    return sky_gradient(direction.y) * frame.sky_brightness + frame.sun_radiance * halo;
}
