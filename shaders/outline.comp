// Draws the lines round the marks in the image that `pass.option` names.

#include "image_pass.glsl"

vec4 mark_at(ivec2 pixel) {
    return texelFetch(textures[pass.option], clamp(pixel, ivec2(0), ivec2(pass.size) - 1), 0);
}

void main() {
    if (is_outside()) {
        return;
    }
    vec4 line = vec4(0);
    float scale = float(frame.size.y) / float(frame.shown_size.y);
    int reach = mark_at(PIXEL).a > 0 ? -1 : int(ceil(frame.widest_outline * scale));
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            vec4 mark = mark_at(PIXEL + ivec2(x, y));
            float coverage = mark.a > 0 ? clamp(mark.a * 255 * scale + 1 - length(vec2(x, y)), 0, 1) : 0;
            line = coverage > line.a ? vec4(mark.rgb, coverage) : line;
        }
    }
    store(vec4(mix(source_at(PIXEL).rgb, line.rgb, line.a), 1));
}
