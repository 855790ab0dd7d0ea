// Smooths edges in the manner of FXAA: it follows an edge both ways to its steps, and blends by how near one is.

#include "image_pass.glsl"

const int STRIDE_COUNT = 6;
const float STRIDES[STRIDE_COUNT] = {1, 1.5, 2, 2, 4, 8};

float shade_at(vec2 offset) {
    return luminance(filtered(pass.source, (vec2(PIXEL) + 0.5 + offset) / vec2(pass.size)).rgb);
}

float shade_of(ivec2 offset) {
    return luminance(source_at(clamp(PIXEL + offset, ivec2(0), ivec2(pass.size) - 1)).rgb);
}

// How far the edge runs one way, and how the shade at its end differs from that on it.
vec2 follow(vec2 start, vec2 along, float on_edge, float threshold) {
    vec2 end = vec2(0);
    for (int stride = 0; stride < STRIDE_COUNT && abs(end.y) < threshold; stride++) {
        end.x += STRIDES[stride];
        end.y = shade_at(start + along * end.x) - on_edge;
    }
    return end;
}

void main() {
    if (is_outside()) {
        return;
    }
    vec4 own = source_at(PIXEL);
    float middle = luminance(own.rgb);
    vec4 sides = vec4(shade_of(ivec2(-1, 0)), shade_of(ivec2(1, 0)), shade_of(ivec2(0, -1)), shade_of(ivec2(0, 1)));
    float brightest = max(max(max(sides.x, sides.y), max(sides.z, sides.w)), middle);
    float contrast = brightest - min(min(min(sides.x, sides.y), min(sides.z, sides.w)), middle);
    if (contrast < max(0.04, brightest * 0.125)) {
        store(own);
        return;
    }
    vec4 corners = vec4(shade_of(ivec2(-1, -1)), shade_of(ivec2(1, -1)), shade_of(ivec2(-1, 1)), shade_of(ivec2(1, 1)));
    float bend_x = 2 * abs(sides.x + sides.y - 2 * middle) + dot(abs(corners.xz + corners.yw - 2 * sides.zw), vec2(1));
    float bend_y = 2 * abs(sides.z + sides.w - 2 * middle) + dot(abs(corners.xy + corners.zw - 2 * sides.xy), vec2(1));
    vec2 across = bend_y >= bend_x ? vec2(0, 1) : vec2(1, 0), pair = bend_y >= bend_x ? sides.zw : sides.xy;
    bool is_first = abs(pair.x - middle) >= abs(pair.y - middle);
    float other = is_first ? pair.x : pair.y, on_edge = (other + middle) / 2;
    across *= is_first ? -1 : 1;

    vec2 ahead = follow(across / 2, across.yx, on_edge, abs(other - middle) / 4);
    vec2 behind = follow(across / 2, -across.yx, on_edge, abs(other - middle) / 4);
    vec2 nearer = ahead.x < behind.x ? ahead : behind;
    float shift = (nearer.y < 0) != (middle < on_edge) ? 0.5 - nearer.x / (ahead.x + behind.x) : 0;
    // A speck has no edge to follow.
    float speck = smoothstep(0, 1, abs((2 * dot(sides, vec4(1)) + dot(corners, vec4(1))) / 12 - middle) / contrast);
    store(filtered(pass.source, (vec2(PIXEL) + 0.5 + across * max(shift, speck * speck * 0.5)) / vec2(pass.size)));
}
