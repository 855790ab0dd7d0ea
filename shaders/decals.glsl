// Lays a tile's decals over a point of the G-buffer.

#include "tiles.glsl"

struct Texel {
    vec3 albedo;
    float metallic;
    vec3 normal;
    float roughness;
    vec3 emission;
};

#define material frame.materials.at[decal.material_index]

// `footprint` is the pixel's width in UVs.
vec4 read_decal(Decal decal, uint slot, vec2 uv, float footprint, vec4 otherwise) {
    Map map = material.maps[slot];
    if (map.image == NONE) {
        return otherwise;
    }
    mat2 stretch = mat2(map.uv_transform[0], map.uv_transform[1]);
    return textureGrad(ANY_SAMPLER(map.image, map.filtering), stretch * uv + map.uv_transform[2], stretch[0] * footprint, stretch[1] * footprint);
}

void lay_decal(inout Texel texel, Decal decal, vec3 position, vec3 facing, float pixel_width) {
    vec3 local = decal.local_from_world * vec4(position, 1);
    if (any(greaterThan(abs(local), vec3(0.5)))) {
        return;
    }
    mat3 axes = transpose(mat3(decal.local_from_world));
    vec2 uv = local.xz + 0.5;
    float footprint = pixel_width * max(length(axes[0]), length(axes[2]));
    vec4 colour = material.base_colour * decal.tint * read_decal(decal, COLOUR_MAP, uv, footprint, vec4(1));
    // It fades towards the box's top and bottom, and on surfaces that would smear it.
    float cover = colour.a * smoothstep(0, 0.1, 0.5 - abs(local.y)) * smoothstep(0.15, 0.4, dot(facing, normalize(axes[1])));
    vec3 shares = decal.shares * cover;

    texel.albedo = mix(texel.albedo, colour.rgb, shares.x);
    texel.emission = mix(texel.emission, material.emissive * read_decal(decal, EMISSION_MAP, uv, footprint, vec4(1)).rgb, shares.x);
    vec2 tilt = (read_decal(decal, NORMAL_MAP, uv, footprint, vec4(0.5)).xy * 2 - 1) * material.normal_strength;
    vec3 lean = normalize(axes[0]) * tilt.x - normalize(axes[2]) * tilt.y;
    vec3 tilted = lean - texel.normal * dot(lean, texel.normal) + texel.normal * sqrt(max(1 - dot(tilt, tilt), 0.01));
    texel.normal = normalize(mix(texel.normal, normalize(tilted), shares.y));
    vec2 finish = vec2(material.metallic, material.roughness) * read_decal(decal, SURFACE_MAP, uv, footprint, vec4(1)).bg;
    texel.metallic = mix(texel.metallic, finish.x, shares.z);
    texel.roughness = mix(texel.roughness, finish.y, shares.z);
}

#undef material

// The G-buffer at a pixel, with its decals. Last comes what gbuffer.glsl stores in the normal's length.
Texel read_texel(ivec2 pixel, vec3 position, vec3 ray, float depth, out float openness) {
    vec4 albedo_and_metallic = texelFetch(textures[frame.albedo], pixel, 0);
    vec4 normal_and_roughness = texelFetch(textures[frame.surface], pixel, 0);
    openness = length(normal_and_roughness.xyz);
    vec3 facing = openness > 0.1 ? normal_and_roughness.xyz / openness : vec3(0, 1, 0);
    vec3 emission = texelFetch(textures[frame.emission], pixel, 0).rgb;
    Texel texel = Texel(albedo_and_metallic.rgb, albedo_and_metallic.a, facing, abs(normal_and_roughness.w), emission);
#ifdef DECALS
    uint list = tile_list(uvec2(pixel), OPAQUE_LIST), first = (frame.light_count + 31) / 32;
    float pixel_width = depth * 2 * frame.half_extent.y / frame.cell_size.y / sqrt(max(abs(dot(facing, normalize(ray))), 0.05));
    for (uint word = first; word < frame.tile_words; word++) {
        for (uint bits = normal_and_roughness.w > 0 ? frame.tiles.at[list + word] : 0; bits != 0; bits &= bits - 1) {
            lay_decal(texel, frame.decals.at[(word - first) * 32 + lowest_bit(bits)], position, facing, pixel_width);
        }
    }
#endif
    return texel;
}
