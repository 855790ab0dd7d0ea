// Places a vertex in a view. TEXTURED passes on what a material needs, and LIT what lighting does.

#include "pass.glsl"

layout(location = 0) in vec3 position;

#ifdef TEXTURED
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 colour;
layout(location = 0) out vec2 out_uv;
layout(location = 1) out vec4 out_colour;
layout(location = 2) flat out uvec2 out_texture_and_sampler;
layout(location = 3) flat out float out_alpha_cutoff;
#endif

#ifdef LIT
layout(location = 3) in vec4 normal;
layout(location = 4) out vec3 out_normal;
layout(location = 5) flat out vec4 out_emissive_and_glow;
layout(location = 6) flat out vec3 out_metallic_roughness_handedness;
#endif

void main() {
    uvec2 seen = frame.visible.at[gl_InstanceIndex];
    mat4x3 transform = frame.instances.at[seen.x].transform;
    gl_Position = frame.views[pass.view].clip_from_world * vec4(transform * vec4(position, 1), 1);

#ifdef TEXTURED
    Mesh mesh = frame.meshes.at[seen.y];
    out_uv = uv;
    out_colour = colour * mesh.base_colour * vec4(frame.instances.at[seen.x].tint, 1);
    out_texture_and_sampler = uvec2(mesh.base_colour_texture, mesh.base_colour_sampler);
    out_alpha_cutoff = mesh.alpha_cutoff;
#endif

#ifdef LIT
    // The cofactors turn a normal rightly under any scale, but for their sign, which a mirror flips.
    float handedness = (frame.instances.at[seen.x].flags & INSTANCE_IS_MIRRORED) != 0 ? -1 : 1;
    vec3 x = transform[0], y = transform[1], z = transform[2];
    out_normal = normalize(mat3(cross(y, z), cross(z, x), cross(x, y)) * normal.xyz) * handedness;
    out_emissive_and_glow = vec4(mesh.emissive, frame.instances.at[seen.x].glow);
    out_metallic_roughness_handedness = vec3(mesh.metallic, mesh.roughness, handedness);
#endif
}
