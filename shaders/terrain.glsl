// The material type of a Terrain's layers. host/world/src/components/terrain.rs sets its parameters.

// With the number of layers last.
uniform vec4 size;
uniform sampler2D blend_data;
// For each: its colour and roughness; its heights and slopes; its repeats a metre, and whether it has a normal map.
uniform vec4 layer0_look;
uniform vec4 layer0_range;
uniform vec2 layer0_tiling;
uniform sampler2D layer0_colours;
uniform sampler2D layer0_normals;
uniform vec4 layer1_look;
uniform vec4 layer1_range;
uniform vec2 layer1_tiling;
uniform sampler2D layer1_colours;
uniform sampler2D layer1_normals;
uniform vec4 layer2_look;
uniform vec4 layer2_range;
uniform vec2 layer2_tiling;
uniform sampler2D layer2_colours;
uniform sampler2D layer2_normals;
uniform vec4 layer3_look;
uniform vec4 layer3_range;
uniform vec2 layer3_tiling;
uniform sampler2D layer3_colours;
uniform sampler2D layer3_normals;

// 1 between the ends of a range, with edges this soft. An end at or beyond the limit is open.
float within(float value, vec2 range, float limit, float softness) {
    float above = range.x <= 0 ? 1 : smoothstep(range.x - softness, range.x + softness, value);
    return range.y >= limit ? above : above * (1 - smoothstep(range.y - softness, range.y + softness, value));
}

void cover(inout Surface top, Surface ground, float allowed, vec4 look, vec4 range, vec2 tiling, sampler2D colours, sampler2D normals) {
    float height = ground.local_position.y / size.y, slope = acos(clamp(ground.normal.y, -1, 1));
    float share = allowed < 0 ? 1 : allowed * within(height, range.xy, 1, 0.025) * within(slope, range.zw, 1.57, 0.06);
    vec2 uv = ground.local_position.xz * tiling.x;
    top.colour = mix(top.colour, look.rgb * texture(colours, uv).rgb, share);
    top.roughness = mix(top.roughness, look.a, share);
    top.normal = mix(top.normal, tiling.y > 0 ? mapped_normal(ground, uv, texture(normals, uv)) : ground.normal, share);
}

void surface(inout Surface top) {
    Surface ground = top;
    // The sampler repeats, which must not bring one edge round to the other.
    vec2 margin = 0.5 / vec2(textureSize(blend_data, 0));
    vec3 allowed = texture(blend_data, clamp(ground.uv, margin, 1 - margin)).rgb;
    cover(top, ground, -1, layer0_look, layer0_range, layer0_tiling, layer0_colours, layer0_normals);
    if (size.w > 1) {
        cover(top, ground, allowed.r, layer1_look, layer1_range, layer1_tiling, layer1_colours, layer1_normals);
    }
    if (size.w > 2) {
        cover(top, ground, allowed.g, layer2_look, layer2_range, layer2_tiling, layer2_colours, layer2_normals);
    }
    if (size.w > 3) {
        cover(top, ground, allowed.b, layer3_look, layer3_range, layer3_tiling, layer3_colours, layer3_normals);
    }
}
