// Stores a surface that has at most a colour map.

#include "gbuffer.glsl"

layout(location = 0) in vec4 colour_and_u;
layout(location = 1) in vec4 normal_and_v;
layout(location = 2) flat in uvec4 summary;

void main() {
    uint flags = summary.x >> 22;
    vec3 albedo = colour_and_u.rgb * texture(ANY_SAMPLER(summary.x & 0xffff, summary.x >> 16 & 0x3f), vec2(colour_and_u.w, normal_and_v.w)).rgb;
    vec2 metallic_roughness = unpackHalf2x16(summary.y);
    vec4 emission_and_glow = vec4(unpackHalf2x16(summary.z), unpackHalf2x16(summary.w));
    vec3 normal = normalize(normal_and_v.xyz) * (gl_FrontFacing == ((flags & INSTANCE_IS_MIRRORED) != 0) ? -1 : 1);
    write_gbuffer(albedo, metallic_roughness.x, normal, metallic_roughness.y, emission_and_glow.rgb + albedo * emission_and_glow.a, flags);
}
