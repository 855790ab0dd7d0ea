// A surface's maps, for the fragment shaders that follow mesh.vert.

#include "bindless.glsl"

layout(location = 1) in vec4 colour;

// White for a map that is not there.
vec4 look_up(uint image, uint filtering, vec2 uv) {
    if (image == NONE) {
        return vec4(1);
    }
    return texture(nonuniformEXT(sampler2D(textures[nonuniformEXT(image)], samplers[nonuniformEXT(filtering)])), uv);
}

#ifdef DETAILED
#include "pass.glsl"

layout(location = 0) in vec4 uvs;
layout(location = 2) flat in uint material_index;

#define material frame.materials.at[material_index]

vec2 uv_of(Map map) {
    vec2 uv = map.uv_set == 0 ? uvs.xy : uvs.zw;
    return map.uv_transform[0] * uv.x + map.uv_transform[1] * uv.y + map.uv_transform[2];
}

vec4 read_map(uint slot) {
    if (material.maps[slot].image == NONE) {
        return vec4(1);
    }
    Map map = material.maps[slot];
    return look_up(map.image, map.filtering, uv_of(map));
}

vec4 base_colour() {
    return colour * read_map(COLOUR_MAP);
}
#else
layout(location = 0) in vec2 uv;
layout(location = 2) flat in uvec2 image_and_filtering;

vec4 base_colour() {
    return colour * look_up(image_and_filtering.x, image_and_filtering.y, uv);
}
#endif
