// Reads what a bake's probes have seen, which `pass.source` has in a row of six faces for each.

#include "cube.glsl"
#include "octahedron.glsl"

// The first face looks along its box's X, with the box's Y up.
mat3 probe_axes(uint row) {
    mat3 first = mat3(frame.views.at[row * 6].world_from_view);
    return mat3(-first[2], first[1], first[0]);
}

// In texels. `direction` is along the box's axes.
vec2 seen_place(uint row, vec3 direction) {
    uint face = cube_face(direction);
    vec3 ray = probe_axes(row) * direction * mat3(frame.views.at[row * 6 + face].world_from_view);
    vec2 side = vec2(frame.cell_size);
    return vec2(face, row) * side + clamp((ray.xy / -ray.z * vec2(0.5, -0.5) + 0.5) * side, vec2(0.5), side - 0.5);
}

vec4 seen_at(vec2 place) {
    return filtered(pass.source, place / textureSize(textures[pass.source], 0));
}

ivec2 probe_texel(uint row, uint side) {
    uint probe = frame.views.at[row * 6].probe;
    return ivec2(uvec2(probe % PROBE_COLUMNS, probe / PROBE_COLUMNS) * side + gl_LocalInvocationID.xy);
}
