// A surface's own colour, for the fragment shaders that follow mesh.vert.

#include "bindless.glsl"

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 colour;
layout(location = 2) flat in uvec2 texture_and_sampler;
layout(location = 3) flat in float alpha_cutoff;

vec4 base_colour() {
    if (texture_and_sampler.x == NONE) {
        return colour;
    }
    uint image = texture_and_sampler.x;
    uint filtering = texture_and_sampler.y;
    return colour * texture(nonuniformEXT(sampler2D(textures[nonuniformEXT(image)], samplers[nonuniformEXT(filtering)])), uv);
}
