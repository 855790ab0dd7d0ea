// Tests each instance's meshes against a view, and lists those that it sees by mesh.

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
    uint model_index = frame.instances.at[index].model;
    uint flags = frame.instances.at[index].flags;
    if (model_index == NONE || view > 0 && (flags & INSTANCE_CASTS_SHADOW) == 0) {
        return;
    }
    mat4x3 transform = frame.instances.at[index].transform;
    bool is_mirrored = (flags & INSTANCE_IS_MIRRORED) != 0;
    Model model = frame.models.at[model_index];
    for (uint mesh = model.first_mesh; mesh < model.first_mesh + model.mesh_count; mesh++) {
        vec3 half_size = frame.meshes.at[mesh].half_size;
        mat3 half_axes = mat3(transform[0] * half_size.x, transform[1] * half_size.y, transform[2] * half_size.z);
        if (is_seen(view, transform * vec4(frame.meshes.at[mesh].centre, 1), half_axes)) {
            uint rank = atomicAdd(frame.counts.at[instance_count_index(view, mesh, is_mirrored)], 1);
            Span span = frame.spans.at[mesh];
            uint place = span.first + (is_mirrored ? span.capacity - 1 - rank : rank);
            frame.visible.at[view * frame.visible_capacity + place] = uvec2(index, mesh);
        }
    }
}
