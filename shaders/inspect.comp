// Makes the render target that `pass.option` names fit to be seen. `pass.source` is the light.

#define DECALS
#include "colour.glsl"
#include "decals.glsl"
#include "image_pass.glsl"
#include "occlusion.glsl"
#include "shadows.glsl"

const vec3 CASCADE_COLOURS[CASCADE_COUNT + 1] = {vec3(1, 0.3, 0.3), vec3(0.3, 1, 0.3), vec3(0.3, 0.4, 1), vec3(1, 1, 0.3), vec3(0.6)};

vec3 tile_colour(float shade) {
    uint list = tile_list(uvec2(PIXEL), OPAQUE_LIST), count = 0;
    for (uint word = 0; word < frame.tile_words; word++) {
        count += bitCount(frame.tiles.at[list + word]);
    }
    float heat = log2(max(count, 1)) / 5;
    vec3 colour = clamp(1.5 - abs(4 * min(heat * 0.8 + 0.1, 0.9) - vec3(3, 2, 1)), 0, 1);
    bool is_line = any(equal(uvec2(PIXEL) % TILE_SIZE, uvec2(0)));
    return mix(vec3(shade), colour, count > 0 ? 0.7 : 0) * (is_line ? 0.7 : 1);
}

vec3 look() {
    float stored = texelFetch(textures[frame.depth], PIXEL, 0).r, depth = depth_of(stored), openness;
    vec3 ray = mat3(frame.views.at[0].world_from_view) * ray_through(vec2(PIXEL) + 0.5);
    Texel texel = read_texel(PIXEL, frame.views.at[0].world_from_view[3] + ray * depth, ray, depth, openness);
    vec3 light = encode_srgb(min(sane(source_at(PIXEL).rgb), 1));
    switch (pass.option) {
    case SHOWS_ALBEDO:
        return encode_srgb(texel.albedo);
    case SHOWS_NORMALS:
        return openness > 0.1 ? texel.normal / 2 + 0.5 : vec3(0.5);
    case SHOWS_EMISSION:
        return encode_srgb(texel.emission);
    case SHOWS_DEPTH:
        return vec3(pow(stored * 25, 0.6));
    case SHOWS_ROUGHNESS:
        return vec3(texel.roughness);
    case SHOWS_METALLIC:
        return vec3(texel.metallic);
    case SHOWS_OCCLUSION:
        return vec3(min(openness > 0.1 ? 2 * openness - 1 : 1, ambient_occlusion(PIXEL, depth)));
    case SHOWS_SUN_SHADOW:
        return vec3(texelFetch(textures[frame.sun_shadows], ivec2(pixel_uv() * textureSize(textures[frame.sun_shadows], 0)), 0).r);
    case SHOWS_TILES:
        return tile_colour(luminance(light) / 2);
    case SHOWS_CASCADES:
        return CASCADE_COLOURS[cascade_at(depth)] * (0.25 + 0.75 * luminance(light));
    default:
        return light;
    }
}

void main() {
    if (!is_outside()) {
        store(vec4(look(), 1));
    }
}
