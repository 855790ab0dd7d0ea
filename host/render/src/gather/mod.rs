//! Gathers, once a frame, all that a scene has beside its models, and that every camera shares.

mod effects;
mod surroundings;

pub(crate) use effects::{Billboard, Effects, Ribbon, SpriteLook};
pub(crate) use surroundings::{SkyLevels, describe_box, describe_grid};

use crate::{
    layout,
    residency::{Deadline, Residency},
    views::lights::{self, Lamp},
};
use anyhow::Result;
use glam::{Affine3, Vec3, Vec4, vec3};
use moonseed_assets::LiveMaterial;
use moonseed_gpu::Commands;
use moonseed_scene::{Scene, Sun};
use std::{rc::Rc, time::Duration};

const TIME_TO_APPEAR: Duration = Duration::from_millis(4);

/// Brings to the GPU what is gathered.
pub(crate) struct Uploader<'a, 'b> {
    pub commands: &'a mut Commands<'b>,
    pub residency: &'a mut Residency,
    /// Whether all that has loaded has arrived.
    pub is_whole: bool,
}

impl Uploader<'_, '_> {
    fn deadline(&self) -> Deadline {
        self.residency.deadline(TIME_TO_APPEAR)
    }

    fn note<T>(&mut self, arrived: Option<T>) -> Option<T> {
        self.is_whole &= arrived.is_some();
        arrived
    }

    pub fn material(&mut self, material: Option<&Rc<LiveMaterial>>) -> Result<Option<u32>> {
        let Some(material) = material.and_then(|material| material.if_loaded()) else { return Ok(None) };
        self.residency.material(self.commands, &material, self.deadline()).map(|index| self.note(index))
    }
}

pub(crate) struct Gathered {
    /// With the sky, the fog, the sun's light and the baked light filled in.
    pub frame: layout::Frame,
    pub sun: Option<(Sun, Vec3)>,
    pub lamps: Vec<Lamp>,
    /// From the bottom up, each with a sphere round it.
    pub decals: Vec<(layout::Decal, Vec4)>,
}

impl Gathered {
    pub fn new(uploader: &mut Uploader, scene: &Scene, sky_levels: &mut SkyLevels) -> Result<Self> {
        Ok(Self {
            frame: surroundings::describe(uploader, scene, sky_levels)?,
            sun: scene.sun().map(|(sun, direction)| (sun.clone(), direction)),
            lamps: lights::lamps(scene),
            decals: decals(uploader, scene)?,
        })
    }
}

fn decals(uploader: &mut Uploader, scene: &Scene) -> Result<Vec<(layout::Decal, Vec4)>> {
    let (mut sorted, mut described): (Vec<_>, _) = (scene.decals.iter().collect(), Vec::new());
    sorted.sort_by(|(_, (a, _)), (_, (b, _))| a.order.total_cmp(&b.order));
    for (entity, (decal, material)) in sorted {
        let transform = scene.drawn_transform(entity).unwrap_or_default() * Affine3::from_scale(decal.size);
        let Some(local_from_world) = Some(transform.inverse()).filter(|inverse| inverse.is_finite()) else { continue };
        let Some(material_index) = uploader.material(material.as_ref())? else { continue };
        let corners = [vec3(1.0, 1.0, 1.0), vec3(-1.0, 1.0, 1.0), vec3(1.0, -1.0, 1.0), vec3(1.0, 1.0, -1.0)];
        let radius = corners.map(|corner| (transform.matrix3 * corner).length() / 2.0).into_iter().fold(0.0, f32::max);
        let decal = layout::Decal {
            local_from_world: local_from_world.into(),
            tint: decal.tint.to_linear().extend(decal.opacity).into(),
            shares: vec3(decal.colour_share, decal.normal_share, decal.roughness_share),
            material_index,
        };
        described.push((decal, transform.translation.extend(radius)));
    }
    Ok(described)
}
