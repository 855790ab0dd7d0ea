// Places a vertex of an opaque mesh in a shadow map.

#include "instance.glsl"

void main() {
    uint seen = seen_instance();
    gl_Position = pass.clip_from_world * vec4(instance.transform * vec4(position, 1), 1);
}
