// Halves an image with Kawase's blur: five filtered taps, four of them between texels.

#include "image_pass.glsl"

void main() {
    if (is_outside()) {
        return;
    }
    vec2 uv = pixel_uv(), step = 0.5 / vec2(pass.size);
    vec3 sum = 4 * sane(filtered(pass.source, uv).rgb);
    for (int tap = 0; tap < 4; tap++) {
        sum += sane(filtered(pass.source, uv + step * (vec2(tap & 1, tap >> 1) * 2 - 1)).rgb);
    }
    store(vec4(sum / 8, 1));
}
