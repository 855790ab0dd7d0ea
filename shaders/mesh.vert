// Places a vertex for the fragment shaders that include surface.glsl.

#include "custom.glsl"
#include "deform.glsl"

layout(location = 1) in vec4 uvs;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 normal;
layout(location = 4) in vec4 tangent;

layout(location = 0) out vec4 out_uvs;
layout(location = 1) out vec4 out_colour;
layout(location = 2) flat out uvec3 out_instance_material_flags;
layout(location = 3) out vec3 out_normal;
layout(location = 4) out vec4 out_tangent;
// Small numbers near the eye keep their slopes across the screen exact.
layout(location = 5) out vec3 out_from_eye;
layout(location = 6) out vec3 out_local_position;

void user_displace(inout Vertex vertex);

void main() {
    uint seen = seen_instance();
    uint material_index = instance.material_index;
    uint flags = instance.flags;
    vec3 place = position, own_normal = normal.xyz, own_tangent = tangent.xyz;
    mat4x3 transform = deform(seen, place, own_normal, own_tangent);
    Vertex vertex = Vertex(transform * vec4(place, 1), turn_normal(transform, own_normal, flags), position, instance.transform[3], uvs.xy, colour);
#ifdef DISPLACES
    prepare_custom(material_index);
    user_displace(vertex);
#endif
    gl_Position = pass.clip_from_world * vec4(vertex.position, 1);
    out_uvs = vec4(vertex.uv, uvs.zw);
    out_colour = vertex.colour * material.base_colour * instance.tint;
    out_instance_material_flags = uvec3(seen, material_index, flags);
    out_normal = vertex.normal;
    float handedness = (flags & INSTANCE_IS_MIRRORED) != 0 ? -1 : 1;
    out_tangent = vec4(tangent.w == 0 ? vec3(0) : normalize(mat3(transform) * own_tangent), tangent.w * handedness);
    out_from_eye = vertex.position - frame.views.at[0].world_from_view[3];
    out_local_position = position;
}
