//! Characters: upright capsules that scripts move and the level stops.

mod surroundings;
mod walk;

use crate::{DEFAULT_LAYER, Impact, Physics, Placement, Tag, touches::whole_of};
use glam::Vec3;
use moonseed_base::{Entity, Reflect};
use rapier3d::{
    parry::bounding_volume::BoundingVolume,
    prelude::{ActiveEvents, ColliderBuilder, ColliderHandle, Pose},
};
use surroundings::{Capsule, Contact, SLOP, Surroundings};
use walk::{Walk, flat};

/// A character's strength goes by its weight on Earth, whatever the world's gravity.
const NEWTONS_PER_KILOGRAM: f32 = 9.81;
/// What is this near counts as touched.
const TOUCH_REACH: f32 = 0.015;

/// An upright capsule that walks: it slides along walls, climbs slopes and steps, rides platforms and pushes bodies.
/// The entity's position is at its feet, and its scale and rotation do not matter. Gravity and jumps are the script's
/// to add.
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
    /// It pushes dynamic bodies with at most the weight of this mass; 0 pushes nothing.
    #[field(default = 70.0, min = 0.0, unit = "kg")]
    pub mass: f32,
    /// One of the `physics.layers` of `scripts/conf.lua`.
    #[field(default = DEFAULT_LAYER.to_owned())]
    pub layer: String,
    /// Whether the last move ended on the ground.
    #[field(read_only)]
    pub grounded: bool,
}

impl CharacterController {
    fn capsule(&self) -> Capsule {
        Capsule { radius: self.radius, height: self.height.max(self.radius * 2.0) }
    }
}

#[derive(Clone)]
pub(crate) struct Character {
    pub collider: ColliderHandle,
    feet: Vec3,
    /// What it touched after its last move, each with the whole that it is part of. The solver tells of dynamic bodies.
    pub touches: Vec<(Entity, Impact)>,
    /// What it stood on after its last move, and where that was then.
    ground: Option<(ColliderHandle, Pose)>,
}

#[derive(Clone, Debug)]
pub struct Movement {
    pub feet: Vec3,
    pub grounded: bool,
    pub pushed: Vec<Entity>,
}

impl Physics {
    pub fn insert_character(&mut self, entity: Entity, settings: &CharacterController, placement: &Placement) {
        let Capsule { radius, height } = settings.capsule();
        let builder = ColliderBuilder::capsule_y(height / 2.0 - radius, radius);
        let builder =
            builder.collision_groups(self.config.groups(&settings.layer)).active_events(ActiveEvents::COLLISION_EVENTS);
        let collider = self.rapier.insert_collider(builder.friction(0.0).user_data(entity.bits().into()), None);
        self.characters.insert(entity, Character { collider, feet: Vec3::ZERO, touches: Vec::new(), ground: None });
        self.place_character(entity, settings, placement);
    }

    pub fn remove_character(&mut self, entity: Entity) {
        if let Some(character) = self.characters.remove(entity) {
            self.rapier.remove_collider(character.collider);
        }
    }

    /// One that is not solid cannot move either.
    pub fn set_character_solid(&mut self, entity: Entity, is_solid: bool) {
        let Some(character) = self.characters.get_mut(entity) else { return };
        if self.rapier.colliders[character.collider].is_enabled() != is_solid {
            self.rapier.colliders[character.collider].set_enabled(is_solid);
            character.touches.clear();
            self.unindexed.extend(is_solid.then_some(character.collider));
        }
    }

    pub fn place_character(&mut self, entity: Entity, settings: &CharacterController, placement: &Placement) {
        let Some(character) = self.characters.get_mut(entity).filter(|_| placement.is_usable()) else { return };
        // A script or a parent has moved it, so the ground must not carry it as well.
        if std::mem::replace(&mut character.feet, placement.position).distance(placement.position) > SLOP {
            character.ground = None;
            character.touches.clear();
        }
        let centre = placement.position + Vec3::Y * settings.capsule().height / 2.0;
        self.rapier.colliders[character.collider].set_position(Pose::from_translation(centre));
        self.unindexed.push(character.collider);
    }

