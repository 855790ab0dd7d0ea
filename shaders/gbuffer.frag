// Stores a surface with all its maps.

#include "gbuffer.glsl"
#include "surface.glsl"

void main() {
    Surface surface = read_surface();
    vec3 facing = material.is_unlit != 0 ? vec3(0) : surface.normal * (0.5 + 0.5 * surface.occlusion);
    write_gbuffer(surface.colour, surface.metallic, facing, surface.roughness, sane(surface.emission), instance_material_flags.z);
}
