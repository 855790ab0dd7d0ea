//! Works out this frame's particles, trails and flares, as far as they are the same for every camera.

use super::Uploader;
use crate::{gpu_scene::Fleeting, layout};
use anyhow::Result;
use glam::{Affine3, Quat, UVec2, Vec2, Vec3, Vec4, uvec2, vec2};
use moonseed_assets::{Emitter, Facing, Handle, LiveMaterial, Map, MapSlot, Model, Sampling, Wrap};
use moonseed_base::Entity;
use moonseed_scene::{Instance, Look, Mark, Particle, Scene, Trail, Wake, for_each_particle};
use std::{collections::HashMap, rc::Rc, sync::Arc};

#[derive(Clone, Copy)]
pub(crate) struct SpriteLook {
    pub image: u32,
    pub filtering: u32,
    pub flags: u32,
    /// For a flare, its clearance.
    pub softness: f32,
}

pub(crate) struct Billboard {
    pub position: Vec3,
    pub velocity: Vec3,
    pub size: Vec2,
    pub angle: f32,
    pub facing: Facing,
    pub colour: Vec4,
    pub glow: f32,
    /// The columns and rows of its flip-book, and where in that it is.
    pub frames: (UVec2, f32),
    pub look: SpriteLook,
}

/// A point along a trail.
#[derive(Clone, Copy)]
pub(crate) struct Rib {
    pub middle: Vec3,
    /// Half its width; along the edge if the trail has one.
    pub half_width: f32,
    pub edge: Option<Vec3>,
    pub colour: Vec4,
    /// From 0 at the head to 1 at the tail.
    pub share: f32,
}

pub(crate) struct Ribbon {
    pub ribs: Vec<Rib>,
    pub glow: f32,
    pub look: SpriteLook,
}

#[derive(Default)]
pub(crate) struct Effects {
    pub billboards: Vec<Billboard>,
    pub ribbons: Vec<Ribbon>,
    pub meshes: Vec<Fleeting>,
    pub particle_count: u32,
    /// A look that stays the same from frame to frame need not be taken in anew.
    handles: HashMap<*const Model, Handle<Model>>,
}

impl Uploader<'_, '_> {
    /// `None` while the map is on its way.
    fn sprite_look(&mut self, map: Option<&Map>, flags: u32, softness: f32) -> Result<Option<SpriteLook>> {
        let clamped = |map: &Map| Map { sampling: Sampling { wrap: [Wrap::Clamp; 2], ..map.sampling }, ..map.clone() };
        let map = self.residency.map(self.commands, map.map(clamped).as_ref(), self.deadline())?;
        Ok(self.note(map).map(|map| SpriteLook { image: map.image, filtering: map.filtering, flags, softness }))
    }

    fn look_of(&mut self, texture: Option<&Rc<LiveMaterial>>, flags: u32, softness: f32) -> Result<Option<SpriteLook>> {
        match texture.map(|texture| texture.if_loaded()) {
            Some(None) => Ok(None),
            loaded => {
                self.sprite_look(loaded.flatten().as_ref().and_then(|it| it.map(MapSlot::Colour)), flags, softness)
            }
        }
    }
}

impl Effects {
    pub fn gather(&mut self, uploader: &mut Uploader, scene: &Scene) -> Result<()> {
        let old_handles = std::mem::take(&mut self.handles);
        self.billboards.clear();
        self.ribbons.clear();
        self.meshes.clear();
        for (entity, (settings, effect, wake)) in scene.particles.iter() {
            let Some((effect, head)) =
                effect.as_ref().and_then(Handle::if_loaded).zip(scene.drawn_mark(entity, settings.share()))
            else {
                continue;
            };
            for (index, emitter) in effect.0.iter().enumerate() {
                let source = Source { entity, emitter, index, wake, head, tint: settings.tint.to_linear() };
                let Some(model) = &emitter.model else {
                    self.add_billboards(uploader, &source)?;
                    continue;
                };
                let handle =
                    || old_handles.get(&Arc::as_ptr(model)).cloned().unwrap_or_else(|| Handle::of(model.clone()));
                let look = Look {
                    model: self.handles.entry(Arc::as_ptr(model)).or_insert_with(handle).clone(),
                    restyle: None,
                };
                self.add_meshes(&source, look);
            }
        }
        self.particle_count = (self.billboards.len() + self.meshes.len()) as u32;
        for (entity, ((trail, texture), wake)) in scene.trails.iter() {
            let flags = layout::SPRITE_IS_RIBBON
                | (u32::from(trail.edge.is_some()) * layout::SPRITE_IS_EDGE)
                | (u32::from(trail.additive) * layout::SPRITE_IS_ADDITIVE);
            if let Some((look, head)) =
                uploader.look_of(texture.as_ref(), flags, 0.0)?.zip(scene.drawn_mark(entity, trail.emitting.into()))
            {
                self.ribbons.extend(stretches(trail, wake, head).into_iter().map(|ribs| Ribbon {
                    ribs,
                    glow: trail.glow,
                    look,
                }));
            }
        }
        for (entity, (flare, texture)) in scene.flares.iter() {
            let flags = layout::SPRITE_IS_FLARE | (u32::from(flare.additive) * layout::SPRITE_IS_ADDITIVE);
            let look = uploader.look_of(texture.as_ref(), flags, flare.clearance)?;
            self.billboards.extend(look.zip(scene.drawn_transform(entity)).map(|(look, transform)| Billboard {
                position: transform.translation,
                velocity: Vec3::ZERO,
                size: flare.size * transform.matrix3.y_axis.length(),
                angle: 0.0,
                facing: Facing::Camera,
                colour: flare.colour.to_linear().extend(flare.opacity),
                glow: flare.glow,
                frames: (UVec2::ONE, 0.0),
                look,
            }));
        }
        Ok(())
    }

