//! Gives each `Cloth` a garment, and tells that in each tick where its skeleton and its capsules are.

use super::Derived;
use crate::{
    World,
    components::{Animator, Cloth, Socket, Stored, Wind},
};
use glam::{Affine3, Vec3};
use moonseed_anim::Rig;
use moonseed_base::{Entity, EntityMap, Error, Result, fail};
use moonseed_diagnostics::{profile, sketch::Sketch};
use moonseed_physics::{Capsule, ClothPins, Fabric, Fitting, Garment};
use rayon::prelude::*;
use std::{collections::BTreeSet, sync::Arc};

/// The most characters and bodies that a curtain gives way to at once.
const MAX_PUSHERS: usize = 8;

/// One end of a capsule: a joint of the wearer's, or else the entity; the place in that one's space; and the radius.
pub(crate) type End = (Option<usize>, Vec3, f32);

#[derive(Clone)]
struct Worn {
    garment: Garment,
    /// The model that it was made from.
    source: Arc<moonseed_assets::Model>,
    /// The entity whose joints its capsules are on, with that one's model.
    wearer: (Entity, Option<Arc<moonseed_assets::Model>>),
    capsules: Vec<[End; 2]>,
}

#[derive(Clone, Default)]
pub(crate) struct Wardrobe {
    worn: EntityMap<Worn>,
    /// Those whose fields or models may have changed.
    touched: BTreeSet<Entity>,
    fabrics: Derived<(Vec<String>, Vec<String>, ClothPins), Fabric>,
}

impl Wardrobe {
    pub fn touch(&mut self, entity: Entity) {
        self.touched.insert(entity);
    }

    pub fn estimate_bytes(&self) -> usize {
        self.worn.iter().map(|(_, worn)| worn.garment.estimate_bytes()).sum()
    }

    pub fn outline(&self, sketch: &Sketch) {
        self.worn.iter().for_each(|(_, worn)| worn.garment.outline(sketch));
    }

    /// An error has the path of its field.
    pub fn find_capsules(settings: &Cloth, rig: Option<&Rig>) -> Result<Vec<[End; 2]>> {
        let end = |field: &str, joint: &Option<String>, offset: Vec3, radius: f32| {
            let Some(name) = joint.as_deref().filter(|name| !name.is_empty()) else {
                return Ok((None, offset, radius));
            };
            let Some(rig) = rig else {
                return Err(Error::new("neither its entity nor the parent has an Animator").within(field));
            };
            let joint = rig.joint(name).map_err(|error| error.within(field))?;
            Ok((Some(joint), rig.skeleton.at_rest(joint).matrix3.inverse() * offset, radius))
        };
        let capsules = settings.colliders.iter().zip(1..).map(|(it, number)| {
            let to_offset = it.to_offset.unwrap_or(if it.to_joint.is_some() { Vec3::ZERO } else { it.offset });
            let far = || {
                end("to_joint", &it.to_joint.clone().or(it.joint.clone()), to_offset, it.to_radius.unwrap_or(it.radius))
            };
            let ends = end("joint", &it.joint, it.offset, it.radius).and_then(|near| Ok([near, far()?]));
            ends.map_err(|error| error.within_path(&["colliders", &format!("[{number}]")]))
        });
        capsules.collect()
    }
}

impl World {
    /// Itself, unless it is a model of its own that hangs on a character.
    fn wearer_of(&self, entity: Entity) -> Entity {
        let is_own = self.has(entity, Animator::KIND) && !self.has(entity, Socket::KIND);
        self.parent(entity).filter(|&parent| !is_own && self.has(parent, Animator::KIND)).unwrap_or(entity)
    }

    /// `None` while there is no model. An error has the path of its field.
    fn tailor(&mut self, entity: Entity) -> Result<Option<Worn>> {
        let wearer = self.wearer_of(entity);
        let cast = self.cast_of(wearer);
        let Some((settings, source)) = self.component::<Cloth>(entity).zip(self.model_to_bend(entity)) else {
            return Ok(None);
        };
        let key = (settings.parts.clone(), settings.drives.clone(), settings.pins);
        let fabric =
            self.wardrobe.fabrics.get(&source, key, || self.assets.blocking(|| Fabric::new(&source, settings)))?;
        // What keeps an animator from working is reported with that.
        let is_broken = cast.is_none() && self.has(wearer, Animator::KIND);
        let capsules =
            if is_broken { Vec::new() } else { Wardrobe::find_capsules(settings, cast.as_ref().map(|it| &it.rig))? };
        let kept =
            self.wardrobe.worn.get(entity).map(|worn| &worn.garment).filter(|it| Arc::ptr_eq(&it.fabric, &fabric));
        let garment = kept.cloned().unwrap_or_else(|| Garment::new(fabric));
        Ok(Some(Worn { garment, source, wearer: (wearer, cast.map(|cast| cast.rig.model.clone())), capsules }))
    }

    pub(crate) fn cloth_mistakes(&mut self, entity: Entity, field: Option<&str>) -> Vec<Error> {
        self.show_edits();
        let matters = field.is_none_or(|field| ["parts", "drives", "pins", "colliders"].contains(&field));
        Vec::from_iter(matters.then(|| self.tailor(entity).err()).flatten())
    }

    pub(crate) fn undress_cloth(&mut self, entity: Entity) {
        self.wardrobe.worn.remove(entity).inspect(|_| self.scene.undrape(entity));
    }

