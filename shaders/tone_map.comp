// Mixes in the bloom, maps light to the screen with Stephen Hill's fit of the ACES curve, and encodes it as sRGB.

#include "colour.glsl"
#include "image_pass.glsl"

// The curve darkens. This keeps a mid grey where it was.
const float CURVE_GAIN = 1.45;
const mat3 ACES_FROM_SRGB = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
const mat3 SRGB_FROM_ACES = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);

vec3 aces(vec3 light) {
    vec3 x = ACES_FROM_SRGB * light * CURVE_GAIN;
    return SRGB_FROM_ACES * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081));
}

void main() {
    if (is_outside()) {
        return;
    }
    vec3 light = sane(source_at(PIXEL).rgb);
    if (frame.bloom > 0) {
        light = mix(light, filtered(pass.option, pixel_uv()).rgb, frame.bloom);
    }
    light = min(light * frame.exposure * (frame.adapts != 0 ? exp2(frame.adapted.at[0]) : 1), BRIGHTEST);
    vec3 colour = encode_srgb(clamp(frame.uses_aces != 0 ? aces(light) : light, 0, 1));
    // Under half a step of noise hides the bands in the sky's gradient.
    float dither = (fract(dot(vec2(PIXEL), vec2(0.754878, 0.569840))) - 0.5) / 256;
    store(vec4(colour + dither, 1));
}
