// Moves the exposure towards that which makes the picture's mean a mid grey. It is one group of threads.

#include "pass.glsl"

layout(local_size_x = GROUP_SIZE) in;

const float MID_GREY = 0.18;
const uint COLUMNS = 64;
const uint ROWS = GROUP_SIZE;

shared vec2 row_sums[ROWS];

void main() {
    uint row = gl_LocalInvocationIndex;
    vec2 sum = vec2(0);
    for (uint column = 0; column < COLUMNS; column++) {
        vec2 uv = (vec2(column, row) + 0.5) / vec2(COLUMNS, ROWS);
        vec3 light = texelFetch(textures[pass.source], ivec2(uv * vec2(frame.size)), 0).rgb;
        // The middle counts most, and a void or a bad pixel next to nothing.
        float brightness = luminance(sane(light));
        float weight = (1 - 1.6 * dot(uv - 0.5, uv - 0.5)) * (brightness > 0 && light == sane(light) ? 1 : 1e-6);
        sum += vec2(log2(max(brightness, 0.1 * MID_GREY / frame.exposure_range.y)), 1) * weight;
    }
    row_sums[row] = sum;
    barrier();
    if (row == 0) {
        for (uint other = 1; other < ROWS; other++) {
            sum += row_sums[other];
        }
        vec2 range = log2(frame.exposure_range);
        float wanted = min(max(log2(MID_GREY) - sum.x / sum.y, range.x), range.y);
        frame.adapted.at[0] = frame.adaptation >= 1 ? wanted : mix(frame.adapted.at[0], wanted, frame.adaptation);
    }
}
