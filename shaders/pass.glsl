// What each pass over the scene is told.

#include "bindless.glsl"

layout(push_constant, scalar) uniform Constants {
    Pass pass;
};

#define frame pass.frame.at[0]

const float PI = 3.14159265;
// The most that an image of light holds.
const float BRIGHTEST = 60000;

// Black for what is not a number, so that one bad pixel stays one pixel.
vec3 sane(vec3 light) {
    return mix(clamp(light, 0, BRIGHTEST), vec3(0), greaterThan(floatBitsToUint(light) & 0x7fffffffu, uvec3(0x7f800000u)));
}

float luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// The metres in front of the camera that a stored depth stands for.
float depth_of(float stored) {
    return frame.near * frame.far / (stored * (frame.far - frame.near) + frame.near);
}

float depth_at(ivec2 pixel) {
    return depth_of(texelFetch(textures[frame.depth], pixel, 0).r);
}

// The point in the camera's space that a place in its picture shows at a depth of one metre.
vec3 ray_through(vec2 pixel) {
    return vec3((pixel / vec2(frame.cell_size) * 2 - 1) * frame.half_extent * vec2(1, -1), -1);
}

// A camera has one view, and a bake a row of six for each probe.
uint view_at(uvec2 cell) {
    return cell.y * 6 + cell.x;
}
