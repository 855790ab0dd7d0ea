// Squares that hold a value for each direction. Their outer texels lie on the fold, so that filtering leaves no seam.

#include "pass.glsl"

vec2 folded(vec2 place) {
    return (1 - abs(place.yx)) * mix(vec2(-1), vec2(1), greaterThanEqual(place, vec2(0)));
}

// From 0 to 1.
vec2 octahedral_place(vec3 direction) {
    vec2 place = direction.xz / max(dot(abs(direction), vec3(1)), 1e-9);
    return (direction.y >= 0 ? place : folded(place)) * 0.5 + 0.5;
}

vec3 octahedral_direction(uvec2 texel, uint side) {
    vec2 place = vec2(texel) / float(side - 1) * 2 - 1;
    float height = 1 - abs(place.x) - abs(place.y);
    place = height >= 0 ? place : folded(place);
    return normalize(vec3(place.x, height, place.y));
}

// `square` is a corner and a side, in texels of an image of this size.
vec4 read_square(uint image, vec2 size, vec3 square, vec2 place) {
    return textureLod(ANY_SAMPLER(image, CLAMP_SAMPLER), (square.xy + 0.5 + place * (square.z - 1)) / size, 0);
}

// An image of surroundings has a level for each quarter of roughness, and last the mean over each hemisphere.
vec3 level_square(float side, uint level) {
    float own = side / float(1 << level);
    return level == 0 ? vec3(0, 0, side) : level == SOFT_LEVEL ? side * vec3(1.25, 0.5, 0.125) : vec3(side, side - 2 * own, own);
}

vec3 read_level(uint image, float side, uint level, vec2 place) {
    return read_square(image, vec2(1.5, 1) * side, level_square(side, level), place).rgb;
}

vec3 read_blurred(uint image, float side, float roughness, vec3 direction) {
    float level = min(roughness * 4, 3.999);
    vec2 place = octahedral_place(direction);
    return mix(read_level(image, side, uint(level), place), read_level(image, side, uint(level) + 1, place), fract(level));
}

// One of the directions that a spiral spreads round an axis. `cosine` is that of its angle from the axis.
vec3 spiral_direction(vec3 axis, uint index, float cosine) {
    vec3 across = normalize(cross(axis, abs(axis.y) < 0.99 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    float turn = float(index) * 2.39996323;
    return axis * cosine + (across * cos(turn) + cross(axis, across) * sin(turn)) * sqrt(max(1 - cosine * cosine, 0));
}
