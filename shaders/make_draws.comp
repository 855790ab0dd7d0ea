// Makes one instanced draw for each level of detail that a view sees.

#include "culling.glsl"

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint view = pass.index + gl_WorkGroupID.y;
    uint count = index < frame.level_count ? frame.counts.at[instance_count_index(view, index)] : 0;
    if (count == 0) {
        return;
    }
    Level level = frame.levels.at[index];
    uint first_instance = view * frame.visible_capacity + level.first_visible;
    uint rank = atomicAdd(frame.counts.at[draw_count_index(view, level.bucket)], 1);
    frame.draws.at[view * frame.level_count + level.first_draw + rank] = Draw(level.index_count, count, level.first_index, level.first_vertex, first_instance);

    uint tally = frame.views.at[view].tally;
    atomicAdd(frame.counts.at[tally], count);
    atomicAdd(frame.counts.at[tally + 1], count * (level.index_count / 3));
}
