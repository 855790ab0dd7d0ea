// Lets the sun through the holes of a masked material.

#include "material.glsl"

void main() {
    if (base_colour().a < material.alpha_cutoff) {
        discard;
    }
}
