// Reads a material at a fragment of mesh.vert's. With MASKED, holes are cut where alpha is below the cutoff.

#define FRAGMENT
#include "custom.glsl"

layout(location = 0) in vec4 uvs;
layout(location = 1) in vec4 colour;
layout(location = 2) flat in uvec3 instance_material_flags;
layout(location = 3) in vec3 normal;
layout(location = 4) in vec4 tangent;
layout(location = 5) in vec3 from_eye;
layout(location = 6) in vec3 local_position;

#define instance pass.instances.at[instance_material_flags.x]
#define material pass.materials.at[instance_material_flags.y]

void user_surface(inout Surface surface);

vec2 uv_of(Map map) {
    vec2 uv = map.uv_set == 0 ? uvs.xy : uvs.zw;
    return map.uv_transform[0] * uv.x + map.uv_transform[1] * uv.y + map.uv_transform[2];
}

// White for a map that is not there.
vec4 read_map(uint slot) {
    if (material.maps[slot].image == NONE) {
        return vec4(1);
    }
    Map map = material.maps[slot];
    return texture(ANY_SAMPLER(map.image, map.filtering), uv_of(map));
}

vec3 read_normal() {
    vec3 up = normalize(normal);
    if (material.maps[NORMAL_MAP].image == NONE) {
        return up;
    }
    mat2x3 axes = axes_from_slopes(from_eye, up, uv_of(material.maps[NORMAL_MAP]));
    if (tangent.w != 0) {
        axes = mat2x3(tangent.xyz, cross(up, tangent.xyz) * sign(tangent.w));
    }
    return tilted(up, axes, read_map(NORMAL_MAP).xy * 2 - 1, material.normal_strength);
}

Surface read_surface() {
    vec4 albedo = colour * read_map(COLOUR_MAP);
    vec2 metallic_roughness = vec2(material.metallic, material.roughness) * read_map(SURFACE_MAP).bg;
    bool is_back = gl_FrontFacing == ((instance_material_flags.z & INSTANCE_IS_MIRRORED) != 0);
    Surface surface;
    surface.position = frame.views.at[0].world_from_view[3] + from_eye;
    surface.local_position = local_position;
    surface.to_eye = -normalize(from_eye);
    surface.uv = uvs.xy;
    surface.colour = albedo.rgb;
    surface.alpha = albedo.a;
    surface.normal = read_normal() * (is_back ? -1 : 1);
    surface.metallic = metallic_roughness.x;
    surface.roughness = metallic_roughness.y;
    surface.occlusion = mix(1, read_map(OCCLUSION_MAP).r, material.occlusion_strength);
    surface.emission = material.emissive * read_map(EMISSION_MAP).rgb;
#ifdef SHADES
    prepare_custom(instance_material_flags.y);
    user_surface(surface);
    surface.normal = normalize(surface.normal);
    surface.metallic = clamp(surface.metallic, 0, 1);
    surface.roughness = clamp(surface.roughness, 0, 1);
    surface.occlusion = clamp(surface.occlusion, 0, 1);
#endif
#ifdef MASKED
    if (surface.alpha < material.alpha_cutoff) {
        discard;
    }
#endif
    surface.emission = (material.is_unlit != 0 ? surface.colour : surface.emission) + surface.colour * instance.glow;
    return surface;
}
