// The depth pyramid. A cell holds the farthest stored depth, the farthest that is not the sky's, and the nearest.

#include "pass.glsl"

uvec2 pyramid_size(uint level) {
    return ((frame.size - 1) / PYRAMID_CELL >> level) + 1;
}

uint pyramid_index(uint level, uvec2 cell) {
    uvec2 size = pyramid_size(level);
    cell = min(cell, size - 1);
    return frame.pyramid_starts[level] + cell.y * size.x + cell.x;
}

vec3 join_depths(vec3 a, vec3 b) {
    return vec3(min(a.xy, b.xy), max(a.z, b.z));
}

// What a cell of the next level holds.
vec3 join_cells(uint level, uvec2 next) {
    vec3 top = join_depths(frame.pyramid.at[pyramid_index(level, next * 2)], frame.pyramid.at[pyramid_index(level, next * 2 + uvec2(1, 0))]);
    vec3 bottom = join_depths(frame.pyramid.at[pyramid_index(level, next * 2 + uvec2(0, 1))], frame.pyramid.at[pyramid_index(level, next * 2 + 1)]);
    return join_depths(top, bottom);
}
