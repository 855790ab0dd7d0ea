// Every image and sampler. The structs and constants that the host shares come before each shader by themselves;
// host/render/src/layout.rs declares them.

layout(set = 0, binding = 0) uniform texture2D textures[];
layout(set = 0, binding = 1) uniform writeonly image2D images[];
layout(set = 0, binding = 2) uniform sampler samplers[SHADOW_SAMPLER + 1];
layout(set = 0, binding = 2) uniform samplerShadow shadow_samplers[SHADOW_SAMPLER + 1];

// For an image that is the same for all of a draw or dispatch.
vec4 filtered(uint image, vec2 uv) {
    return textureLod(sampler2D(textures[image], samplers[CLAMP_SAMPLER]), uv, 0);
}

// For an image that may differ from one pixel to the next.
#define ANY_SAMPLER(image, filtering) nonuniformEXT(sampler2D(textures[nonuniformEXT(image)], samplers[nonuniformEXT(filtering)]))
