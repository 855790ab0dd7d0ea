// Where culling keeps its counts.

#include "pass.glsl"

layout(local_size_x = GROUP_SIZE) in;

uint draw_count_index(uint view, uint bucket) {
    return TALLY_COUNT + view * (frame.bucket_count + frame.level_count) + bucket;
}

uint instance_count_index(uint view, uint level) {
    return draw_count_index(view, frame.bucket_count + level);
}
