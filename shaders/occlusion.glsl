// Reads the ambient occlusion, which has half the picture's size. Each texel has its share of light and its depth.

#include "pass.glsl"

// How well a texel speaks for a surface at this depth.
float likeness(vec2 texel, float depth) {
    return max(1 - abs(texel.y / log2(depth + 2) - 1) * 60, 1e-3);
}

vec2 occlusion_texel(uint image, ivec2 texel) {
    return texelFetch(textures[image], clamp(texel, ivec2(0), ivec2(frame.size - 1) / 2), 0).xy;
}

float ambient_occlusion(ivec2 pixel, float depth) {
    if (frame.occlusion_samples == 0) {
        return 1;
    }
    vec2 sum = vec2(0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 texel = occlusion_texel(frame.occlusion, (pixel + ivec2(corner & 1, corner >> 1)) / 2);
        sum += vec2(texel.x, 1) * likeness(texel, depth);
    }
    return sum.x / sum.y;
}
