//! Characters: upright capsules that scripts move and the level stops.

use crate::{Physics, Placement, entity_of};
use glam::Vec3;
use moonseed_base::{Entity, Reflect};
use rapier3d::{
    control::{CharacterAutostep, CharacterLength, KinematicCharacterController},
    prelude::{Collider, ColliderBuilder, ColliderHandle, Pose, QueryFilter, SharedShape},
};

/// The gap that a character keeps to everything, so that its next sweep does not start in contact.
const SKIN: f32 = 0.02;

/// An upright capsule that walks: it slides along walls, climbs slopes and steps, and pushes bodies. The entity's
/// position is at its feet, and its scale and rotation do not matter. Gravity and jumps are the script's to add.
#[derive(Reflect, Clone, Debug)]
pub struct CharacterController {
    /// Half its width.
    #[field(default = 0.4, min = 0.05, max = 1000.0, unit = "m")]
    pub radius: f32,
    /// From feet to crown. It is never less than twice the radius.
    #[field(default = 1.8, min = 0.1, max = 1000.0, unit = "m")]
    pub height: f32,
    /// The highest step that it walks up or down without leaving the ground.
    #[field(default = 0.35, min = 0.0, max = 1000.0, unit = "m")]
    pub step_height: f32,
    /// The steepest slope that it walks up.
    #[field(default = 0.87, min = 0.0, max = 1.57, unit = "rad")]
    pub max_slope: f32,
    /// Decides how hard it pushes dynamic bodies; 0 pushes nothing.
    #[field(default = 70.0, min = 0.0, unit = "kg")]
    pub mass: f32,
    /// Whether the last move ended on the ground.
    #[field(read_only)]
    pub grounded: bool,
}

impl CharacterController {
    /// The capsule is smaller than the character by its skin, so that the feet rest on the ground.
    fn capsule(&self) -> SharedShape {
        SharedShape::capsule_y((self.height / 2.0 - self.radius).max(0.0), self.radius - SKIN)
    }

    fn pose(&self, feet: Vec3) -> Pose {
        Pose::from_translation(feet + Vec3::Y * (self.height / 2.0).max(self.radius))
    }

    fn controller(&self) -> KinematicCharacterController {
        let step = (self.step_height > 0.0).then_some(CharacterLength::Absolute(self.step_height));
        let min_width = CharacterLength::Absolute(0.05);
        KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            autostep: step.map(|max_height| CharacterAutostep { max_height, min_width, include_dynamic_bodies: false }),
            max_slope_climb_angle: self.max_slope,
            min_slope_slide_angle: self.max_slope,
            snap_to_ground: step,
            ..KinematicCharacterController::default()
        }
    }
}

#[derive(Clone, Debug)]
pub struct Movement {
    pub displacement: Vec3,
    pub grounded: bool,
    /// The bodies that it met, and may have pushed.
    pub touched: Vec<Entity>,
}

impl Physics {
    pub fn insert_character(&mut self, entity: Entity, settings: &CharacterController, placement: &Placement) {
        let builder = ColliderBuilder::new(settings.capsule()).friction(0.0).user_data(entity.bits().into());
        self.characters.insert(entity, self.rapier.insert_collider(builder, None));
        self.place_character(entity, settings, placement);
    }

    pub fn remove_character(&mut self, entity: Entity) {
        if let Some(handle) = self.characters.remove(entity) {
            self.rapier.remove_collider(handle);
        }
    }

    pub fn place_character(&mut self, entity: Entity, settings: &CharacterController, placement: &Placement) {
        if let Some(&handle) = self.characters.get(entity).filter(|_| placement.is_usable()) {
            self.rapier.colliders[handle].set_position(settings.pose(placement.position));
            self.unindexed.push(handle);
        }
    }

    /// Finds how far a character gets, and pushes what it meets. The caller then places it.
    pub fn move_character(
        &mut self,
        entity: Entity,
        settings: &CharacterController,
        wish: Vec3,
        blocks: impl Fn(Entity) -> bool,
    ) -> Option<Movement> {
        self.index_changes();
        let rapier = &mut self.rapier;
        let own = &rapier.colliders[*self.characters.get(entity)?];
        let (shape, pose) = (own.shared_shape().clone(), *own.position());
        let (controller, seconds) = (settings.controller(), rapier.integration_parameters.dt);
        let predicate = |_: ColliderHandle, collider: &Collider| blocks(entity_of(collider.user_data));
        let filter = QueryFilter::new().predicate(&predicate);

        let mut hits = Vec::new();
        let queries = rapier.query_pipeline_with_filter(filter);
        let moved = controller.move_shape(seconds, &queries, &*shape, &pose, wish, |hit| hits.push(hit));
        if settings.mass > 0.0 {
            let dispatcher = rapier.narrow_phase.query_dispatcher();
            let (bodies, colliders) = (&mut rapier.bodies, &mut rapier.colliders);
            let mut queries = rapier.broad_phase.as_query_pipeline_mut(dispatcher, bodies, colliders, filter);
            controller.solve_character_collision_impulses(seconds, &mut queries, &*shape, settings.mass, &hits);
        }
        // The controller's own answer stays true for the first centimetres of a jump.
        let is_taking_off = wish.y > 0.0 && moved.translation.y > 0.0;
        let bodies = hits.iter().filter_map(|hit| rapier.colliders[hit.handle].parent());
        let touched = bodies.map(|body| entity_of(rapier.bodies[body].user_data)).collect();
        let movement =
            Movement { displacement: moved.translation, grounded: moved.grounded && !is_taking_off, touched };
        moved.translation.is_finite().then_some(movement)
    }
}
