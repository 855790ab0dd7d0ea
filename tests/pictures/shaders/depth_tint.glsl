// Drains the colour from what is far away, and darkens the corners.

uniform float reach = 100.0;

vec3 effect(vec2 uv) {
    vec3 colour = scene_colour(uv);
    colour = mix(colour, vec3(dot(colour, vec3(0.33))), step(reach, scene_depth(uv)));
    return colour * (1.0 - 1.6 * dot(uv - 0.5, uv - 0.5));
}
