// Colours a particle, a trail or a flare.

#include "pass.glsl"

layout(location = 0) in vec4 uvs;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec4 blend_softness_fog_depth;
layout(location = 3) flat in uvec3 image_filtering_flags;
layout(location = 0) out vec4 out_light;

vec4 read_picture(uint image, uint flags) {
    if (image == NONE) {
        vec2 from_middle = (uvs.xy * 2 - 1) * vec2((flags & SPRITE_IS_RIBBON) == 0, 1);
        float nearness = max(1 - dot(from_middle, from_middle), 0);
        float alpha = (flags & SPRITE_IS_EDGE) != 0 ? 1 : nearness * nearness;
        return vec4(1, 1, 1, (flags & SPRITE_IS_FLARE) != 0 ? alpha / (1 + 24 * dot(from_middle, from_middle)) : alpha);
    }
    // A flip-book fades from each frame to the next.
    uint filtering = image_filtering_flags.y;
    return mix(texture(ANY_SAMPLER(image, filtering), uvs.xy), texture(ANY_SAMPLER(image, filtering), uvs.zw), blend_softness_fog_depth.x);
}

void main() {
    uint flags = image_filtering_flags.z;
    vec4 own = colour * read_picture(image_filtering_flags.x, flags);
    if ((flags & SPRITE_IS_FLARE) == 0) {
        float gap = depth_at(ivec2(gl_FragCoord.xy)) - blend_softness_fog_depth.w;
        own.a *= clamp(gap / max(blend_softness_fog_depth.y, 1e-4), 0, 1);
    }
    float opacity = (flags & SPRITE_IS_ADDITIVE) != 0 ? 0 : 1;
    out_light = vec4(sane(mix(own.rgb, frame.fog_colour * opacity, blend_softness_fog_depth.z)), opacity) * clamp(own.a, 0, 1);
}
