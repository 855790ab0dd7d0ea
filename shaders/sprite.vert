// Places a corner of a particle, a trail or a flare, and works out its light.

#define SCATTERS
#include "lighting.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 uvs;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec3 middle;
// For a flare, the second is its clearance.
layout(location = 4) in vec3 blend_softness_glow;
layout(location = 5) in uvec3 image_filtering_flags;

layout(location = 0) out vec4 out_uvs;
layout(location = 1) out vec4 out_colour;
layout(location = 2) out vec4 out_blend_softness_fog_depth;
layout(location = 3) flat out uvec3 out_image_filtering_flags;

vec2 pixel_of(vec4 clip) {
    return (clip.xy / max(clip.w, frame.near) * 0.5 + 0.5) * vec2(frame.size);
}

// The share of a small disc round a flare's middle that nothing hides.
float flare_visibility(vec4 clip, float clearance) {
    float seen = 0, radius = 1.5 + 0.008 * frame.size.y;
    for (uint tap = 0; tap < 16; tap++) {
        vec2 pixel = pixel_of(clip) + vec2(cos(tap * 2.39996), sin(tap * 2.39996)) * (sqrt((tap + 0.5) / 16) * radius);
        seen += float(depth_at(ivec2(clamp(pixel, vec2(0), vec2(frame.size - 1)))) > clip.w - clearance);
    }
    return seen / 16;
}

void main() {
    gl_Position = pass.clip_from_world * vec4(position, 1);
    vec4 clip = pass.clip_from_world * vec4(middle, 1);
    vec3 from_eye = position - frame.views.at[0].world_from_view[3];
    uint flags = image_filtering_flags.z;
    out_colour = vec4(colour.rgb * blend_softness_glow.z, colour.a);
    if ((flags & SPRITE_IS_LIT) != 0) {
        vec3 up = normalize(position - middle - normalize(from_eye) * 0.01 + vec3(0, 0.01, 0));
        vec4 baked = baked_soft(middle, vec3(0), up);
        uint list = tile_list(min(uvec2(clamp(pixel_of(clip), vec2(0), vec2(frame.size))), frame.size - 1), TRANSPARENT_LIST);
        Point point = Point(middle, vec3(0), vec3(0), colour.rgb, vec3(0), 1);
        out_colour.rgb += colour.rgb * (baked.rgb + sky_soft(up) * baked.a) + reflect_direct(point, list, max(clip.w, frame.near));
    }
    if ((flags & SPRITE_IS_FLARE) != 0) {
        out_colour.a *= flare_visibility(clip, blend_softness_glow.y);
    }
    out_uvs = uvs;
    out_blend_softness_fog_depth = vec4(blend_softness_glow.xy, fog_over(from_eye), gl_Position.w);
    out_image_filtering_flags = image_filtering_flags;
}
