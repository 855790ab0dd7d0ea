// Courses of stone blocks, laid out in the world, so that a shape of any size wears them unstretched.

uniform vec2 block_size = vec2(1.1, 0.5);
uniform vec3 mortar = vec3(0.4, 0.42, 0.3);

void surface(inout Surface s) {
    vec3 facing = abs(s.normal);
    vec2 place = facing.y > 0.6 ? s.position.xz * vec2(1.0, 0.6) : facing.x > facing.z ? s.position.zy : s.position.xy;
    place /= block_size;
    place.x += 0.5 * floor(place.y);
    vec2 from_joint = (0.5 - abs(fract(place) - 0.5)) * block_size;
    float shade = fract(sin(dot(floor(place), vec2(12.7, 41.3))) * 917.0);
    vec3 stone = mix(vec3(0.72, 0.68, 0.66), vec3(1.1, 1.0, 0.85), shade);
    s.colour *= mix(mortar, stone, smoothstep(0.01, 0.045, min(from_joint.x, from_joint.y)));
}
