// The instance that a vertex shader is placing.

#include "pass.glsl"

layout(location = 0) in vec3 position;

#define instance pass.instances.at[seen]
#define material pass.materials.at[material_index]

uint seen_instance() {
    return pass.visible.at[gl_InstanceIndex];
}

// The cofactors turn a normal rightly under any scale, but for their sign, which a mirror flips.
vec3 turn_normal(mat4x3 transform, vec3 normal, uint flags) {
    vec3 x = transform[0], y = transform[1], z = transform[2];
    vec3 turned = normalize(mat3(cross(y, z), cross(z, x), cross(x, y)) * normal);
    return (flags & INSTANCE_IS_MIRRORED) != 0 ? -turned : turned;
}
