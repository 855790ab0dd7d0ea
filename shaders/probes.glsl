// Baked light. Grids and reflections come smallest first, and each takes its share of what those before it have left.

#include "octahedron.glsl"

// 1 inside a box, and 0 from `fade` outside it.
float share_of(ProbeBox box, vec3 local) {
    return 1 - smoothstep(0, box.fade + 0.01, length(max(abs(local) - box.half_size, 0)));
}

vec4 read_probe(uint image, vec2 probes, uint probe, float side, vec2 place) {
    return read_square(image, probes * side, vec3(vec2(probe % PROBE_COLUMNS, probe / PROBE_COLUMNS), 1) * side, place);
}

// Blends the eight probes round a point by how near each is, whether it is in front, and whether it can see the point.
vec3 grid_irradiance(Grid grid, vec3 local, vec3 normal, vec3 facing) {
    vec3 cell = 2 * grid.box.half_size / vec3(grid.counts);
    // Off the surface, a point is clearly on one side of it.
    vec3 lifted = local + grid.box.half_size + normal * (0.2 * min(min(cell.x, cell.y), cell.z));
    vec3 among = clamp(lifted / cell - 0.5, vec3(0), vec3(grid.counts - 1));
    vec2 place = octahedral_place(facing);
    vec4 sum = vec4(0);
    for (uint corner = 0; corner < 8; corner++) {
        uvec3 step = uvec3(corner, corner >> 1, corner >> 2) & 1;
        uvec3 at = min(uvec3(among) + step, grid.counts - 1);
        uint probe = at.x + grid.counts.x * (at.y + grid.counts.y * at.z);
        vec3 from_probe = lifted - (vec3(at) + 0.5) * cell;
        float away = max(length(from_probe), 1e-4);

        // The mean distance that the probe sees this way, and its deviation, bound the chance of a clear line.
        vec2 seen = read_probe(grid.visibility, grid.probes, probe, VISIBILITY_SIDE, octahedral_place(from_probe)).xy;
        float beyond = max(min(away / grid.sight, 1) - seen.x, 0), deviation = seen.y + 0.004;
        float clear = deviation * deviation / (deviation * deviation + beyond * beyond);
        float front = 0.5 - 0.5 * dot(from_probe, normal) / away;
        float weight = clear * clear * clear * (front * front + 0.2);
        weight *= min(weight * weight * 25, 1);

        vec3 nearness = max(mix(1 - fract(among), fract(among), vec3(step)), 0.01);
        // Its alpha is 0 for a probe that is inside something.
        vec4 irradiance = read_probe(grid.irradiance, grid.probes, probe, IRRADIANCE_SIDE, place);
        sum += vec4(sqrt(irradiance.rgb), 1) * (max(weight, 1e-12) * max(irradiance.a, 1e-16) * nearness.x * nearness.y * nearness.z);
    }
    // Blending the roots is gentler between a bright probe and a dark one.
    vec3 root = sum.rgb / sum.a;
    return root * root * grid.box.intensity;
}

// The light, and last the share that is left for the sky.
vec4 baked_soft(vec3 position, vec3 normal, vec3 facing) {
    vec4 sum = vec4(0, 0, 0, 1);
    for (uint index = 0; index < frame.grid_count; index++) {
        ProbeBox box = frame.grids.at[index].box;
        vec3 local = box.local_from_world * vec4(position, 1);
        float share = share_of(box, local) * sum.a;
        if (share > 0) {
            mat3 turn = mat3(box.local_from_world) * inversesqrt(dot(box.local_from_world[0], box.local_from_world[0]));
            sum += vec4(grid_irradiance(frame.grids.at[index], local, turn * normal, turn * facing), -1) * share;
        }
    }
    return sum;
}

vec4 baked_mirrored(vec3 position, vec3 direction, float roughness) {
    vec4 sum = vec4(0, 0, 0, 1);
    for (uint index = 0; index < frame.reflection_count; index++) {
        ProbeBox box = frame.reflections.at[index].box;
        vec3 local = box.local_from_world * vec4(position, 1);
        float share = share_of(box, local) * sum.a;
        if (share > 0) {
            // What is mirrored is taken to lie on the box's walls.
            vec3 ray = normalize(mat3(box.local_from_world) * direction) + 1e-6;
            local = clamp(local, -box.half_size, box.half_size);
            vec3 exits = (sign(ray) * box.half_size - local) / ray;
            vec3 to_wall = normalize(local + ray * min(min(exits.x, exits.y), exits.z));
            vec3 radiance = read_blurred(frame.reflections.at[index].radiance, REFLECTION_SIDE, roughness, mix(to_wall, ray, roughness * roughness));
            sum += vec4(radiance * box.intensity, -1) * share;
        }
    }
    return sum;
}
