// Lets light through the holes of a material.

#include "surface.glsl"

void main() {
    read_surface();
}
