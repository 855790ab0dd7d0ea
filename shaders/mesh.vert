// Places a vertex in a view. TEXTURED passes on what a material needs, and LIT what lighting does. With DETAILED the
// fragment shader reads the material itself; without, it is handed all that it needs.

#include "pass.glsl"

layout(location = 0) in vec3 position;

#ifdef TEXTURED
layout(location = 1) in vec4 uvs;
layout(location = 2) in vec4 colour;
layout(location = 1) out vec4 out_colour;
#ifdef DETAILED
layout(location = 0) out vec4 out_uvs;
layout(location = 2) flat out uint out_material;
#else
layout(location = 0) out vec2 out_uv;
layout(location = 2) flat out uvec2 out_image_and_filtering;
#endif
#endif

#ifdef LIT
layout(location = 3) in vec4 normal;
layout(location = 3) out vec3 out_normal;
layout(location = 4) flat out vec4 out_emissive_and_glow;
layout(location = 5) flat out vec3 out_metallic_roughness_handedness;
#ifdef DETAILED
layout(location = 4) in vec4 tangent;
layout(location = 6) out vec4 out_tangent;
layout(location = 7) out vec3 out_from_eye;
#endif
#endif

#define instance frame.instances.at[seen]
#define material frame.materials.at[material_index]

void main() {
    uint seen = frame.visible.at[gl_InstanceIndex];
    mat4x3 transform = instance.transform;
    vec3 place = transform * vec4(position, 1);
    gl_Position = frame.views[pass.view].clip_from_world * vec4(place, 1);

#ifdef TEXTURED
    uint material_index = instance.material_index;
    out_colour = colour * material.base_colour * vec4(instance.tint, 1);
#ifdef DETAILED
    out_uvs = uvs;
    out_material = material_index;
#else
    out_uv = uvs.xy;
    out_image_and_filtering = uvec2(material.maps[COLOUR_MAP].image, material.maps[COLOUR_MAP].filtering);
#endif
#endif

#ifdef LIT
    // The cofactors turn a normal rightly under any scale, but for their sign, which a mirror flips.
    float handedness = (instance.flags & INSTANCE_IS_MIRRORED) != 0 ? -1 : 1;
    vec3 x = transform[0], y = transform[1], z = transform[2];
    out_normal = normalize(mat3(cross(y, z), cross(z, x), cross(x, y)) * normal.xyz) * handedness;
    out_emissive_and_glow = vec4(material.emissive, instance.glow);
    out_metallic_roughness_handedness = vec3(material.metallic, material.roughness, handedness);
#ifdef DETAILED
    out_tangent = vec4(tangent.w == 0 ? vec3(0) : normalize(mat3(transform) * tangent.xyz), tangent.w * handedness);
    out_from_eye = place - frame.world_from_camera[3];
#endif
#endif
}
