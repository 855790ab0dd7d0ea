//! Joins ragdolls to entities: keeps each in step with its fields, its file and its skeleton, drives it before a step, and
//! reads it back after one.

mod harness;
mod steering;

pub(crate) use harness::Harnesses;

use crate::{
    World,
    components::{Animator, Ragdoll, Stored},
};
use harness::{Harness, Stand};
use moonseed_base::{Entity, EntityMap, Error, Reflect, Value};
use moonseed_diagnostics::profile;
use moonseed_physics::{LimbSet, Pose, RagdollOrder, RagdollState};
use std::{collections::BTreeSet, rc::Rc};

pub(crate) const NEEDS_ANIMATOR: &str = "its entity has no Animator; give it one, even with no fields";

/// What an entity's bodies in the solver were made from.
#[derive(Clone)]
struct Worn {
    harness: Rc<Harness>,
    present: LimbSet,
    layer: String,
    profile: String,
    /// As it was last seen.
    stand: Stand,
    /// The character that is not solid while this is loose.
    parked: Option<Entity>,
}

#[derive(Clone, Default)]
pub(crate) struct Ragdolls {
    worn: EntityMap<Worn>,
    /// Those whose fields, file or skeleton may have changed.
    touched: BTreeSet<Entity>,
}

impl Ragdolls {
    pub fn touch(&mut self, entity: Entity) {
        self.touched.insert(entity);
    }
}

impl World {
    fn stand_of(&self, entity: Entity) -> Stand {
        let placed = self.world_transform(entity);
        let scale = placed.scale.abs().max_element().clamp(1e-3, 1e3);
        Stand { pose: Pose::from_parts(placed.position, placed.rotation), scale }
    }

    fn animated_limbs(&self, entity: Entity, harness: &Harness) -> Option<Vec<Pose>> {
        harness.animated(self.player(entity)?, self.stand_of(entity))
    }

    /// An entity's harness, unless there is no skeleton or no good file, and all that is wrong with its `Ragdoll`.
    pub(crate) fn find_harness(&mut self, entity: Entity) -> (Option<Rc<Harness>>, Vec<Error>) {
        let (cast, settings) = (self.cast_of(entity), self.component::<Ragdoll>(entity));
        let (harness, error) = match settings.zip(cast) {
            _ if !self.has(entity, Animator::KIND) => (None, Some(Error::new(NEEDS_ANIMATOR))),
            Some((settings, cast)) => {
                let (harness, error) = cast.harnesses.get(&settings.source, &cast.rig, &self.assets);
                (harness, error.map(|error| error.within("source")))
            }
            None => (None, None),
        };
        let of_fields = harness.iter().zip(settings).flat_map(|(harness, settings)| harness.interpret(settings).1);
        let errors = error.into_iter().chain(of_fields).collect();
        (harness, errors)
    }

    /// `Nil` while it just follows the animation.
    pub(crate) fn ragdoll_state(&self, entity: Entity) -> Value {
        let worn = self.ragdolls.worn.get(entity).filter(|_| self.physics.is_ragdoll_disturbed(entity));
        worn.map(|worn| self.physics.save_ragdoll(entity, worn.stand.pose)).to_value()
    }

    /// Takes it out of the solver, and leaves its state in the component.
    pub(crate) fn shelve_ragdoll(&mut self, entity: Entity) {
        let state = self.ragdoll_state(entity);
        let Some(worn) = self.ragdolls.worn.remove(entity) else { return };
        self.component_mut::<Ragdoll>(entity).into_iter().for_each(|settings| settings.state = state.clone());
        worn.parked.into_iter().for_each(|character| self.physics.set_character_solid(character, true));
        self.physics.remove_ragdoll(entity);
    }

    pub(crate) fn follow_ragdoll_files(&mut self) {
        self.ragdolls.touched.extend(Ragdoll::store(&self.stores).iter().map(|(entity, _)| entity));
    }

    pub(crate) fn fit_ragdolls(&mut self) {
        while let Some(&entity) = self.ragdolls.touched.first() {
            self.fit_ragdoll(entity);
        }
    }

    /// Brings an entity's bodies up to date, if it is touched.
    fn fit_ragdoll(&mut self, entity: Entity) {
        let is_wanted = self.is_alive(entity) && self.is_active(entity) && self.has(entity, Ragdoll::KIND);
        if !self.ragdolls.touched.remove(&entity) || !is_wanted {
            return;
        }
        let (harness, errors) = self.find_harness(entity);
        self.complain(Some((entity, Ragdoll::KIND)), errors);
        self.pose_if_new(entity);
        self.ragdolls.touched.remove(&entity);
        let ready = harness.and_then(|harness| Some((self.animated_limbs(entity, &harness)?, harness)));
        let (Some((animated, harness)), Some(settings)) = (ready, self.component::<Ragdoll>(entity).cloned()) else {
            return self.shelve_ragdoll(entity);
        };
        let (present, stand, anatomy) = (harness.interpret(&settings).0, self.stand_of(entity), &harness.anatomy);
        let is_same = |worn: &&Worn| {
            Rc::ptr_eq(&worn.harness, &harness)
                && (worn.present, &worn.layer) == (present, &settings.layer)
                && !worn.stand.is_resized(stand)
        };
        let profile = anatomy.find_profile(&settings.profile).or(anatomy.find_profile("kinematic")).ok();
        match self.ragdolls.worn.get(entity).filter(is_same).map(|worn| worn.profile == settings.profile) {
            Some(true) => return,
            Some(false) => profile.into_iter().for_each(|profile| self.physics.set_ragdoll_profile(entity, profile)),
            None => {
                let state = match self.ragdolls.worn.get(entity) {
                    Some(worn) => {
                        let mut state = self.physics.save_ragdoll(entity, stand.pose);
                        state.values_mut().for_each(|limb| limb.resize(stand.scale / worn.stand.scale));
                        state
                    }
                    // A saved game may say anything. What cannot be read starts from the animation.
                    None => RagdollState::from_value(&settings.state).unwrap_or_default(),
                };
                let order =
                    RagdollOrder { anatomy, present, scale: stand.scale, layer: &settings.layer, animated: &animated };
                self.physics.insert_ragdoll(entity, &order);
                profile.into_iter().for_each(|profile| self.physics.set_ragdoll_profile(entity, profile));
                self.physics.restore_ragdoll(entity, &state, stand.pose);
            }
        }
        self.component_mut::<Ragdoll>(entity).into_iter().for_each(|settings| settings.state = Value::Nil);
        let parked = self.ragdolls.worn.get(entity).and_then(|worn| worn.parked);
        let worn = Worn { harness, present, layer: settings.layer, profile: settings.profile, stand, parked };
        self.ragdolls.worn.insert(entity, worn);
        self.park(entity);
        // A part's first picture must not be of the whole.
        if self.overrule(entity) {
            self.show_posture(entity, self.scene.has_jumped(entity));
        }
    }

