// The six views round a point: along +X, -X, +Y, -Y, +Z and -Z.

uint cube_face(vec3 direction) {
    vec3 size = abs(direction);
    uint axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    return axis * 2 + uint((axis == 0 ? direction.x : axis == 1 ? direction.y : direction.z) < 0);
}
