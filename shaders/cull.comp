// Tests each instance against a view, chooses its level of detail, and lists it under that.
//
// A camera has two views. The early one draws what was visible in the last frame. The late one tests everything against
// the depths that this has left, and draws what is visible and was not drawn. So nothing is ever missing for a frame.

#include "culling.glsl"
#include "pyramid.glsl"

#define view frame.views.at[pass.index + gl_WorkGroupID.y]
#define instance frame.instances.at[gl_GlobalInvocationID.x]
#define batch frame.batches.at[batch_index]

vec3 centre;
mat3 half_axes;
// How far the material's shader may move it beyond that box.
float margin;

float reach_along(vec3 direction) {
    return dot(abs(direction * half_axes), vec3(1)) + margin;
}

bool is_within_planes() {
    for (uint side = 0; side < view.plane_count; side++) {
        vec4 plane = view.planes[side];
        if (dot(plane.xyz, centre) + plane.w + reach_along(plane.xyz) < 0) {
            return false;
        }
    }
    return true;
}

bool is_hidden() {
    mat3 axes = margin == 0 ? half_axes : mat3(reach_along(vec3(1, 0, 0)), 0, 0, 0, reach_along(vec3(0, 1, 0)), 0, 0, 0, reach_along(vec3(0, 0, 1)));
    mat4 clip_from_world = view.clip_from_world;
    vec3 low = vec3(1e9), high = vec3(-1e9);
    for (uint corner = 0; corner < 8; corner++) {
        vec4 clip = clip_from_world * vec4(centre + axes * (vec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2 - 1), 1);
        if (clip.w <= frame.near) {
            return false;
        }
        low = min(low, clip.xyz / clip.w);
        high = max(high, clip.xyz / clip.w);
    }
    vec2 size = vec2(frame.size);
    // The whole numbers are clamped too: a float that is no number gives any, and a read beyond a buffer loses the device.
    uvec2 last = min(uvec2(clamp((high.xy * 0.5 + 0.5) * size + 0.5, vec2(0), size - 1)), frame.size - 1) / PYRAMID_CELL;
    uvec2 first = min(uvec2(clamp((low.xy * 0.5 + 0.5) * size - 0.5, vec2(0), size - 1)) / PYRAMID_CELL, last);
    // The level at which it covers at most five cells a side.
    uint level = uint(max(findMSB(max(last.x - first.x, last.y - first.y)) - 1, 0));
    first >>= level;
    last >>= level;
    float farthest = 1;
    for (uint y = first.y; y <= last.y; y++) {
        for (uint x = first.x; x <= last.x; x++) {
            farthest = min(farthest, frame.pyramid.at[pyramid_index(level, uvec2(x, y))].x);
        }
    }
    return high.z * 1.001 < farthest;
}

// The metres by which it may stray from its true form, at its nearest point.
float allowed_error() {
    vec3 ahead = -view.world_from_view[2];
    float depth = dot(centre - view.world_from_view[3], ahead) - reach_along(ahead);
    return view.error_at_eye + view.error_per_metre * max(depth, 0);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= frame.instance_count || (instance.flags & view.mask) != view.mask) {
        return;
    }
    uint batch_index = instance.batch_index;
    mat4x3 transform = instance.transform;
    vec3 half_size = batch.half_size;
    centre = batch.centre;
    float own_scale = 1;
    if (instance.deformation_index != NONE) {
        Deformation deformation = frame.deformations.at[instance.deformation_index];
        half_size = deformation.half_size;
        centre = deformation.centre;
        own_scale = deformation.scale;
    }
    centre = transform * vec4(centre, 1);
    half_axes = mat3(transform[0] * half_size.x, transform[1] * half_size.y, transform[2] * half_size.z);
    margin = instance.margin;

    float scale = sqrt(max(max(dot(transform[0], transform[0]), dot(transform[1], transform[1])), dot(transform[2], transform[2])));
    float allowed = allowed_error();
    // The last level of detail is nothing at all.
    bool is_seen = is_within_planes() && 4 * (length(half_size) * scale + margin) >= allowed;
    if (view.phase != PHASE_ONLY) {
        bool was_seen = frame.history.at[index] != 0;
        if (view.phase == PHASE_LATE) {
            is_seen = is_seen && !is_hidden();
            frame.history.at[index] = uint(is_seen);
        }
        is_seen = is_seen && was_seen == (view.phase == PHASE_EARLY);
    }
    if (!is_seen) {
        return;
    }
    uint level = batch.first_levels[view.chain];
    uint coarsest = level + batch.level_counts[view.chain] - 1;
    while (level < coarsest && frame.levels.at[min(level + 1, coarsest)].error * scale * own_scale < allowed) {
        level++;
    }
    uint list = pass.index + gl_WorkGroupID.y;
    uint rank = atomicAdd(frame.counts.at[instance_count_index(list, level)], 1);
    frame.visible.at[list * frame.visible_capacity + frame.levels.at[level].first_visible + rank] = index;
}
