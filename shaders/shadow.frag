// Lets the sun through the holes of a masked material.

#include "material.glsl"

void main() {
    if (base_colour().a < alpha_cutoff) {
        discard;
    }
}
