// Makes the level of the depth pyramid that `pass.option` names.

#include "image_pass.glsl"
#include "pyramid.glsl"

void main() {
    if (is_outside()) {
        return;
    }
    vec3 depths = vec3(1, 1, 0);
    if (pass.option > 0) {
        depths = join_cells(pass.option - 1, uvec2(PIXEL));
    } else {
        ivec2 last = ivec2(frame.size) - 1;
        uint image = frame.depth;
        for (int texel = 0; texel < PYRAMID_CELL * PYRAMID_CELL; texel++) {
            ivec2 pixel = PIXEL * int(PYRAMID_CELL) + ivec2(texel % PYRAMID_CELL, texel / PYRAMID_CELL);
            float depth = texelFetch(textures[image], min(pixel, last), 0).r;
            depths = join_depths(depths, vec3(depth, depth > 0 ? depth : 1, depth));
        }
    }
    frame.pyramid.at[pyramid_index(pass.option, uvec2(PIXEL))] = depths;
}
