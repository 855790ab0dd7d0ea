//! Fits the sun's shadow maps round slices of the camera's view, or round a bake's probes.

use super::{Frustum, Purpose};
use crate::{
    layout::{self, CASCADE_COUNT, CASCADE_OVERLAP_PERCENT},
    quality::Preset,
};
use glam::{Affine3, Mat3, Mat4, Vec2, Vec3, Vec4, vec2};
use moonseed_scene::View;

/// Where each slice ends, as a share of the shadow distance.
const SLICE_ENDS: [f32; CASCADE_COUNT as usize] = [0.07, 0.18, 0.42, 1.0];
/// How far beyond a slice the filter and the step off a surface can reach.
const MARGIN_IN_TEXELS: f32 = 8.0;

pub(crate) struct Cascade {
    pub clip_from_world: Affine3,
    /// The depth up to which it serves.
    pub end: f32,
    /// The width of one of its texels in metres.
    pub texel: f32,
    /// What can cast a shadow on its slice.
    casters: Frustum,
}

/// The sun's space, in which it shines along -Z.
fn light_from_world(direction: Vec3) -> Mat3 {
    let right = direction.any_orthonormal_vector();
    Mat3::from_cols(right, (-direction).cross(right), -direction).transpose()
}

impl Cascade {
    /// A sphere keeps its size as the camera turns, and moving it by whole texels keeps edges from crawling.
    pub fn round(centre: Vec3, radius: f32, end: f32, direction: Vec3, side: u32) -> Self {
        let (light_from_world, radius) =
            (light_from_world(direction), radius * (1.0 + 2.0 * MARGIN_IN_TEXELS / side as f32));
        let texel = 2.0 * radius / side as f32;
        // Y is flipped as in the camera's projection, so that triangles wind the same way in both.
        let to_clip =
            Affine3::from_translation(Vec3::Z * 0.5) * Affine3::from_scale(Vec3::new(1.0, -1.0, 0.5) / radius);
        let centred = Affine3::from_translation(-(light_from_world * centre / texel).round() * texel);
        let clip_from_world = to_clip * centred * Affine3::from_mat3(light_from_world);
        let mut casters = Frustum::of(clip_from_world.into());
        // What stands between a cascade and the sun casts into it, however far away.
        casters.0.pop();
        Self { clip_from_world, end, texel, casters }
    }

    pub fn describe(self, purpose: Purpose, preset: &Preset) -> layout::View {
        let view = purpose.describe(Mat4::from(self.clip_from_world), self.casters, preset);
        layout::View { error_at_eye: preset.lod_error * self.texel, ..view }
    }
}

/// The slice, swept towards the sun: its outline as the sun sees it, and those of its sides that face away from the sun.
fn swept(slice: &View, direction: Vec3, margin: f32) -> Frustum {
    let light_from_world = light_from_world(direction);
    let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)].into_iter().flat_map(|corner| {
        let ray = slice.rotation * (corner * slice.half_extent).extend(-1.0);
        [slice.near, slice.far].map(|depth| (light_from_world * ray * depth).truncate())
    });
    let (corners, eye): (Vec<Vec2>, _) = (corners.collect(), (light_from_world * slice.position).truncate());
    let mut planes = Frustum::of(slice.clip_from_world()).0;
    planes.retain(|plane| plane.truncate().dot(direction) <= 0.0);
    for (from, to) in corners.iter().flat_map(|from| corners.iter().map(move |to| (*from, *to))) {
        let Some(inward) = (to - from).perp().try_normalize() else { continue };
        if corners.iter().all(|corner| (corner - from).dot(inward) > -margin / 8.0) {
            let plane = (light_from_world.transpose() * inward.extend(0.0)).extend(-inward.dot(from + eye));
            planes
                .extend(Some(plane).filter(|new| planes.iter().all(|old| old.truncate().dot(new.truncate()) < 0.999)));
        }
    }
    Frustum(planes.into_iter().map(|plane| plane + Vec4::W * margin).collect())
}

pub(crate) fn fit(view: &View, direction: Vec3, distance: f32, side: u32) -> [Cascade; CASCADE_COUNT as usize] {
    let mut last_end = 0.0;
    SLICE_ENDS.map(|share| {
        let end = distance.min(view.far) * share;
        let start = std::mem::replace(&mut last_end, end) * (100 - CASCADE_OVERLAP_PERCENT) as f32 / 100.0;
        let spread = view.half_extent.length_squared();
        let middle = ((start + end) / 2.0 * (1.0 + spread)).min(end);
        let radius = ((end - middle).powi(2) + end * end * spread).sqrt();
        let cascade =
            Cascade::round(view.position + view.rotation * Vec3::NEG_Z * middle, radius, end, direction, side);
        let slice = View { near: start.max(end * 1e-3), far: end, ..*view };
        Cascade { casters: swept(&slice, direction, cascade.texel * MARGIN_IN_TEXELS + end * 2e-3), ..cascade }
    })
}
