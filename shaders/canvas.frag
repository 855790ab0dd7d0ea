// Blends in the screen's encoding, as drawing programs do, so that an artist's transparency looks as it did there.

#include "bindless.glsl"
#include "colour.glsl"

layout(location = 0) in vec4 place_and_uv;
layout(location = 1) flat in vec4 colour;
layout(location = 2) flat in vec4 clip;
layout(location = 3) flat in vec4 shape;
layout(location = 4) flat in uvec3 source;
layout(location = 0) out vec4 out_colour;

// How much of this pixel a rounded rectangle covers, or its rim alone.
float coverage(vec2 half_size, float radius, float thickness) {
    vec2 beyond = abs(place_and_uv.xy) - half_size + radius;
    float outside = length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0) - radius;
    return clamp(0.5 - outside, 0, 1) * (thickness > 0 ? clamp(0.5 + outside + thickness, 0, 1) : 1);
}

void main() {
    vec2 uv = place_and_uv.zw, across = dFdx(uv), down = dFdy(uv);
    vec4 shown = colour;
    if (source.x == CANVAS_PLAIN) {
        shown.a *= coverage(shape.xy, shape.z, shape.w);
    } else {
        // A little sharper than the level that is due, since a screen's pictures hold still.
        vec4 texel = textureGrad(ANY_SAMPLER(source.y, source.z), clamp(uv, shape.xy, shape.zw), across * 0.7, down * 0.7);
        shown *= source.x == CANVAS_LINEAR ? vec4(encode_srgb(clamp(texel.rgb, 0, 1)), texel.a) : texel;
    }
    // One draw has one scissor, so clipping is done here.
    bool is_inside = all(greaterThan(gl_FragCoord.xy, clip.xy)) && all(lessThan(gl_FragCoord.xy, clip.zw));
    out_colour = is_inside ? vec4(shown.rgb * shown.a, shown.a) : vec4(0);
}
