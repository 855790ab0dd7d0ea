//! Lists a scene's point and spot lights, and gives the nearest of those that cast shadows their views.

use super::{Frustum, Purpose, cube_faces, square_view};
use crate::{layout, quality::Preset};
use bytemuck::Zeroable;
use glam::{Mat4, Quat, Vec2, Vec3, Vec4, vec2};
use moonseed_scene::{Scene, rotation_of};

/// A shadow's picture reaches this many texels beyond its share of the sphere, for the filter.
const MARGIN_IN_TEXELS: f32 = 6.0;

#[derive(Clone, Copy)]
pub(crate) struct Lamp {
    pub light: layout::Light,
    /// The centre and the radius of a sphere round all that it lights.
    pub sphere: Vec4,
    /// Of a spot light: its turn, and half its angle.
    cone: Option<(Quat, f32)>,
    casts_shadow: bool,
    pub in_probes: bool,
}

pub(crate) fn lamps(scene: &Scene) -> Vec<Lamp> {
    let points = scene.point_lights.iter().filter_map(|(entity, (it, colour))| {
        let (position, radiance) = (scene.drawn_transform(entity)?.translation, colour * it.intensity);
        let light = layout::Light { position, range: it.range, radiance, cone: Vec2::Y, ..Zeroable::zeroed() };
        Some(Lamp {
            light,
            sphere: position.extend(it.range),
            cone: None,
            casts_shadow: it.casts_shadow,
            in_probes: it.in_probes,
        })
    });
    let spots = scene.spot_lights.iter().filter_map(|(entity, (it, colour))| {
        let transform = scene.drawn_transform(entity)?;
        let (position, rotation, half) = (transform.translation, rotation_of(&transform), it.angle / 2.0);
        let (direction, sharpness) =
            (rotation * Vec3::NEG_Z, 1.0 / ((half * (1.0 - it.softness)).cos() - half.cos()).max(1e-5));
        let (radiance, cone) = (colour * it.intensity, vec2(sharpness, -half.cos() * sharpness));
        let light = layout::Light { position, range: it.range, radiance, direction, cone, ..Zeroable::zeroed() };
        // A narrow cone's sphere passes through its tip, and a wide one's has its rim for an equator.
        let (along, radius) = match half < std::f32::consts::FRAC_PI_4 {
            true => (0.5 / half.cos(), 0.5 / half.cos()),
            false => (half.cos(), half.sin()),
        };
        let sphere = (position + direction * along * it.range).extend(radius * it.range);
        Some(Lamp {
            light,
            sphere,
            cone: Some((rotation, half)),
            casts_shadow: it.casts_shadow,
            in_probes: it.in_probes,
        })
    });
    let all = points.chain(spots).filter(|lamp| lamp.sphere.is_finite() && lamp.light.radiance != Vec3::ZERO);
    let mut lamps = Vec::with_capacity(all.size_hint().1.unwrap_or(0));
    lamps.extend(all);
    lamps
}

impl Lamp {
    pub fn touches(&self, frustum: &Frustum) -> bool {
        frustum.touches(self.sphere.truncate(), self.sphere.w)
    }
}

/// Returns the views of the shadows' faces, which it tells their lights of.
pub(crate) fn give_shadows(lamps: &mut [Lamp], eye: Vec3, purpose: Purpose, preset: &Preset) -> Vec<layout::View> {
    let mut casting: Vec<&mut Lamp> = lamps.iter_mut().filter(|lamp| lamp.casts_shadow).collect();
    casting.sort_by(|a, b| a.light.position.distance_squared(eye).total_cmp(&b.light.position.distance_squared(eye)));
    let (mut views, side) = (Vec::new(), preset.face_side as f32);
    for Lamp { light, cone, .. } in casting.into_iter().take(preset.shadowed_lights) {
        let tangent = cone.map_or(1.0, |(_, half)| half.tan()) / (1.0 - 2.0 * MARGIN_IN_TEXELS / side);
        (light.shadow_face, light.texel_per_metre) = (views.len() as u32, 2.0 * tangent / side);
        let (turns, depths) =
            (cone.map_or(cube_faces().into(), |(turn, _)| vec![turn]), [light.range.min(10.0) / 500.0, light.range]);
        let describe = |turn| {
            purpose.perspective(
                &square_view(light.position, turn, tangent, depths),
                Mat4::IDENTITY,
                preset.face_side,
                preset,
            )
        };
        views.extend(turns.into_iter().map(describe));
    }
    views
}
