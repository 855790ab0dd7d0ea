// The sky's gradient, and the soft light that it gives.

#include "pass.glsl"
#include "shading.glsl"

vec3 sky_gradient(float height) {
    float nearness = 1 - min(abs(height), 1);
    nearness *= nearness;
    return mix(height > 0 ? frame.zenith : frame.ground, frame.horizon, nearness * nearness);
}

vec3 sky_with_sun(vec3 direction) {
    float closeness = max(dot(direction, frame.to_sun), 0);
    float halo = 0.2 * pow(closeness, 48) + 12 * smoothstep(0.9994, 0.9997, closeness);
    return sky_gradient(direction.y) + frame.sun_radiance * halo;
}

// The gradient's mean over the half of the sky that a surface faces.
vec3 sky_mean(float height) {
    return mix(mix(frame.ground, frame.zenith, height * 0.5 + 0.5), frame.horizon, 0.35);
}

vec3 reflect_sky(Surface surface) {
    float height = reflect(-surface.to_eye, surface.normal).y;
    float grazing = pow(1 - clamp(dot(surface.normal, surface.to_eye), 0, 1), 5);
    vec3 fresnel = mix(surface.specular, max(surface.specular, 1 - surface.roughness), grazing);
    vec3 mirrored = mix(sky_gradient(height), sky_mean(height), surface.roughness);
    return (surface.diffuse * sky_mean(surface.normal.y) + fresnel * mirrored) * frame.ambient;
}
