//! Cloth and plants. They take a posture and give one back, and nothing else hears of them.
//!
//! Each particle is a joint of a model that is derived from the entity's own. So they are drawn as any skinned model is.

mod capsules;
mod fabric;
mod garment;
mod mesh;
mod plant;
mod rebinding;
mod settings;
mod solver;
mod stems;

pub use capsules::Capsule;
pub use fabric::Fabric;
pub use garment::{Fitting, Garment};
pub use plant::{Plant, Stirred};
pub use settings::{Cloth, ClothCollider, ClothPins, Foliage, Wind};

use crate::{Physics, Tag};
use glam::Vec3;
use moonseed_base::Entity;
use rapier3d::prelude::Collider;

/// What is larger is a lift or a door, for which a sphere is no likeness.
const LARGEST_PUSHER: f32 = 2.0;

impl Physics {
    /// What plants and curtains give way to: characters, and bodies that are awake. Each has its entity.
    pub fn pushers(&self) -> impl Iterator<Item = (Entity, Capsule)> {
        let is_solid = |collider: &&Collider| collider.is_enabled() && !collider.is_sensor();
        let capsules = self.characters.iter().map(|(_, character)| &self.rapier.colliders[character.collider]);
        let characters = capsules.filter(is_solid).map(|collider| {
            // Down to the ground, where a round foot would pass over short grass.
            let bounds = collider.compute_aabb();
            let (centre, radius) = (bounds.center(), bounds.half_extents().x);
            (
                collider,
                Capsule {
                    ends: [centre.with_y(bounds.mins.y), centre.with_y(bounds.maxs.y - radius)],
                    radii: [radius; 2],
                },
            )
        });
        let awake =
            self.rapier.active_bodies().flat_map(|(_, body)| body.colliders()).map(|it| &self.rapier.colliders[*it]);
        let bodies = awake.filter(is_solid).map(|collider| {
            let bounds = collider.shape().compute_local_aabb();
            let half = bounds.half_extents();
            let radius = (half.element_sum() - half.max_element()) / 2.0;
            let along = Vec3::AXES[half.max_position()] * (half.max_element() - radius);
            let ends = [-along, along].map(|end| *collider.position() * (bounds.center() + end));
            (collider, Capsule { ends, radii: [radius; 2] })
        });
        let fits = |capsule: &Capsule| {
            capsule.ends[0].distance(capsule.ends[1]) / 2.0 + capsule.radii[0] < 2.0 * LARGEST_PUSHER
        };
        characters
            .chain(bodies)
            .filter(move |(_, it)| fits(it))
            .map(|(collider, it)| (Tag::of(collider.user_data).entity, it))
    }
}
