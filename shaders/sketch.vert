// Widens a line of debugging into a strip of so many pixels, with one more for its soft edges.

#include "pass.glsl"

layout(location = 0) in vec3 end;
layout(location = 1) in vec3 other_end;
layout(location = 2) in float offset;
layout(location = 3) in vec4 colour;
layout(location = 0) flat out vec4 out_colour;
layout(location = 1) flat out float out_half_width;
// The line's middle at this end, and the direction across it, in pixels.
layout(location = 2) flat out vec4 out_axis;

// An end behind the camera has no place on the screen, so it moves up to the near plane.
vec4 in_front(vec4 point, vec4 other) {
    float near = frame.near * 1.001;
    return point.w >= near || other.w <= near ? point : mix(point, other, (near - point.w) / (other.w - point.w));
}

void main() {
    vec4 a = pass.clip_from_world * vec4(end, 1);
    vec4 b = pass.clip_from_world * vec4(other_end, 1);
    vec4 here = in_front(a, b);
    vec4 there = in_front(b, a);
    vec2 half_size = vec2(pass.size) / 2;
    vec2 along = (there.xy / there.w - here.xy / here.w) * half_size;
    vec2 across = vec2(-along.y, along.x) / max(length(along), 1e-6);
    gl_Position = here + vec4(across * (offset + sign(offset)) / half_size * here.w, 0, 0);
    out_colour = colour;
    out_half_width = abs(offset);
    out_axis = vec4((here.xy / here.w + 1) * half_size + vec2(pass.corner), across);
}
