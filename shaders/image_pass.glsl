// For a pass that has a thread for each pixel of its target.

#include "pass.glsl"

layout(local_size_x = TILE_SIZE, local_size_y = TILE_SIZE) in;

#define PIXEL ivec2(gl_GlobalInvocationID.xy)

bool is_outside() {
    return any(greaterThanEqual(gl_GlobalInvocationID.xy, pass.size));
}

vec2 pixel_uv() {
    return (vec2(PIXEL) + 0.5) / vec2(pass.size);
}

vec4 source_at(ivec2 pixel) {
    return texelFetch(textures[pass.source], pixel, 0);
}

void store(vec4 value) {
    imageStore(images[pass.target], PIXEL + ivec2(pass.corner), value);
}
