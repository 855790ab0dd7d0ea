// Rings that spread over water, with the sky's colour where it is seen at a slant. Try changing them while you play.

uniform float steepness = 0.14;
uniform vec3 sheen = vec3(0.25, 0.25, 0.3);

vec2 slope_of_rings(vec2 from_middle, float speed) {
    float away = length(from_middle) + 0.001;
    return from_middle / away * cos(away * 9.0 - time * speed) / (1.0 + away);
}

void surface(inout Surface s) {
    vec2 place = s.local_position.xz * 4.0;
    vec2 slope = slope_of_rings(place - vec2(0.7, 0.3), 2.0) + slope_of_rings(place + vec2(0.9, 0.5), 2.7);
    s.normal.xz += slope * steepness;
    s.emission = sheen * pow(1.0 - max(dot(normalize(s.normal), s.to_eye), 0.0), 3.0);
}
