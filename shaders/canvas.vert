// Makes a corner of a quad from its number alone, and hands the fragment shader all else that it needs.

layout(push_constant, scalar) uniform Constants {
    CanvasPass pass;
};

// From the quad's centre along its own sides, in pixels; and the place in its image.
layout(location = 0) out vec4 out_place_and_uv;
layout(location = 1) flat out vec4 out_colour;
layout(location = 2) flat out vec4 out_clip;
// A plain quad's half size, radius and thickness, or the bounds of another's part of its image.
layout(location = 3) flat out vec4 out_shape;
layout(location = 4) flat out uvec3 out_source;

void main() {
    const vec2 CORNERS[] = {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1)};
    CanvasQuad quad = pass.quads.at[gl_VertexIndex / 6];
    CanvasSource source = pass.sources.at[quad.source];
    vec2 corner = CORNERS[gl_VertexIndex % 6];
    bool is_plain = source.kind == CANVAS_PLAIN;
    // A slanted edge fades out beyond itself.
    vec2 place = corner * (quad.half_size + (is_plain && quad.angle != 0 ? 1 : 0));
    vec2 turn = quad.angle == 0 ? vec2(1, 0) : vec2(cos(quad.angle), sin(quad.angle));
    vec2 pixel = quad.centre + place.x * turn + place.y * vec2(-turn.y, turn.x);
    gl_Position = source.image == NONE ? vec4(0) : vec4(pixel / pass.size * 2 - 1, 0, 1);

    out_place_and_uv = vec4(place, mix(quad.uvs[0], quad.uvs[1], corner * 0.5 + 0.5));
    out_colour = unpackUnorm4x8(quad.colour);
    out_clip = vec4(quad.clip.x & 0xffffu, quad.clip.x >> 16, quad.clip.y & 0xffffu, quad.clip.y >> 16);
    // Filtering must not reach the next sprite of a sheet.
    vec2 low = min(quad.uvs[0], quad.uvs[1]) + source.half_texel;
    vec2 high = max(low, max(quad.uvs[0], quad.uvs[1]) - source.half_texel);
    out_shape = is_plain ? vec4(quad.half_size, quad.radius, quad.thickness) : vec4(low, high);
    out_source = uvec3(source.kind, source.image, source.filtering);
}