    /// Lays the ragdoll over the pose, unless that would change nothing.
    pub(crate) fn overrule(&mut self, entity: Entity) -> bool {
        let Some(Worn { harness, present, .. }) = self.ragdolls.worn.get(entity) else { return false };
        let is_plain = *present == harness.anatomy.limbs[0].below && !self.physics.is_ragdoll_disturbed(entity);
        // Its skeleton may be another by now.
        if is_plain || self.ragdolls.touched.contains(&entity) {
            return false;
        }
        let Some(animated) = self.animated_limbs(entity, harness) else { return false };
        let rulings = harness.rulings(&self.physics.shown_limbs(entity, &animated), *present, self.stand_of(entity));
        self.animation.overrule(entity, &rulings);
        true
    }

    /// Takes the character out of the way while its ragdoll is loose, and puts it back after.
    fn park(&mut self, entity: Entity) {
        let moves = self.component::<Ragdoll>(entity).is_some_and(|settings| settings.moves_entity);
        let parked = (moves && self.physics.ragdoll_footing(entity).is_some()).then(|| self.body_of(entity));
        let Some(worn) = self.ragdolls.worn.get_mut(entity) else { return };
        let freed = std::mem::replace(&mut worn.parked, parked).filter(|before| Some(*before) != parked);
        freed.into_iter().for_each(|character| self.physics.set_character_solid(character, true));
        parked.into_iter().for_each(|character| self.physics.set_character_solid(character, false));
    }

    fn ragdoll_wearers(&self) -> Vec<Entity> {
        self.ragdolls.worn.iter().map(|(entity, _)| entity).collect()
    }

    pub(crate) fn drive_ragdolls(&mut self) {
        for entity in self.ragdoll_wearers() {
            if self.ragdolls.worn.get(entity).is_some_and(|worn| worn.stand.is_resized(self.stand_of(entity))) {
                self.ragdolls.touch(entity);
            }
        }
        self.fit_ragdolls();
        for entity in self.ragdoll_wearers() {
            let _scope = profile::scope("ragdolls");
            self.park(entity);
            let harness = self.ragdolls.worn.get(entity).map(|worn| &worn.harness);
            let Some(animated) = harness.and_then(|harness| self.animated_limbs(entity, harness)) else { continue };
            let Some(&Ragdoll { blend, pushes, passes_through, .. }) = self.component::<Ragdoll>(entity) else {
                continue;
            };
            let kin = [entity].into_iter().chain(passes_through.filter(|it| self.is_alive(*it)));
            let companions = kin.flat_map(|it| self.subtree(self.body_of(it))).collect();
            self.physics.filter_ragdoll(entity, companions, pushes);
            self.physics.drive_ragdoll(entity, &animated, blend);
        }
    }

    pub(crate) fn read_ragdolls_back(&mut self) {
        let mut has_moved = false;
        for entity in self.ragdoll_wearers() {
            let _scope = profile::scope("ragdolls");
            let parked = self.ragdolls.worn.get(entity).and_then(|worn| worn.parked).filter(|it| self.is_alive(*it));
            let way = self.physics.ragdoll_footing(entity).map(|footing| footing - self.matrix(entity).translation);
            // Rounding must not keep what sleeps on the move.
            if let Some((moved, way)) = parked.zip(way).filter(|(_, way)| way.length() > 1e-4) {
                let _ = self.set_world_position(moved, self.matrix(moved).translation + way);
            }
            let pose = self.stand_of(entity).pose;
            self.ragdolls.worn.get_mut(entity).into_iter().for_each(|worn| worn.stand.pose = pose);
            if self.overrule(entity) {
                self.show_posture(entity, false);
                has_moved = true;
            }
        }
        if has_moved {
            self.place_sockets();
        }
    }

    /// Its entity has been teleported.
    pub(crate) fn carry_ragdoll(&mut self, entity: Entity) {
        let pose = self.stand_of(entity).pose;
        let Some(worn) = self.ragdolls.worn.get_mut(entity) else { return };
        self.physics.carry_ragdoll(entity, pose * std::mem::replace(&mut worn.stand.pose, pose).inverse());
    }
}
