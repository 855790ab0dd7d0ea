// egui's colours are encoded as the screen's are, and multiplied by their alpha.

#include "bindless.glsl"

layout(push_constant, scalar) uniform Constants {
    OverlayPass pass;
};

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 colour;
layout(location = 0) out vec4 out_colour;

vec4 look_at_image() {
    if (pass.shown_as >= AS_DEPTH) {
        // Not every GPU can filter depths.
        ivec2 size = textureSize(textures[pass.image], 0);
        float depth = texelFetch(textures[pass.image], min(ivec2(uv * size), size - 1), 0).r;
        return vec4(vec3(pass.shown_as == AS_DEPTH ? pow(depth * 25, 0.6) : depth), 1);
    }
    vec4 texel = textureLod(sampler2D(textures[pass.image], samplers[CLAMP_SAMPLER]), uv, 0);
    switch (pass.shown_as) {
    case AS_PICTURE:
        return vec4(texel.rgb, 1);
    case AS_LINEAR_COLOUR:
        return vec4(pow(clamp(texel.rgb, 0, 1), vec3(1 / 2.2)), 1);
    case AS_NORMALS:
        return vec4(texel.xyz / 2 + 0.5, 1);
    default:
        return texel;
    }
}

void main() {
    out_colour = colour * min(look_at_image(), 1);
}
