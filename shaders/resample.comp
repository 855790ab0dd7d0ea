// Stretches a finished picture over its place. With `pass.option` that is a camera's target, which holds linear colours.

#include "colour.glsl"
#include "image_pass.glsl"

void main() {
    if (!is_outside()) {
        vec3 colour = filtered(pass.source, pixel_uv()).rgb;
        store(vec4(pass.option != 0 ? decode_srgb(colour) : colour, 1));
    }
}
