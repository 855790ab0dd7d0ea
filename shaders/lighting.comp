// Lights one tile of the G-buffer. The tile first finds the point lights that reach the box round its pixels.

#include "bindless.glsl"
#include "sky.glsl"
#include "sun_shadow.glsl"

layout(local_size_x = TILE_SIZE, local_size_y = TILE_SIZE) in;
layout(set = 0, binding = 1, rgba16f) uniform writeonly image2D images[];

// Lights are tested in batches of one a thread, so there is no limit to their number.
const uint BATCH_SIZE = TILE_SIZE * TILE_SIZE;

// Positive floats order as their bits do.
shared uint nearest_bits;
shared uint farthest_bits;
shared uint reaching[BATCH_SIZE / 32];

// The point in the camera's space that a place on the screen shows at a depth of one metre.
vec3 ray_through(vec2 pixel) {
    return vec3((pixel / vec2(frame.size) * 2 - 1) * frame.half_extent * vec2(1, -1), -1);
}

bool reaches_tile(Light light, float nearest, float farthest) {
    vec3 first = ray_through(vec2(gl_WorkGroupID.xy * TILE_SIZE));
    vec3 last = ray_through(vec2((gl_WorkGroupID.xy + 1) * TILE_SIZE));
    vec3 low = min(min(first, last) * nearest, min(first, last) * farthest);
    vec3 high = max(max(first, last) * nearest, max(first, last) * farthest);
    vec3 centre = (light.position - frame.world_from_camera[3]) * mat3(frame.world_from_camera);
    return distance(clamp(centre, low, high), centre) < light.range;
}

vec3 reflect_point_light(Surface surface, Light light) {
    vec3 offset = light.position - surface.position;
    float squared = max(dot(offset, offset), 1e-6);
    float share = squared / (light.range * light.range);
    float fade = max(1 - share * share, 0);
    return reflect_light(surface, offset * inversesqrt(squared)) * light.radiance * (fade * fade / max(squared, 0.04));
}

// Every thread of the tile must call this, whether it has a surface or not.
vec3 reflect_point_lights(Surface surface, bool has_surface, float depth) {
    uint thread = gl_LocalInvocationIndex;
    if (thread == 0) {
        nearest_bits = floatBitsToUint(frame.far);
        farthest_bits = 0;
    }
    barrier();
    if (has_surface) {
        atomicMin(nearest_bits, floatBitsToUint(depth));
        atomicMax(farthest_bits, floatBitsToUint(depth));
    }
    vec3 sum = vec3(0);
    for (uint first = 0; first < frame.light_count; first += BATCH_SIZE) {
        if (thread < BATCH_SIZE / 32) {
            reaching[thread] = 0;
        }
        barrier();
        bool is_tested = first + thread < frame.light_count && farthest_bits != 0;
        if (is_tested && reaches_tile(frame.lights.at[first + thread], uintBitsToFloat(nearest_bits), uintBitsToFloat(farthest_bits))) {
            atomicOr(reaching[thread / 32], 1u << (thread % 32));
        }
        barrier();
        uint words = has_surface ? min(BATCH_SIZE, frame.light_count - first + 31) / 32 : 0;
        for (uint word = 0; word < words; word++) {
            for (uint bits = reaching[word]; bits != 0; bits &= bits - 1) {
                // lavapipe reads once even if no bit is set, and would then read before the list.
                sum += reflect_point_light(surface, frame.lights.at[first + word * 32 + max(findLSB(bits), 0)]);
            }
        }
        barrier();
    }
    return sum;
}

void main() {
    ivec2 pixel = ivec2(min(gl_GlobalInvocationID.xy, frame.size - 1));
    float stored_depth = texelFetch(textures[frame.depth], pixel, 0).r;
    vec4 albedo_and_metallic = texelFetch(textures[frame.albedo], pixel, 0);
    vec4 normal_and_roughness = texelFetch(textures[frame.surface], pixel, 0);
    bool has_surface = stored_depth > 0;
    float depth = frame.near * frame.far / (stored_depth * (frame.far - frame.near) + frame.near);
    vec3 ray = mat3(frame.world_from_camera) * ray_through(vec2(pixel) + 0.5);

    Surface surface;
    surface.position = frame.world_from_camera[3] + ray * depth;
    // The normal's length is 1 for a surface that the sky reaches, half for one that it does not, and 0 for an unlit one.
    float normal_length = length(normal_and_roughness.xyz);
    surface.normal = normal_and_roughness.xyz / max(normal_length, 1e-3);
    surface.to_eye = -normalize(ray);
    surface.diffuse = albedo_and_metallic.rgb * (1 - albedo_and_metallic.a);
    surface.specular = mix(vec3(0.04), albedo_and_metallic.rgb, albedo_and_metallic.a);
    surface.roughness = normal_and_roughness.w;

    vec3 light = reflect_point_lights(surface, has_surface, depth);
    if (has_surface) {
        light += texelFetch(textures[frame.emission], pixel, 0).rgb + reflect_sky(surface) * clamp(2 * normal_length - 1, 0, 1);
        if (dot(surface.normal, frame.to_sun) > 0) {
            float visibility = sun_visibility(surface.position, surface.normal, depth);
            light += reflect_light(surface, frame.to_sun) * frame.sun_radiance * visibility;
        }
    } else {
        light = sky_with_sun(-surface.to_eye);
    }
    if (all(lessThan(gl_GlobalInvocationID.xy, frame.size))) {
        // The image holds nothing larger.
        imageStore(images[pass.target], pixel, vec4(min(light, 60000), 1));
    }
}
