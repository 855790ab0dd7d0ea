// Lights the G-buffer, and draws the sky behind it. With BAKES, alpha is the distance, negative for the inside of a mesh.

#include "decals.glsl"
#include "image_pass.glsl"
#include "lighting.glsl"
#include "occlusion.glsl"

void main() {
    if (is_outside()) {
        return;
    }
#ifdef BAKES
    uvec2 cell = gl_WorkGroupID.xy * TILE_SIZE / frame.cell_size;
#else
    uvec2 cell = uvec2(0);
#endif
    mat4x3 world_from_view = frame.views.at[view_at(cell)].world_from_view;
    vec3 ray = mat3(world_from_view) * ray_through(vec2(uvec2(PIXEL) - cell * frame.cell_size) + 0.5);
    float stored_depth = texelFetch(textures[frame.depth], PIXEL, 0).r, depth = depth_of(stored_depth);
    vec3 position = world_from_view[3] + ray * depth, direction = normalize(ray);

    if (stored_depth == 0) {
#ifdef BAKES
        store(vec4(sane(sky_mirrored(direction, pass.option != 0 ? 0.25 * frame.has_panorama : 0)), BRIGHTEST));
#else
        // Fog that is the same at every height would leave no sky, so it keeps to the horizon.
        float lowness = pow(1 - clamp(direction.y, 0, 1), 8);
        store(vec4(sane(mix(sky_seen(direction), frame.fog_colour, fog_over(direction * frame.far) * lowness)), 1));
#endif
        return;
    }
    float openness;
    Texel texel = read_texel(PIXEL, position, ray, depth, openness);
    float occlusion = clamp(2 * openness - 1, 0, 1), cascade_depth = depth;
#ifdef BAKES
    if (texelFetch(textures[frame.surface], PIXEL, 0).w == ROUGHNESS_OF_INSIDES) {
        store(vec4(0, 0, 0, -depth * length(ray)));
        return;
    }
    cascade_depth = distance(position, frame.cascade_centre);
    // A glint that one probe happens to see would be a blotch in the diffuse light.
    texel.roughness = pass.option != 0 ? 1 : texel.roughness;
#else
    occlusion = min(occlusion, ambient_occlusion(PIXEL, depth));
#endif
    vec3 light = texel.emission;
    if (openness > 0.1) {
        Point point = make_point(position, texel.normal, -direction, texel.albedo, texel.metallic, texel.roughness);
        light += reflect_all(point, occlusion, tile_list(gl_WorkGroupID.xy * TILE_SIZE, OPAQUE_LIST), cascade_depth);
    }
#ifdef BAKES
    store(vec4(sane(light), min(depth * length(ray), BRIGHTEST)));
#else
    store(vec4(sane(mix(light, frame.fog_colour, fog_over(ray * depth))), 1));
#endif
}
