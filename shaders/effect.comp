// Runs a project's screen effect, whose parameters are those of the material that `pass.option` names.

#include "custom.glsl"
#include "image_pass.glsl"

vec2 screen_size;

vec3 scene_colour(vec2 uv) {
    return filtered(pass.source, uv).rgb;
}

ivec2 pixel_at(vec2 uv) {
    return clamp(ivec2(uv * screen_size), ivec2(0), ivec2(frame.size) - 1);
}

float scene_depth(vec2 uv) {
    return depth_at(pixel_at(uv));
}

vec3 scene_position(vec2 uv) {
    return frame.views.at[0].world_from_view * vec4(ray_through(uv * screen_size) * scene_depth(uv), 1);
}

vec3 scene_normal(vec2 uv) {
    vec3 normal = texelFetch(textures[frame.surface], pixel_at(uv), 0).xyz;
    return normal / max(length(normal), 1e-3);
}

vec3 user_effect(vec2 uv);

void main() {
    if (!is_outside()) {
        screen_size = vec2(frame.size);
        prepare_custom(pass.option);
        store(vec4(sane(user_effect(pixel_uv())), 1));
    }
}
