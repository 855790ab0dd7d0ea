// Evens out the ambient occlusion's pattern, without crossing from one surface to another.

#include "image_pass.glsl"
#include "occlusion.glsl"

void main() {
    if (is_outside()) {
        return;
    }
    float own = source_at(PIXEL).y, depth = exp2(own) - 2;
    vec2 sum = vec2(0);
    for (int tap = 0; tap < 16; tap++) {
        vec2 texel = occlusion_texel(pass.source, PIXEL + ivec2(tap & 3, tap >> 2) - 2);
        sum += vec2(texel.x, 1) * likeness(texel, depth);
    }
    store(vec4(sum.x / sum.y, own, 0, 0));
}
