// egui's colours are encoded as the screen's are, and multiplied by their alpha.

#include "bindless.glsl"

layout(push_constant, scalar) uniform Constants {
    OverlayPass pass;
};

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 colour;
layout(location = 0) out vec4 out_colour;

void main() {
    out_colour = colour * filtered(pass.image, uv);
}
