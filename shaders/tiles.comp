// Finds which lights and decals reach a tile, by the depths in it. A thread makes one word of each list.

#include "pyramid.glsl"
#include "tiles.glsl"

layout(local_size_x = GROUP_SIZE) in;

void main() {
    uvec2 tiles = pyramid_size(1);
    uint word = gl_WorkGroupID.y;
    if (gl_GlobalInvocationID.x >= tiles.x * tiles.y) {
        return;
    }
    uvec2 tile = uvec2(gl_GlobalInvocationID.x % tiles.x, gl_GlobalInvocationID.x / tiles.x);
    vec3 depths = join_cells(0, tile);
    float nearest = depth_of(depths.z), farthest = depth_of(depths.y), behind_all = depth_of(depths.x);

    uvec2 corner = tile * TILE_SIZE, cell = corner / frame.cell_size;
    mat4x3 world_from_view = frame.views.at[view_at(cell)].world_from_view;
    vec2 top_left = ray_through(vec2(corner - cell * frame.cell_size)).xy;
    vec2 bottom_right = ray_through(vec2(corner - cell * frame.cell_size + TILE_SIZE)).xy;
    vec4 slopes = vec4(top_left.x, bottom_right.y, bottom_right.x, top_left.y);
    vec4 outward = vec4(-1, -1, 1, 1) * inversesqrt(1 + slopes * slopes);
    vec3 low = vec3(min(slopes.xy * nearest, slopes.xy * farthest), -farthest);
    vec3 high = vec3(max(slopes.zw * nearest, slopes.zw * farthest), -nearest);

    uvec2 bits = uvec2(0);
    for (uint bit = 0; bit < 32; bit++) {
        vec4 sphere = frame.spheres.at[word * 32 + bit];
        vec3 centre = (sphere.xyz - world_from_view[3]) * mat3(world_from_view);
        bool is_between_sides = all(lessThan((centre.xyxy + slopes * centre.z) * outward, vec4(sphere.w)));
        bool is_in_front = is_between_sides && sphere.w > 0 && -centre.z - sphere.w < behind_all;
        bool touches_surfaces = is_in_front && depths.z > 0 && distance(clamp(centre, low, high), centre) < sphere.w;
        bits |= uvec2(touches_surfaces, is_in_front) << bit;
    }
    frame.tiles.at[tile_list(corner, OPAQUE_LIST) + word] = bits.x;
    frame.tiles.at[tile_list(corner, TRANSPARENT_LIST) + word] = bits.y;
}