    /// Finds where a character gets to, and pushes what it meets. The caller then places it.
    pub fn move_character(
        &mut self,
        entity: Entity,
        settings: &CharacterController,
        wish: Vec3,
        blocks: impl Fn(Entity) -> bool,
    ) -> Option<Movement> {
        self.index_changes();
        let (character, capsule) = (self.characters.get(entity)?, settings.capsule());
        let groups = Some(&self.rapier.colliders[character.collider]).filter(|it| it.is_enabled())?.collision_groups();
        let ride = character.ground.and_then(|(ground, before)| {
            let now = *self.rapier.colliders.get(ground)?.position();
            (now != before).then(|| (now * before.inverse() * character.feet - character.feet, ground))
        });
        // Slopes and walls can turn a move any way, but hardly make it longer than this.
        let reach = wish.length() * 2.0 + ride.map_or(0.0, |ride| ride.0.length()) + settings.step_height + 0.1;
        let (region, mut world) = (capsule.bounds(character.feet).loosened(reach), Surroundings::new(capsule));
        let queries = self.rapier.query_pipeline();
        for (handle, collider) in queries.intersect_aabb_conservative(region) {
            let (tag, is_solid) = (Tag::of(collider.user_data), collider.is_enabled() && !collider.is_sensor());
            // Limbs would trip it up. Its capsule shoves them aside all the same.
            if is_solid && tag.limb.is_none() && groups.test(collider.collision_groups()) && blocks(tag.entity) {
                let is_dynamic = collider.parent().is_some_and(|body| self.rapier.bodies[body].is_dynamic());
                world.add(handle, collider, is_dynamic, &region);
            }
        }

        let mut walk = Walk::new(&world, character.feet, settings.step_height, settings.max_slope);
        ride.into_iter().for_each(|(motion, ground)| walk.ride(motion, ground));
        walk.settle();
        let mut walls = Vec::new();
        walk.go(wish, capsule.radius, &mut walls);
        let (feet, ground) = (Some(walk.feet).filter(|feet| feet.is_finite())?, walk.ground);

        let touches = world.contacts(feet, TOUCH_REACH).filter(|contact| !contact.is_dynamic).map(|contact| {
            let (other, seconds) = (&self.rapier.colliders[contact.collider], self.rapier.integration_parameters.dt);
            let (sides, normal) = ([Tag { entity, limb: None }, Tag::of(other.user_data)], contact.normal);
            let impact =
                Impact { sides, position: contact.point, normal, speed: (-wish.dot(normal) / seconds).max(0.0) };
            (whole_of(other, &self.rapier.bodies), impact)
        });
        let touches = touches.collect();
        let carrier = ground.filter(|ground| !ground.is_dynamic).map(|ground| ground.collider);
        let character = self.characters.get_mut(entity)?;
        (character.feet, character.ground) = (feet, carrier.map(|it| (it, *self.rapier.colliders[it].position())));
        character.touches = touches;
        let mut pushed = Vec::new();
        for wall in walls.iter().filter(|wall| wall.is_dynamic && settings.mass > 0.0) {
            self.push(wall, flat(wish), settings.mass, &mut pushed);
        }
        Some(Movement { feet, grounded: ground.is_some(), pushed })
    }

    /// Brings a body up to the character's speed, as far as its strength goes, unless it is among `pushed` already.
    fn push(&mut self, wall: &Contact, wish: Vec3, mass: f32, pushed: &mut Vec<Entity>) {
        let Some(body) = self.rapier.colliders[wall.collider].parent().map(|it| &mut self.rapier.bodies[it]) else {
            return;
        };
        if pushed.contains(&Tag::of(body.user_data).entity) {
            return;
        }
        pushed.push(Tag::of(body.user_data).entity);
        // Level with the centre of mass, so that a crate turns but does not topple.
        let (inertia, seconds) = (body.mass_properties(), self.rapier.integration_parameters.dt);
        let (direction, point) = (-flat(wall.normal).normalize_or_zero(), wall.point.with_y(inertia.world_com.y));
        let lever = (point - inertia.world_com).cross(direction);
        let give = inertia.effective_inv_mass.x + lever.dot(inertia.effective_world_inv_inertia.mul_vec(lever));
        let speed_to_gain = (wish / seconds - body.velocity_at_point(point)).dot(direction);
        if speed_to_gain > 0.0 && give > 0.0 {
            let impulse = (speed_to_gain / give).min(mass * NEWTONS_PER_KILOGRAM * seconds);
            body.apply_impulse_at_point(direction * impulse, point, true);
            self.are_all_slow = false;
        }
    }
}
