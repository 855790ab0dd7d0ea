// Stores the mean and the deviation of the distances that a probe has seen each way, as shares of its sight, which
// `pass.option` has the bits of. A group of threads makes one probe.

#include "probe_views.glsl"

layout(local_size_x = VISIBILITY_SIDE, local_size_y = VISIBILITY_SIDE) in;

const uint TAPS = 24;
// Of the widest angle, which is about that between two texels.
const float COSINE = 0.985;

void main() {
    uint row = gl_WorkGroupID.x;
    vec3 axis = octahedral_direction(gl_LocalInvocationID.xy, VISIBILITY_SIDE);
    vec2 sum = vec2(0);
    for (uint tap = 0; tap < TAPS; tap++) {
        vec3 direction = spiral_direction(axis, tap, mix(1, COSINE, (tap + 0.5) / TAPS));
        float seen = texelFetch(textures[pass.source], ivec2(seen_place(row, direction)), 0).a;
        float share = min(abs(seen) / uintBitsToFloat(pass.option), 1);
        sum += vec2(share, share * share) / TAPS;
    }
    imageStore(images[pass.target], probe_texel(row, VISIBILITY_SIDE), vec4(sum.x, sqrt(max(sum.y - sum.x * sum.x, 0)), 0, 0));
}
