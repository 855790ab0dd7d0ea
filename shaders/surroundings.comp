// Makes the level of an image of surroundings that `pass.option` names. The first comes from the sky's panorama, or with
// BAKES from a probe's views, and each other from a sharper one. `pass.index` is the first's side.

#include "image_pass.glsl"
#include "probe_views.glsl"
#include "sky.glsl"

// By how much each level's lobe is wider than the last's, as the variance of a bell curve over the angle. The lobes are as
// wide as GGX's reflections.
const float WIDENINGS[SOFT_LEVEL] = {0, 0.008, 0.09, 0.22, 0.3};

vec3 sharpest(vec3 direction) {
#ifdef BAKES
    return seen_at(seen_place(0, direction)).rgb;
#else
    return read_panorama(direction, max(log2(textureSize(textures[frame.panorama], 0).y / float(pass.index)) + 0.5, 0));
#endif
}

void main() {
    uint level = pass.option;
    vec3 square = level_square(pass.index, level);
    if (any(greaterThanEqual(vec2(PIXEL), square.zz))) {
        return;
    }
    vec3 axis = octahedral_direction(uvec2(PIXEL), uint(square.z));
    uint taps = level == 0 ? 0 : level == SOFT_LEVEL ? 1024 : level == 1 ? 96 : 192;
    vec3 sum = level == 0 ? sane(sharpest(axis)) : vec3(0);
    for (uint tap = 0; tap < taps; tap++) {
        float share = (tap + 0.5) / taps;
        float cosine = level == SOFT_LEVEL ? sqrt(1 - share) : max(1 + WIDENINGS[min(level, SOFT_LEVEL - 1)] * log(1 - share), -1);
        sum += read_level(pass.source, pass.index, level == SOFT_LEVEL ? 1 : max(level, 1) - 1, octahedral_place(spiral_direction(axis, tap, cosine))) / taps;
    }
    imageStore(images[pass.target], PIXEL + ivec2(square.xy), vec4(sum, 1));
}
