// Ridges round a ball, with a colour on their crests.

uniform float height = 0.0;
uniform vec3 crest;
uniform float bands = 18.0;
uniform sampler2D pattern;

float wave(vec3 local) {
    return sin(local.y * bands);
}

void displace(inout Vertex v) {
    v.position += v.normal * wave(v.local_position) * height;
}

void surface(inout Surface s) {
    s.colour = mix(s.colour * texture(pattern, s.local_position.xy * 2.0).rgb, crest, smoothstep(0.3, 0.6, wave(s.local_position)));
}
