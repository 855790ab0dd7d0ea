// Makes one instanced draw for each batch that a view sees.

#include "pass.glsl"

layout(local_size_x = GROUP_SIZE) in;

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint view = gl_WorkGroupID.y;
    uint count = index < frame.batch_count ? frame.counts.at[instance_count_index(view, index)] : 0;
    if (count == 0) {
        return;
    }
    Batch batch = frame.batches.at[index];
    uint list = view * BUCKET_COUNT + batch.bucket;
    uint first_instance = view * frame.visible_capacity + batch.first_visible;
    Draw draw = Draw(batch.index_count, count, batch.first_index, batch.first_vertex, first_instance);
    frame.draws.at[list * frame.batch_count + atomicAdd(frame.counts.at[list], 1)] = draw;
}
