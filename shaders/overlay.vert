// Places one of egui's vertices, which count points from the top left corner.

layout(push_constant, scalar) uniform Constants {
    OverlayPass pass;
};

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 colour;
layout(location = 0) out vec2 out_uv;
layout(location = 1) out vec4 out_colour;

void main() {
    gl_Position = vec4(position / pass.size_in_points * 2 - 1, 0, 1);
    out_uv = uv;
    out_colour = colour;
}
