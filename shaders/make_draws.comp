// Makes one instanced draw for each mesh that a view sees, and another for its mirrored instances.

#include "pass.glsl"

layout(local_size_x = GROUP_SIZE) in;

void add_draw(uint view, uint mesh, bool is_mirrored) {
    uint count = frame.counts.at[instance_count_index(view, mesh, is_mirrored)];
    if (count == 0) {
        return;
    }
    uint bucket = frame.meshes.at[mesh].bucket;
    bool is_two_sided = bucket % FIRST_MASKED_BUCKET == TWO_SIDED_BUCKET;
    uint list = view * BUCKET_COUNT + bucket + uint(is_mirrored && !is_two_sided);
    Span span = frame.spans.at[mesh];

    Draw draw;
    draw.index_count = frame.meshes.at[mesh].index_count;
    draw.instance_count = count;
    draw.first_index = frame.meshes.at[mesh].first_index;
    draw.first_vertex = frame.meshes.at[mesh].first_vertex;
    draw.first_instance = view * frame.visible_capacity + span.first + (is_mirrored ? span.capacity - count : 0);
    frame.draws.at[list * 2 * frame.mesh_count + atomicAdd(frame.counts.at[list], 1)] = draw;
}

void main() {
    if (gl_GlobalInvocationID.x < frame.mesh_count) {
        add_draw(gl_WorkGroupID.y, gl_GlobalInvocationID.x, false);
        add_draw(gl_WorkGroupID.y, gl_GlobalInvocationID.x, true);
    }
}
