//! Animation's two places in a tick: the graphs with their root motion, and later the poses.

use super::Character;
use crate::{
    World,
    components::{Animator, CharacterController, Socket, Stored},
    hierarchy::Hierarchy,
};
use glam::{Quat, Vec3};
use moonseed_anim::{Footing, Motion, Setting, Support};
use moonseed_base::Entity;
use moonseed_diagnostics::profile;
use moonseed_physics::Ground;
use rayon::prelude::*;

/// Fewer than this are done sooner than a worker wakes and fills its cache.
const CHARACTERS_TO_SHARE: usize = 64;
const CHARACTERS_A_JOB: usize = 16;
/// The last share of the detail distance, over which cosmetic nodes fade.
const DETAIL_FADE: f32 = 0.15;
/// Often enough for assets to be unloaded, and seldom enough that a respawn finds its clips still packed.
const TICKS_BETWEEN_SWEEPS: u64 = 600;

impl Character {
    fn pose(&mut self, ground: &Ground, hierarchy: &Hierarchy) {
        let (walker, body) = (self.body, self.body.index());
        let ground = |from: Vec3, reach: f32| {
            let (hit, position, rotation) =
                ground.below(from, reach, walker, |hit| hierarchy.lineage(hit.index()).all(|at| at != body))?;
            let support = Some(Support { id: hit.tag.entity.local_bits() as f64, position, rotation });
            Some(Footing { height: hit.position.y, normal: hit.normal, support })
        };
        let setting = Setting { world_from_model: self.world_from_model, detail: self.detail, ground: &ground };
        self.player.pose(&setting, &mut self.posture);
    }
}

impl World {
    /// What an entity's root motion moves. A model is often a child of its character, turned to face forwards.
    pub(crate) fn body_of(&self, entity: Entity) -> Entity {
        let is_own = self.has(entity, CharacterController::KIND) || self.has(entity, Socket::KIND);
        self.parent(entity).filter(|&parent| !is_own && self.has(parent, CharacterController::KIND)).unwrap_or(entity)
    }

    fn apply_root_motion(&mut self, entity: Entity, motion: Motion) {
        let (body, own) = (self.body_of(entity), self.world_transform(entity).rotation);
        let way = self.matrix(entity).transform_vector3(motion.position);
        // Under a parent of no size there is nowhere to go.
        let _ = match self.has(body, CharacterController::KIND) {
            _ if way == Vec3::ZERO || !way.is_finite() => Ok(()),
            true => self.move_character(body, way).map(drop),
            false => self.set_world_position(body, self.matrix(body).translation + way),
        };
        let turn: Quat = own * motion.rotation() * own.inverse();
        if motion.yaw != 0.0 && turn.is_finite() {
            self.set_world_rotation(body, (turn * self.world_transform(body).rotation).normalize());
        }
    }

    /// Steps the graphs, and moves characters by their root motion.
    pub fn advance_animation(&mut self) {
        self.bind_touched();
        if self.ticks.is_multiple_of(TICKS_BETWEEN_SWEEPS) {
            self.animation.library.drop_unused();
        }
        let _scope = profile::scope("animation graphs");
        for index in 0..self.animation.characters.entries_mut().len() {
            let (entity, character) = &mut self.animation.characters.entries_mut()[index];
            let (entity, is_active) = (*entity, self.entities.info_mut(*entity).is_active);
            let Some(settings) = Animator::store(&self.stores).get(entity).filter(|_| is_active) else { continue };
            let seconds = f64::from(settings.speed) / f64::from(self.settings.tick_rate);
            character.player.advance(seconds, self.hierarchy.matrix(entity.index()));
            character.is_due = true;
            let motion = character.player.motion();
            if settings.applies_root_motion && motion != Motion::default() {
                self.apply_root_motion(entity, motion);
            }
        }
    }

    /// Runs the waiting pose tasks, and moves the entities that hang on joints.
    pub fn pose_characters(&mut self) {
        self.bind_touched();
        while let Some(entity) = self.animation.unposed.pop_first() {
            self.glance(entity);
        }
        if self.animation.characters.iter().any(|(_, character)| character.is_due) {
            let _scope = profile::scope("poses");
            self.run_pose_tasks(0..usize::MAX);
        }
        self.fit_ragdolls();
        self.place_sockets();
    }

    /// Gives one entity a pose ahead of the others, if it has none yet.
    pub(crate) fn pose_if_new(&mut self, entity: Entity) {
        if self.animation.unposed.remove(&entity) {
            self.glance(entity);
            let index = self.animation.characters.position(entity);
            index.into_iter().for_each(|index| self.run_pose_tasks(index..index + 1));
        }
    }

    fn glance(&mut self, entity: Entity) {
        if let Some(character) = self.animation.characters.get_mut(entity).filter(|it| !it.is_due) {
            character.player.glance(self.hierarchy.matrix(entity.index()));
            character.is_due = true;
        }
    }

    fn run_pose_tasks(&mut self, range: std::ops::Range<usize>) {
        self.update_transforms();
        let eye = self.scene.camera().map(|(camera, _)| self.matrix(camera).translation);
        let mut characters = std::mem::take(&mut self.animation.characters);
        let end = range.end.min(characters.entries_mut().len());
        let entries = &mut characters.entries_mut()[range.start..end];
        for (entity, character) in entries.iter_mut().filter(|(_, it)| it.is_due) {
            (character.world_from_model, character.body) = (self.matrix(*entity), self.body_of(*entity));
            let reach = self.component::<Animator>(*entity).map_or(0.0, |it| it.detail_distance);
            let distance = eye.map_or(0.0, |eye| eye.distance(character.world_from_model.translation));
            character.detail = if distance < reach { ((1.0 - distance / reach) / DETAIL_FADE).min(1.0) } else { 0.0 };
        }
        let (ground, hierarchy) = (self.physics.ground(), &self.hierarchy);
        let pose = |(_, character): &mut (Entity, Character)| {
            if character.is_due {
                character.pose(&ground, hierarchy);
            }
        };
        if entries.len() < CHARACTERS_TO_SHARE || rayon::current_num_threads() == 1 {
            entries.iter_mut().for_each(pose);
        } else {
            entries.par_iter_mut().with_min_len(CHARACTERS_A_JOB).with_max_len(4 * CHARACTERS_A_JOB).for_each(pose);
        }
        self.animation.characters = characters;
        for index in range.start..end {
            let (entity, character) = &mut self.animation.characters.entries_mut()[index];
            if let Some(entity) = std::mem::take(&mut character.is_due).then_some(*entity) {
                // As the last step left it, so that until the next one no script sees a corpse standing.
                self.overrule(entity);
                self.show_posture(entity, false);
            }
        }
    }
}
