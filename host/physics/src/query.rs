//! Questions about what is where.

use crate::{Physics, Tag, character::Character};
use glam::{Quat, Vec3};
use moonseed_base::{Entity, EntityMap, Reflect};
use rapier3d::{
    parry::query::ShapeCastOptions,
    prelude::{Collider, ColliderHandle, PhysicsWorld, Pose, QueryFilter, Ray, SharedShape},
};

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub tag: Tag,
    pub position: Vec3,
    pub normal: Vec3,
    pub distance: f32,
}

/// What a query can find.
pub struct Sieve<'a> {
    /// A bit for each layer.
    pub layers: u32,
    pub finds_triggers: bool,
    pub accepts: &'a dyn Fn(Entity) -> bool,
}

impl Sieve<'_> {
    fn passes(&self, collider: &Collider) -> bool {
        collider.collision_groups().memberships.bits() & self.layers != 0
            && collider.is_enabled()
            && (self.finds_triggers || !collider.is_sensor())
            && (self.accepts)(Tag::of(collider.user_data).entity)
    }
}

/// The form of a `Probe`.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum ProbeShape {
    /// A sphere as wide as the size's largest component.
    Sphere,
    /// A box.
    Box,
    /// A capsule that stands along Y.
    Capsule,
    /// A cylinder that stands along Y.
    Cylinder,
}

/// A solid that a query feels with, about its centre.
#[derive(Reflect, Clone, Debug)]
pub struct Probe {
    /// Its form.
    pub shape: ProbeShape,
    /// Its full extent.
    #[field(default = Vec3::ONE, above = 0.0, unit = "m")]
    pub size: Vec3,
    /// For any but a box, this takes the place of the size's width.
    #[field(above = 0.0, unit = "m")]
    pub radius: Option<f32>,
    /// In world space.
    pub rotation: Quat,
}

impl Probe {
    fn at(&self, centre: Vec3) -> (Pose, SharedShape) {
        let half = self.size / 2.0;
        let radius = self.radius.unwrap_or(half.x.max(half.z));
        let shape = match self.shape {
            ProbeShape::Sphere => SharedShape::ball(self.radius.unwrap_or(half.max_element())),
            ProbeShape::Box => SharedShape::cuboid(half.x, half.y, half.z),
            ProbeShape::Capsule => SharedShape::capsule_y((half.y - radius).max(0.0), radius),
            ProbeShape::Cylinder => SharedShape::cylinder(half.y, radius),
        };
        (Pose::from_parts(centre, self.rotation), shape)
    }
}

impl Physics {
    /// Lets queries find what was made or moved in this tick.
    pub fn index_changes(&mut self) {
        self.shapes.leaving.clear();
        let rapier = &mut self.rapier;
        for handle in self.unindexed.drain(..) {
            if let Some(collider) = rapier.colliders.get(handle).filter(|collider| collider.is_enabled()) {
                rapier.broad_phase.set_aabb(&rapier.integration_parameters, handle, collider.compute_aabb());
            }
        }
    }

    /// The nearest collider along a unit direction.
    pub fn raycast(&mut self, origin: Vec3, direction: Vec3, reach: f32, sieve: &Sieve) -> Option<Hit> {
        self.index_changes();
        cast(&self.rapier, Ray::new(origin, direction), reach, |it| sieve.passes(it)).map(|(_, hit)| hit)
    }

    /// Each collider along it once, nearest first.
    pub fn raycast_all(&mut self, origin: Vec3, direction: Vec3, reach: f32, sieve: &Sieve) -> Vec<Hit> {
        self.index_changes();
        let (ray, predicate) = (Ray::new(origin, direction), |_: ColliderHandle, it: &Collider| sieve.passes(it));
        let met = self.rapier.intersect_ray(ray, reach, true, QueryFilter::new().predicate(&predicate));
        let mut hits: Vec<Hit> = met.map(|(_, it, hit)| hit_along(&ray, it, hit.time_of_impact, hit.normal)).collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(a.tag.cmp(&b.tag)));
        hits
    }

    /// The first collider that a probe meets on its way. What it starts in counts, unless it is moving out of that.
    pub fn sweep(&mut self, probe: &Probe, origin: Vec3, direction: Vec3, reach: f32, sieve: &Sieve) -> Option<Hit> {
        self.index_changes();
        let ((pose, shape), predicate) = (probe.at(origin), |_: ColliderHandle, it: &Collider| sieve.passes(it));
        let options =
            ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(reach) };
        let (handle, hit) =
            self.rapier.cast_shape(&pose, direction, &*shape, options, QueryFilter::new().predicate(&predicate))?;
        let (tag, normal) = (Tag::of(self.rapier.colliders[handle].user_data), hit.normal1.normalize_or(-direction));
        let position = if hit.witness1.is_finite() { hit.witness1 } else { origin };
        Some(Hit { tag, position, normal, distance: hit.time_of_impact })
    }

    /// The entities of the colliders that a probe overlaps. Some may come twice.
    pub fn overlap(&mut self, probe: &Probe, centre: Vec3, sieve: &Sieve) -> Vec<Entity> {
        self.index_changes();
        let ((pose, shape), predicate) = (probe.at(centre), |_: ColliderHandle, it: &Collider| sieve.passes(it));
        let inside = self.rapier.intersect_shape(pose, &*shape, QueryFilter::new().predicate(&predicate));
        inside.map(|(_, collider)| Tag::of(collider.user_data).entity).collect()
    }

    pub fn ground(&mut self) -> Ground<'_> {
        self.index_changes();
        Ground { rapier: &self.rapier, characters: &self.characters }
    }
}

fn hit_along(ray: &Ray, collider: &Collider, distance: f32, normal: Vec3) -> Hit {
    // A ray that starts inside a collider meets no surface.
    let (tag, normal) = (Tag::of(collider.user_data), normal.normalize_or(-ray.dir));
    Hit { tag, position: ray.point_at(distance), normal, distance }
}

fn cast(rapier: &PhysicsWorld, ray: Ray, reach: f32, passes: impl Fn(&Collider) -> bool) -> Option<(&Collider, Hit)> {
    let predicate = |_: ColliderHandle, collider: &Collider| passes(collider);
    let (handle, hit) = rapier.cast_ray_and_get_normal(&ray, reach, true, QueryFilter::new().predicate(&predicate))?;
    Some((&rapier.colliders[handle], hit_along(&ray, &rapier.colliders[handle], hit.time_of_impact, hit.normal)))
}

/// What feet can stand on, which many threads may ask about at once.
pub struct Ground<'a> {
    rapier: &'a PhysicsWorld,
    characters: &'a EntityMap<Character>,
}

impl Ground<'_> {
    /// With the position and the rotation of what it has met. From inside a wall there is none. If `walker` is a
    /// character, it passes through what that does.
    pub fn below(
        &self,
        point: Vec3,
        reach: f32,
        walker: Entity,
        accepts: impl Fn(Entity) -> bool,
    ) -> Option<(Hit, Vec3, Quat)> {
        let groups = self.characters.get(walker).map(|it| self.rapier.colliders[it.collider].collision_groups());
        let passes = |collider: &Collider| {
            let Tag { entity, limb } = Tag::of(collider.user_data);
            let is_solid = !collider.is_sensor() && groups.is_none_or(|it| it.test(collider.collision_groups()));
            is_solid && limb.is_none() && !self.characters.contains(entity) && accepts(entity)
        };
        let (collider, hit) = cast(self.rapier, Ray::new(point, Vec3::NEG_Y), reach, passes)?;
        (hit.distance > 0.0).then_some((hit, collider.position().translation, collider.position().rotation))
    }
}