    fn add_billboards(&mut self, uploader: &mut Uploader, source: &Source) -> Result<()> {
        let it = &source.emitter.description;
        let map = source.emitter.texture.clone().map(|texture| Map::new(texture, Sampling::default()));
        let flags = (u32::from(it.additive) * layout::SPRITE_IS_ADDITIVE) | (u32::from(it.lit) * layout::SPRITE_IS_LIT);
        let Some(look) = uploader.sprite_look(map.as_ref(), flags, it.softness)? else { return Ok(()) };
        let frame_count = (it.columns * it.rows) as f32;
        source.for_each(f32::from(!it.lit), |particle, colour, glow| {
            let frame = match it.frame_rate {
                0.0 => particle.life * (frame_count - 1.0),
                rate => (particle.luck * frame_count + particle.age * rate) % frame_count,
            };
            let (size, frames) = (vec2(1.0, it.stretch) * particle.size, (uvec2(it.columns, it.rows), frame));
            let Particle { position, velocity, angle, .. } = particle;
            self.billboards.push(Billboard {
                position,
                velocity,
                size,
                angle,
                facing: it.facing,
                colour,
                glow,
                frames,
                look,
            });
        });
        Ok(())
    }

    fn add_meshes(&mut self, source: &Source, look: Look) {
        source.for_each(0.0, |particle, colour, glow| {
            let spun = Quat::from_rotation_y(particle.angle);
            let rotation = match source.emitter.description.facing {
                Facing::Camera => Quat::from_axis_angle(particle.axis, particle.angle),
                Facing::Motion => Quat::from_rotation_arc(Vec3::Y, particle.velocity.normalize_or(Vec3::Y)) * spun,
                Facing::Upright | Facing::Up => spun,
            };
            let transform =
                Affine3::from_scale_rotation_translation(Vec3::splat(particle.size), rotation, particle.position);
            let plain = Instance { in_probes: false, takes_decals: false, ..Instance::of(look.clone()) };
            let instance = Instance { tint: colour.truncate(), opacity: colour.w, glow, ..plain };
            self.meshes.extend(transform.is_finite().then_some((source.entity, instance, transform)));
        });
    }
}

struct Source<'a> {
    entity: Entity,
    emitter: &'a Emitter,
    index: usize,
    wake: &'a Wake,
    head: Mark,
    tint: Vec3,
}

impl Source<'_> {
    /// Hands on each particle with its colour and its glow.
    fn for_each(&self, usual_glow: f32, mut each: impl FnMut(Particle, Vec4, f32)) {
        let (it, colours) = (&self.emitter.description, self.emitter.description.colour.to_linear());
        for_each_particle(it, self.index, self.wake, self.head, |particle| {
            let colour = (colours.at(particle.life) * self.tint).extend(it.opacity.at(particle.life).clamp(0.0, 1.0));
            let glow = it.glow.as_ref().map_or(usual_glow, |glow| glow.at(particle.life).max(0.0));
            each(particle, colour, glow);
        });
    }
}

/// A trail's unbroken stretches, each from its newer end.
fn stretches(trail: &Trail, wake: &Wake, head: Mark) -> Vec<Vec<Rib>> {
    let (colours, oldest) = (trail.colour.to_linear(), head.time - f64::from(trail.lifetime));
    let rib = |mark: Mark| {
        let share = ((head.time - mark.time) / f64::from(trail.lifetime)) as f32;
        let edge = trail.edge.map(|edge| mark.pose.matrix3 * edge);
        let width = trail.width.as_ref().map_or(if edge.is_some() { 1.0 } else { 0.2 }, |width| width.at(share));
        let (middle, colour) = (mark.pose.translation + edge.unwrap_or_default() / 2.0, colours.at(share));
        Rib { middle, half_width: width / 2.0, edge, colour: colour.extend(trail.opacity.at(share)), share }
    };
    let (mut all, mut is_open) = (Vec::<Vec<Rib>>::new(), false);
    for (newer, older) in wake.marks(head).zip(wake.marks(head).skip(1)).take_while(|(newer, _)| newer.time > oldest) {
        let was_open =
            std::mem::replace(&mut is_open, newer.amount > 0.0 && !newer.has_jumped && newer.pose != older.pose);
        if is_open && !was_open {
            all.push(vec![rib(newer)]);
        }
        let end = if older.time < oldest { wake.at(oldest, head) } else { older };
        all.last_mut().filter(|_| is_open).into_iter().for_each(|ribs| ribs.push(rib(end)));
    }
    all
}
