// Darkens the corners.

vec3 effect(vec2 uv) {
    return scene_colour(uv) * (1.0 - 0.9 * dot(uv - 0.5, uv - 0.5));
}
