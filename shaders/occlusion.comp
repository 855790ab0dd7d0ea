// Finds how much of the hemisphere over a surface is filled, from points in it that are tested against the depths.

#include "image_pass.glsl"

// Each pixel of a square of four by four turns its points differently, and the blur takes in just that square.
const int TURNS[16] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};

void main() {
    if (is_outside()) {
        return;
    }
    ivec2 pixel = PIXEL * 2;
    float depth = depth_at(pixel);
    vec3 normal = texelFetch(textures[frame.surface], pixel, 0).xyz * mat3(frame.views.at[0].world_from_view);
    if (depth > frame.far * 0.999 || dot(normal, normal) < 0.01) {
        store(vec4(1, log2(depth + 2), 0, 0));
        return;
    }
    normal = normalize(normal);
    vec3 centre = ray_through(vec2(pixel) + 0.5) * depth;
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0))), along = cross(normal, across);
    float offset = (TURNS[(PIXEL.y & 3) * 4 + (PIXEL.x & 3)] + 0.5) / 16;
    float radius = min(frame.occlusion_radius, depth * 0.4), count = frame.occlusion_samples;
    vec2 size = vec2(frame.size), to_pixels = vec2(0.5, -0.5) * size / frame.half_extent;
    vec2 turn = vec2(cos(offset * 2 * PI), sin(offset * 2 * PI));

    float filled = 0;
    for (float index = 0; index < count; index++) {
        // The golden angle.
        turn = mat2(-0.737369, 0.675490, -0.675490, -0.737369) * turn;
        float slant = (index + fract(offset * 5)) / count, reach = fract(index * 0.618034 + offset * 3);
        vec3 point = centre + ((across * turn.x + along * turn.y) * sqrt(slant) + normal * sqrt(1 - slant)) * (radius * (0.15 + 0.85 * reach));
        vec2 place = floor(clamp(point.xy / -point.z * to_pixels + size * 0.5, vec2(0), size - 1));
        float seen = depth_at(ivec2(place));
        vec3 to_seen = ray_through(place + 0.5) * seen - centre;
        // What lies in the surface's own plane does not shade it, nor does what is far in front of it.
        float away = length(to_seen);
        bool is_filled = seen < -point.z && dot(to_seen, normal) > 0.12 * away + 0.001 * depth;
        filled += is_filled ? clamp(2.5 - away / radius * 1.25, 0, 1) : 0;
    }
    store(vec4(max(1 - filled / count * 1.6 * frame.occlusion_strength, 0), log2(depth + 2), 0, 0));
}
