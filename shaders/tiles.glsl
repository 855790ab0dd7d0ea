// Each tile has a bit for each light and then for each decal, in two lists.

#include "pass.glsl"

// What reaches the depths of the tile's opaque surfaces, and what reaches anything in front of those.
const uint OPAQUE_LIST = 0;
const uint TRANSPARENT_LIST = 1;

// Where a list's words start.
uint tile_list(uvec2 pixel, uint list) {
    uvec2 tile = pixel / TILE_SIZE;
    return ((tile.y * ((frame.size.x - 1) / TILE_SIZE + 1) + tile.x) * 2 + list) * frame.tile_words;
}

// lavapipe runs a loop's body once even if no bit is set, and would then read before the list.
uint lowest_bit(uint bits) {
    return uint(max(findLSB(bits), 0));
}
