//! Fits the sun's shadow maps round slices of the camera's view.

use crate::layout::CASCADE_COUNT;
use glam::{Mat3, Mat4, Vec3};
use moonseed_scene::View;

pub(crate) const SHADOW_MAP_SIZE: u32 = 2048;
/// Where each slice ends, as a share of the shadow distance.
const SLICE_ENDS: [f32; CASCADE_COUNT as usize] = [0.07, 0.18, 0.42, 1.0];

pub(crate) struct Cascade {
    pub clip_from_world: Mat4,
    /// The depth in the camera's view up to which it serves.
    pub end: f32,
    /// The width of one of its texels in metres.
    pub texel: f32,
}

pub(crate) fn fit(view: &View, direction: Vec3, distance: f32) -> [Cascade; CASCADE_COUNT as usize] {
    let right = direction.any_orthonormal_vector();
    let light_from_world = Mat3::from_cols(right, (-direction).cross(right), -direction).transpose();
    let mut start = 0.0;
    SLICE_ENDS.map(|share| {
        let end = distance.min(view.far) * share;
        // A sphere keeps its size as the camera turns, and moving it by whole texels keeps edges from crawling.
        let spread = view.half_extent.length_squared();
        let middle = ((std::mem::replace(&mut start, end) + end) / 2.0 * (1.0 + spread)).min(end);
        let radius = ((end - middle).powi(2) + end * end * spread).sqrt() * 1.01;
        let texel = 2.0 * radius / SHADOW_MAP_SIZE as f32;
        let centre = light_from_world * (view.position + view.rotation * Vec3::NEG_Z * middle);
        // Y is flipped as in the camera's projection, so that triangles wind the same way in both.
        let to_clip = Mat4::from_translation(Vec3::Z * 0.5) * Mat4::from_scale(Vec3::new(1.0, -1.0, 0.5) / radius);
        let centred = Mat4::from_translation(-(centre / texel).round() * texel) * Mat4::from_mat3(light_from_world);
        Cascade { clip_from_world: to_clip * centred, end, texel }
    })
}
