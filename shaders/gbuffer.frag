// Stores what lighting needs to know of a surface. MASKED cuts its holes.

#include "material.glsl"

layout(location = 4) in vec3 normal;
layout(location = 5) flat in vec4 emissive_and_glow;
layout(location = 6) flat in vec3 metallic_roughness_handedness;

layout(location = 0) out vec4 out_albedo_and_metallic;
layout(location = 1) out vec4 out_normal_and_roughness;
layout(location = 2) out vec3 out_emission;

void main() {
    vec4 albedo = base_colour();
#ifdef MASKED
    if (albedo.a < alpha_cutoff) {
        discard;
    }
#endif
    float side = (gl_FrontFacing ? 1 : -1) * metallic_roughness_handedness.z;
    out_albedo_and_metallic = vec4(albedo.rgb, metallic_roughness_handedness.x);
    out_normal_and_roughness = vec4(normalize(normal) * side, metallic_roughness_handedness.y);
    out_emission = emissive_and_glow.rgb + albedo.rgb * emissive_and_glow.a;
}
