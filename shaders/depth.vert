// Places a vertex of an opaque mesh in a shadow map.

#include "deform.glsl"

void main() {
    vec3 place = position, normal = vec3(0), tangent = vec3(0);
    mat4x3 transform = deform(seen_instance(), place, normal, tangent);
    gl_Position = pass.clip_from_world * vec4(transform * vec4(place, 1), 1);
}
