// What a project's material types and screen effects can count on. docs/shaders.md describes it.

#include "pass.glsl"

struct Vertex {
    vec3 position;
    vec3 normal;
    vec3 local_position;
    vec3 origin;
    vec2 uv;
    vec4 colour;
};

struct Surface {
    vec3 position;
    vec3 local_position;
    vec3 to_eye;
    vec2 uv;
    vec3 colour;
    float alpha;
    vec3 normal;
    float metallic;
    float roughness;
    float occlusion;
    vec3 emission;
};

float time;
vec3 eye_position;

// The host renames a project's `sampler2D` and the functions that read one to these.
struct Picture {
    uint image;
    uint filtering;
};

vec4 picture_texture(Picture it, vec2 uv) {
    return texture(ANY_SAMPLER(it.image, it.filtering), uv);
}

vec4 picture_textureLod(Picture it, vec2 uv, float level) {
    return textureLod(ANY_SAMPLER(it.image, it.filtering), uv, level);
}

vec4 picture_textureGrad(Picture it, vec2 uv, vec2 along_x, vec2 along_y) {
    return textureGrad(ANY_SAMPLER(it.image, it.filtering), uv, along_x, along_y);
}

int level_within(Picture it, int level) {
    return level <= 0 ? 0 : min(level, textureQueryLevels(textures[nonuniformEXT(it.image)]) - 1);
}

ivec2 picture_textureSize(Picture it, int level) {
    return textureSize(textures[nonuniformEXT(it.image)], level_within(it, level));
}

vec4 picture_texelFetch(Picture it, ivec2 texel, int level) {
    return texelFetch(textures[nonuniformEXT(it.image)], clamp(texel, ivec2(0), picture_textureSize(it, level) - 1), level_within(it, level));
}

Argument argument_of(uint material_index, uint slot) {
    bool is_given = slot < pass.materials.at[material_index].argument_count;
    Argument argument = frame.arguments.at[is_given ? pass.materials.at[material_index].first_argument + slot : 0];
    return is_given ? argument : Argument(vec4(0), ARGUMENT_NONE);
}

Picture picture_of(Argument argument, bool is_normals) {
    uint blank = is_normals ? frame.flat_normals : frame.white;
    return argument.kind == ARGUMENT_MAP ? Picture(uint(argument.value.x), uint(argument.value.y)) : Picture(blank, CLAMP_SAMPLER);
}

// The host writes this after the project's code.
void load_parameters(uint material_index);

void prepare_custom(uint material_index) {
    time = frame.time;
    eye_position = frame.views.at[0].world_from_view[3];
    load_parameters(material_index);
}

// Where U and a normal map's green run, from how the UVs change across the screen.
mat2x3 axes_from_slopes(vec3 position, vec3 up, vec2 uv) {
#ifdef FRAGMENT
    vec3 along_x = cross(dFdy(position), up), along_y = cross(up, dFdx(position));
    float side = sign(dot(dFdx(position), along_x));
    vec3 u = (along_x * dFdx(uv.x) + along_y * dFdy(uv.x)) * side;
    vec3 v = (along_x * dFdx(uv.y) + along_y * dFdy(uv.y)) * side;
    return mat2x3(u, -v) * inversesqrt(max(max(dot(u, u), dot(v, v)), 1e-37));
#else
    return mat2x3(0);
#endif
}

vec3 tilted(vec3 up, mat2x3 axes, vec2 tilt, float strength) {
    return normalize(axes * (tilt * strength) + up * sqrt(max(1 - dot(tilt, tilt), 1e-4)));
}

vec3 mapped_normal(Surface surface, vec2 uv, vec4 texel) {
    return tilted(surface.normal, axes_from_slopes(surface.position, surface.normal, uv), texel.xy * 2 - 1, 1);
}
