uniform vec3 shine;

void surface(inout Surface s) {
    s.emission = shine;
}
