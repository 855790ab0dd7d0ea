//! Turns particles, trails and flares into quads for one camera.

use crate::{
    gather::{Billboard, Effects, Ribbon, SpriteLook},
    targets::LIGHT_FORMAT,
    views::Frustum,
};
use ash::vk::Format;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4, uvec2, vec2, vec3};
use moonseed_assets::Facing;
use moonseed_gpu::GraphicsState;
use moonseed_scene::View;
use std::mem::offset_of;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Vertex {
    position: Vec3,
    /// In this frame of a flip-book, and in the next.
    uvs: [Vec2; 2],
    colour: [f32; 4],
    middle: Vec3,
    blend_softness_glow: Vec3,
    image_filtering_flags: [u32; 3],
}

pub(crate) const STATE: GraphicsState = GraphicsState {
    vertex_size: size_of::<Vertex>(),
    attributes: &[
        (Format::R32G32B32_SFLOAT, offset_of!(Vertex, position)),
        (Format::R32G32B32A32_SFLOAT, offset_of!(Vertex, uvs)),
        (Format::R32G32B32A32_SFLOAT, offset_of!(Vertex, colour)),
        (Format::R32G32B32_SFLOAT, offset_of!(Vertex, middle)),
        (Format::R32G32B32_SFLOAT, offset_of!(Vertex, blend_softness_glow)),
        (Format::R32G32B32_UINT, offset_of!(Vertex, image_filtering_flags)),
    ],
    colour_formats: &[LIGHT_FORMAT],
    depth_format: None,
    clamps_depth: false,
    blends: true,
};

/// Its corners go round it.
pub(super) struct Quad(pub [Vertex; 4]);

impl Quad {
    pub fn middle(&self) -> Vec3 {
        self.0[0].middle.midpoint(self.0[2].middle)
    }
}

fn vertex(
    position: Vec3,
    uvs: [Vec2; 2],
    colour: Vec4,
    middle: Vec3,
    [blend, glow]: [f32; 2],
    look: SpriteLook,
) -> Vertex {
    let (blend_softness_glow, image_filtering_flags) =
        (vec3(blend, look.softness, glow), [look.image, look.filtering, look.flags]);
    Vertex { position, uvs, colour: colour.to_array(), middle, blend_softness_glow, image_filtering_flags }
}

fn billboard(it: &Billboard, view: &View) -> Quad {
    let (to_eye, camera_right) = (view.position - it.position, view.rotation * Vec3::X);
    let upright = |up: Vec3| (up.cross(to_eye).normalize_or(camera_right), up);
    let (right, up) = match it.facing {
        Facing::Camera => (camera_right, view.rotation * Vec3::Y),
        Facing::Motion => upright(it.velocity.reject_from(to_eye).normalize_or(view.rotation * Vec3::Y)),
        Facing::Upright => upright(Vec3::Y),
        Facing::Up => (Vec3::X, Vec3::NEG_Z),
    };
    let ((counts, frame), turn) = (it.frames, Vec2::from_angle(it.angle));
    let cells = [0, 1]
        .map(|ahead| (frame as u32 + ahead) % counts.element_product())
        .map(|at| uvec2(at % counts.x, at / counts.x));
    Quad([vec2(0.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)].map(|uv| {
        let offset = turn.rotate(vec2(uv.x - 0.5, 0.5 - uv.y) * it.size);
        let uvs = cells.map(|cell| (cell.as_vec2() + uv) / counts.as_vec2());
        vertex(
            it.position + right * offset.x + up * offset.y,
            uvs,
            it.colour,
            it.position,
            [frame.fract(), it.glow],
            it.look,
        )
    }))
}

fn ribbon(Ribbon { ribs, glow, look }: &Ribbon, view: &View) -> Vec<Quad> {
    let ends = ribs.iter().enumerate().map(|(index, rib)| {
        let along = ribs[(index + 1).min(ribs.len() - 1)].middle - ribs[index.saturating_sub(1)].middle;
        let across =
            rib.edge.unwrap_or_else(|| along.cross(view.position - rib.middle).normalize_or_zero()) * rib.half_width;
        [(rib.middle + across, 0.0), (rib.middle - across, 1.0)]
            .map(|(position, v)| vertex(position, [vec2(rib.share, v); 2], rib.colour, rib.middle, [0.0, *glow], *look))
    });
    ends.collect::<Vec<_>>().windows(2).map(|pair| Quad([pair[0][0], pair[0][1], pair[1][1], pair[1][0]])).collect()
}

pub(super) fn quads(effects: &Effects, view: &View, frustum: &Frustum) -> Vec<Quad> {
    let seen = effects
        .billboards
        .iter()
        .filter(|it| it.colour.w > 0.0 && frustum.touches(it.position, it.size.length() / 2.0));
    seen.map(|it| billboard(it, view)).chain(effects.ribbons.iter().flat_map(|it| ribbon(it, view))).collect()
}
