// What a fragment shader writes for lighting.comp.

#include "pass.glsl"

layout(location = 0) out vec4 out_albedo_and_metallic;
// The normal's length is 1 where all soft light arrives, half where none does, and 0 for an unlit surface. Roughness is
// negative where no decal is laid.
layout(location = 1) out vec4 out_normal_and_roughness;
layout(location = 2) out vec3 out_emission;

void write_gbuffer(vec3 albedo, float metallic, vec3 normal, float roughness, vec3 emission, uint flags) {
    // Only a probe sees the backs of one-sided faces, which tell it that it is inside something.
    bool is_inside = gl_FrontFacing == ((flags & INSTANCE_IS_MIRRORED) != 0) && (flags & INSTANCE_IS_TWO_SIDED) == 0;
    roughness = max(roughness, 0.001) * ((flags & INSTANCE_TAKES_DECALS) != 0 ? 1 : -1);
    out_albedo_and_metallic = vec4(albedo, metallic);
    out_normal_and_roughness = vec4(normal, is_inside ? float(ROUGHNESS_OF_INSIDES) : roughness);
    out_emission = emission;
}
