// Maps light to the screen with Stephen Hill's fit of the ACES curve, and encodes it as sRGB.

#include "bindless.glsl"
#include "pass.glsl"

layout(local_size_x = TILE_SIZE, local_size_y = TILE_SIZE) in;
layout(set = 0, binding = 1, rgba8) uniform writeonly image2D images[];

// The curve darkens. This keeps a mid grey where it was.
const float CURVE_GAIN = 1.45;
const mat3 ACES_FROM_SRGB = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
const mat3 SRGB_FROM_ACES = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);

vec3 aces(vec3 light) {
    vec3 x = ACES_FROM_SRGB * light;
    vec3 curved = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
    return clamp(SRGB_FROM_ACES * curved, 0, 1);
}

vec3 encode_srgb(vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1 / 2.4)) - 0.055, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(gl_GlobalInvocationID.xy, frame.size))) {
        vec3 colour = encode_srgb(aces(texelFetch(textures[pass.source], pixel, 0).rgb * frame.exposure * CURVE_GAIN));
        // Under half a step of noise hides the bands in the sky's gradient.
        float dither = (fract(dot(vec2(pixel), vec2(0.754878, 0.569840))) - 0.5) / 256;
        imageStore(images[pass.target], pixel, vec4(colour + dither, 1));
    }
}
