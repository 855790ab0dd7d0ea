// Tests each instance against a view, and lists those that it sees by batch.

#include "pass.glsl"

layout(local_size_x = GROUP_SIZE) in;

bool is_seen(uint view, vec3 centre, mat3 half_axes) {
    for (uint side = 0; side < 6; side++) {
        vec4 plane = frame.views[view].planes[side];
        float reach = dot(abs(plane.xyz * half_axes), vec3(1));
        if (dot(plane.xyz, centre) + plane.w + reach < 0) {
            return false;
        }
    }
    return true;
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    uint view = gl_WorkGroupID.y;
    if (index >= frame.instance_count) {
        return;
    }
    uint batch = frame.instances.at[index].batch;
    if (batch == NONE || view > 0 && (frame.instances.at[index].flags & INSTANCE_CASTS_SHADOW) == 0) {
        return;
    }
    mat4x3 transform = frame.instances.at[index].transform;
    vec3 half_size = frame.batches.at[batch].half_size;
    mat3 half_axes = mat3(transform[0] * half_size.x, transform[1] * half_size.y, transform[2] * half_size.z);
    if (is_seen(view, transform * vec4(frame.batches.at[batch].centre, 1), half_axes)) {
        uint rank = atomicAdd(frame.counts.at[instance_count_index(view, batch)], 1);
        frame.visible.at[view * frame.visible_capacity + frame.batches.at[batch].first_visible + rank] = index;
    }
}
