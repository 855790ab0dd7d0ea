// Stores what lighting needs to know of a surface. DETAILED reads all its maps, and MASKED cuts its holes.

#include "material.glsl"

layout(location = 3) in vec3 normal;
layout(location = 4) flat in vec4 emissive_and_glow;
layout(location = 5) flat in vec3 metallic_roughness_handedness;

layout(location = 0) out vec4 out_albedo_and_metallic;
// The normal's length holds the occlusion; lighting.comp says how.
layout(location = 1) out vec4 out_normal_and_roughness;
layout(location = 2) out vec3 out_emission;

#ifdef DETAILED
layout(location = 6) in vec4 tangent;
layout(location = 7) in vec3 from_eye;

// For a mesh that has no tangents: where U and the map's green run, from how the UVs change across the screen.
mat2x3 axes_from_slopes(vec3 up, vec2 uv) {
    vec3 along_x = cross(dFdy(from_eye), up), along_y = cross(up, dFdx(from_eye));
    float side = sign(dot(dFdx(from_eye), along_x));
    vec3 u = (along_x * dFdx(uv.x) + along_y * dFdy(uv.x)) * side;
    vec3 v = (along_x * dFdx(uv.y) + along_y * dFdy(uv.y)) * side;
    return mat2x3(u, -v) * inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-37));
}

vec3 mapped_normal(vec3 up) {
    if (material.maps[NORMAL_MAP].image == NONE) {
        return up;
    }
    vec2 tilt = read_map(NORMAL_MAP).xy * 2 - 1;
    mat2x3 axes = axes_from_slopes(up, uv_of(material.maps[NORMAL_MAP]));
    if (tangent.w != 0) {
        axes = mat2x3(tangent.xyz, cross(up, tangent.xyz) * sign(tangent.w));
    }
    return normalize(axes * (tilt * material.normal_strength) + up * sqrt(max(1 - dot(tilt, tilt), 1e-4)));
}
#endif

void main() {
    vec4 albedo = base_colour();
    vec2 metallic_roughness = metallic_roughness_handedness.xy;
    vec3 facing = normalize(normal);
    vec3 emission = emissive_and_glow.rgb;
#ifdef DETAILED
    metallic_roughness *= read_map(SURFACE_MAP).bg;
    emission *= read_map(EMISSION_MAP).rgb;
    facing = mapped_normal(facing) * (1 - 0.5 * material.occlusion_strength * (1 - read_map(OCCLUSION_MAP).r));
    if (material.is_unlit != 0) {
        facing = vec3(0);
        emission = albedo.rgb;
    }
#endif
#ifdef MASKED
    if (albedo.a < material.alpha_cutoff) {
        discard;
    }
#endif
    float side = (gl_FrontFacing ? 1 : -1) * metallic_roughness_handedness.z;
    out_albedo_and_metallic = vec4(albedo.rgb, metallic_roughness.x);
    out_normal_and_roughness = vec4(facing * side, metallic_roughness.y);
    out_emission = emission + albedo.rgb * emissive_and_glow.a;
}
