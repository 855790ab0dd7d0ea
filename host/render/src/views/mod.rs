//! The points of view that one picture is culled and drawn for: its camera's, its shadows', and those of its tools.

pub(crate) mod cascades;
pub(crate) mod lights;

use crate::{layout, quality::Preset};
use bytemuck::Zeroable;
use glam::{Affine3, Mat3, Mat4, Quat, Vec2, Vec3, Vec4};
use moonseed_scene::View;
use std::ops::Range;

/// In the order of the fields here. The camera's early view, or a bake's faces, come first.
#[derive(Default)]
pub(crate) struct Views {
    pub all: Vec<layout::View>,
    pub eyes: Range<u32>,
    pub cascades: Range<u32>,
    pub faces: Range<u32>,
    pub outline: Range<u32>,
    pub picks: Range<u32>,
    /// Empty without occlusion culling.
    pub late: Range<u32>,
}

impl Views {
    pub fn add(&mut self, views: impl IntoIterator<Item = layout::View>) -> Range<u32> {
        let start = self.all.len() as u32;
        self.all.extend(views);
        start..self.all.len() as u32
    }
}

/// The turns of the six views round a point, as `cube.glsl` numbers them.
pub(crate) fn cube_faces() -> [Quat; 6] {
    [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z].map(|ahead| {
        let up = if ahead.y == 0.0 { Vec3::Y } else { Vec3::Z };
        Quat::from_mat3(&Mat3::from_cols(ahead.cross(up), up, -ahead))
    })
}

/// With a square picture, and this tangent of half its angle.
pub(crate) fn square_view(position: Vec3, rotation: Quat, tangent: f32, [near, far]: [f32; 2]) -> View {
    View { position, rotation, half_extent: Vec2::splat(tangent), near, far, ..View::without_camera(1.0) }
}

/// What lies within some planes, whose normals point inward and have a length of 1.
pub(crate) struct Frustum(pub Vec<Vec4>);

impl Frustum {
    pub fn of(clip_from_world: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z].map(|plane| plane / plane.truncate().length()).into())
    }

    pub fn touches(&self, centre: Vec3, radius: f32) -> bool {
        self.0.iter().all(|plane| plane.dot(centre.extend(1.0)) > -radius)
    }
}

/// What a view is for.
#[derive(Clone, Copy)]
pub(crate) struct Purpose {
    mask: u32,
    tally: u32,
}

impl Purpose {
    pub const CAMERA: Self = Self { mask: layout::INSTANCE_IS_OPAQUE, tally: layout::TALLY_OF_CAMERA };
    pub const SHADOW: Self = Self { mask: layout::INSTANCE_CASTS_SHADOW, tally: layout::TALLY_OF_SHADOWS };
    pub const OUTLINE: Self = Self { mask: layout::INSTANCE_IS_OUTLINED, tally: layout::TALLY_OF_OTHERS };
    pub const PICK: Self = Self { mask: layout::INSTANCE_EXISTS, tally: layout::TALLY_OF_OTHERS };

    /// It also leaves out what a bake must not see.
    pub fn in_bake(self) -> Self {
        Self { mask: self.mask | layout::INSTANCE_IS_IN_PROBES, ..self }
    }

    fn describe(self, clip_from_world: Mat4, Frustum(planes): Frustum, preset: &Preset) -> layout::View {
        let mut view = layout::View {
            clip_from_world: clip_from_world.into(),
            plane_count: if preset.culls { planes.len().min(layout::MAX_PLANES as usize) as u32 } else { 0 },
            mask: self.mask,
            phase: layout::PHASE_ONLY,
            chain: (self.tally == layout::TALLY_OF_SHADOWS).into(),
            tally: self.tally,
            ..Zeroable::zeroed()
        };
        view.planes.iter_mut().zip(planes).for_each(|(place, plane)| *place = plane.into());
        view
    }

    /// For a picture that is `height` pixels high. `crop` is applied in clip space.
    pub fn perspective(self, view: &View, crop: Mat4, height: u32, preset: &Preset) -> layout::View {
        let clip_from_world = crop * view.clip_from_world();
        layout::View {
            world_from_view: Affine3::from_rotation_translation(view.rotation, view.position).into(),
            error_per_metre: preset.lod_error * 2.0 * view.half_extent.y / height as f32,
            ..self.describe(clip_from_world, Frustum::of(clip_from_world), preset)
        }
    }
}
