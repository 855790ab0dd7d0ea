//! The component that lets physics pose a model.

use super::{Component, Stored};
use crate::{World, looks};
use moonseed_base::{Entity, Record, Reflect, Result, Value};
use moonseed_physics::DEFAULT_LAYER;

/// Gives the skeleton of the entity's `Model` bodies, which can be hit, can fall, and can be cut off. It needs an `Animator`.
#[derive(Reflect, Clone, Debug)]
pub struct Ragdoll {
    /// The path of a `.ragdoll` file. Left out, it is the draft that `moonseed ragdoll` prints, which may change with any version.
    #[field(asset = "ragdoll")]
    pub source: String,
    /// What moves its bodies: `kinematic`, `active`, `limp`, or one of the file's.
    #[field(default = "kinematic".to_owned())]
    pub profile: String,
    /// How long it takes to get back to the animation.
    #[field(default = 0.4, min = 0.0, max = 3600.0, unit = "s")]
    pub blend: f32,
    /// One of the `physics.layers` of `scripts/conf.lua`.
    #[field(default = DEFAULT_LAYER.to_owned())]
    pub layer: String,
    /// Whether its kinematic bodies shove dynamic ones aside, which no weight can resist. Either way they report contacts.
    pub pushes: bool,
    /// Whether the entity goes along while nothing holds the ragdoll up. Its `CharacterController`, or its parent's, then goes
    /// too, and is neither solid nor able to move.
    #[field(default = true)]
    pub moves_entity: bool,
    /// The parts, or bodies, that are gone. `dismember` adds one.
    pub lost: Vec<String>,
    /// The part, or body, that is all there is of it.
    pub only: Option<String>,
    /// A character that it does not collide with. A part that is cut off has the whole here, as it starts inside that.
    pub passes_through: Option<Entity>,
    /// How its bodies stand, for saved games. What is in it may change with any version.
    #[field(read_only)]
    pub state: Value,
}

impl Component for Ragdoll {
    fn validate(&self) -> Result<()> {
        looks::check_path("source", &self.source)
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        world.complain(Some((entity, Self::KIND)), world.undeclared_in(entity, Self::KIND));
        world.ragdolls.touch(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.shelve_ragdoll(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, _before: &Self) {
        self.activate(world, entity);
    }

    fn read(&self, world: &World, entity: Entity, index: usize) -> Value {
        let is_held = Self::INFO.fields[index].read_only && self.state == Value::Nil;
        if is_held { world.ragdoll_state(entity) } else { self.field(index) }
    }
}
