// Places a vertex of a mesh whose material has at most a colour map, and hands on all that plain.frag needs.

#include "deform.glsl"

layout(location = 1) in vec4 uvs;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 normal;

layout(location = 0) out vec4 out_colour_and_u;
layout(location = 1) out vec4 out_normal_and_v;
// The colour map, its sampler and the instance's flags; metalness and roughness; emission and glow.
layout(location = 2) flat out uvec4 out_summary;

void main() {
    uint seen = seen_instance();
    uint material_index = instance.material_index;
    uint flags = instance.flags;
    vec3 place = position, own_normal = normal.xyz, own_tangent = vec3(0);
    mat4x3 transform = deform(seen, place, own_normal, own_tangent);
    gl_Position = pass.clip_from_world * vec4(transform * vec4(place, 1), 1);
    out_colour_and_u = vec4(colour.rgb * material.base_colour.rgb * instance.tint.rgb, uvs.x);
    out_normal_and_v = vec4(turn_normal(transform, own_normal, flags), uvs.y);
    uvec3 summary = material.summary;
    out_summary = uvec4(summary.x | flags << 22, summary.yz, packHalf2x16(vec2(material.emissive.b, instance.glow)));
}