    /// Brings garments up to date with their fields and their models.
    pub(crate) fn fit_cloth(&mut self) {
        let is_stale = |(entity, worn): &(Entity, &Worn)| {
            let (wearer, model) = &worn.wearer;
            self.wearer_of(*entity) != *wearer
                || self.scene.posture(*wearer).map(|it| Arc::as_ptr(it.0)) != model.as_ref().map(Arc::as_ptr)
        };
        let stale: Vec<Entity> = self.wardrobe.worn.iter().filter(is_stale).map(|(entity, _)| entity).collect();
        self.wardrobe.touched.extend(stale);
        while let Some(entity) = self.wardrobe.touched.pop_first() {
            if !self.is_alive(entity) || !self.is_active(entity) {
                continue;
            }
            match self.tailor(entity).map_err(|error| self.complain(Some((entity, Cloth::KIND)), [error])) {
                Ok(Some(mut worn)) => {
                    if worn.garment.particles().next().is_none() {
                        let fabric = worn.garment.fabric.clone();
                        self.fitting(entity, &worn, &fabric, &[]).inspect(|it| {
                            worn.garment.update(&Fitting { tick_rate: None, capsules: Vec::new(), ..*it })
                        });
                        self.scene.drape(entity, &fabric.model, &mut worn.garment.posture);
                    }
                    self.wardrobe.worn.insert(entity, worn);
                }
                _ => self.undress_cloth(entity),
            }
        }
    }

    fn fitting<'a>(
        &'a self,
        entity: Entity,
        worn: &Worn,
        fabric: &'a Fabric,
        pushers: &[(Entity, Capsule)],
    ) -> Option<Fitting<'a>> {
        let (settings, wearer, world_from_model) =
            (self.component::<Cloth>(entity)?, worn.wearer.0, self.matrix(entity));
        let (of_wearer, player) = (self.matrix(wearer), self.player(wearer));
        let place = |(joint, offset, radius): End| {
            // What hangs on a socket is simulated where the socket is, and so must meet the joints as they are too.
            let joint = joint
                .zip(player)
                .map(|(it, player)| if wearer == entity { player.drawn_joint(it) } else { player.joint(it) });
            let (space, scaled): (Affine3, _) =
                joint.map_or((world_from_model, world_from_model), |it| (of_wearer * it, of_wearer));
            (space.transform_point3(offset), radius * scaled.matrix3.y_axis.length())
        };
        let capsules = worn
            .capsules
            .iter()
            .map(|ends| ends.map(place))
            .map(|[a, b]| Capsule { ends: [a.0, b.0], radii: [a.1, b.1] });
        let mut capsules: Vec<Capsule> = capsules.collect();
        if settings.yields {
            let (bounds, body) = (moonseed_assets::Bounds::of(worn.garment.particles()), self.body_of(wearer));
            let is_near = |[min, max]: [Vec3; 2]| min.cmple(bounds.max).all() && max.cmpge(bounds.min).all();
            let near = pushers.iter().filter(|(other, it)| {
                is_near(it.bounds()) && !self.is_within(entity, *other) && !self.is_within(*other, body)
            });
            capsules.extend(near.take(MAX_PUSHERS).map(|(_, capsule)| *capsule));
        }
        let own_posture = self.scene.posture(entity).filter(|(model, _)| Arc::ptr_eq(model, &worn.source));
        let eye = self.scene.camera().map(|(camera, _)| self.matrix(camera).translation);
        let is_seen = eye.is_none_or(|eye| eye.distance(world_from_model.translation) <= settings.detail_distance);
        let winds = Wind::store(&self.stores).iter().filter(|(entity, _)| self.is_active(*entity));
        let wind = winds
            .max_by_key(|(entity, _)| self.serial(*entity))
            .map(|(_, it)| it.at(world_from_model.translation, self.seconds()));
        Some(Fitting {
            settings,
            posture: own_posture.map_or(&fabric.rest_posture, |(_, posture)| posture),
            world_from_model,
            capsules,
            floor: of_wearer.translation.y,
            gravity: self.gravity(),
            wind: wind.unwrap_or_default(),
            has_jumped: self.scene.has_jumped(entity),
            tick_rate: is_seen.then_some(self.settings.tick_rate),
        })
    }

    pub(super) fn swing_cloth(&mut self) {
        if self.wardrobe.worn.iter().next().is_none() {
            return;
        }
        let _scope = profile::scope("cloth");
        let yields = Cloth::store(&self.stores).iter().any(|(_, cloth)| cloth.yields);
        let pushers: Vec<_> = self.physics.pushers().take(if yields { usize::MAX } else { 0 }).collect();
        let mut worn = std::mem::take(&mut self.wardrobe.worn);
        let fabrics: Vec<Arc<Fabric>> = worn.iter().map(|(_, it)| it.garment.fabric.clone()).collect();
        let jobs = worn
            .iter_mut()
            .zip(&fabrics)
            .filter_map(|((entity, it), fabric)| Some((self.fitting(entity, it, fabric, &pushers)?, &mut it.garment)));
        jobs.collect::<Vec<_>>().into_par_iter().for_each(|(fitting, garment)| garment.update(&fitting));
        for (entity, Worn { garment, .. }) in worn.iter_mut() {
            self.scene.drape(entity, &garment.fabric.model, &mut garment.posture);
        }
        self.wardrobe.worn = worn;
    }

    pub fn cloth_particles(&mut self, entity: Entity) -> Result<Vec<Vec3>> {
        match self.wardrobe.worn.get(entity) {
            Some(worn) => Ok(worn.garment.particles().collect()),
            None => fail!(
                "the Cloth of {} is not hanging; it needs an active entity, a model and a tick",
                self.label(entity)
            ),
        }
    }

    pub fn reset_cloth(&mut self, entity: Entity) {
        self.wardrobe.worn.get_mut(entity).into_iter().for_each(|worn| worn.garment.reset());
    }
}
