// Says whose a surface is, and how deep.

#include "surface.glsl"

layout(location = 0) out uvec4 out_pick;

// A blended surface that is fainter than this is looked through.
const float FAINTEST = 0.05;

void main() {
    if (read_surface().alpha < FAINTEST && (instance_material_flags.z & INSTANCE_IS_OPAQUE) == 0) {
        discard;
    }
    out_pick = uvec4(instance.entity, floatBitsToUint(depth_of(gl_FragCoord.z)), 1);
}
