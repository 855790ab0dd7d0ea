// Sums the light that a probe has seen over each hemisphere. A group of threads makes one probe.

#include "probe_views.glsl"

layout(local_size_x = IRRADIANCE_SIDE, local_size_y = IRRADIANCE_SIDE) in;

// A probe that has the insides of meshes over more of its sphere is inside one.
const float MOST_INSIDE = 0.25;

void main() {
    uint row = gl_WorkGroupID.x, side = frame.cell_size.x;
    vec3 facing = probe_axes(row) * octahedral_direction(gl_LocalInvocationID.xy, IRRADIANCE_SIDE);
    vec4 sum = vec4(0);
    vec2 inside = vec2(0);
    for (uint face = 0; face < 6; face++) {
        vec3 normal = facing * mat3(frame.views.at[row * 6 + face].world_from_view);
        // Between four texels, one filtered tap has them all.
        for (uint y = 1; y < side; y += 2) {
            for (uint x = 1; x < side; x += 2) {
                vec3 ray = vec3((vec2(x, y) / side * 2 - 1) * vec2(1, -1), -1);
                float shrink = inversesqrt(dot(ray, ray)), area = shrink * shrink * shrink;
                vec4 seen = seen_at(vec2(uvec2(face, row) * side + uvec2(x, y)));
                sum += vec4(seen.rgb, 1) * (area * max(dot(ray, normal) * shrink, 0));
                inside += vec2(seen.a < 0, 1) * area;
            }
        }
    }
    imageStore(images[pass.target], probe_texel(row, IRRADIANCE_SIDE), vec4(sum.rgb / sum.a, inside.x < MOST_INSIDE * inside.y));
}
