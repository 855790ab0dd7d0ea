// Doubles an image with Kawase's blur, and mixes it with the level of that size, which `pass.option` names.

#include "image_pass.glsl"

// Of the light in a level, the share that is scattered further still.
const float SCATTER = 0.7;

void main() {
    if (is_outside()) {
        return;
    }
    vec2 uv = pixel_uv(), step = 1.4 / vec2(pass.size);
    vec3 sum = vec3(0);
    for (int tap = 0; tap < 4; tap++) {
        sum += filtered(pass.source, uv + step * (vec2(tap & 1, tap >> 1) * 2 - 1)).rgb;
    }
    store(vec4(mix(texelFetch(textures[pass.option], PIXEL, 0).rgb, sum / 4, SCATTER), 1));
}
