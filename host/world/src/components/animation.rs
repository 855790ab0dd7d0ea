//! The components that pose a model, and that hang an entity on one of its joints.

use super::Component;
use crate::{World, looks};
use glam::{Quat, Vec3};
use moonseed_base::{Entity, Record, Reflect, Result, Type, Value};
use std::collections::BTreeMap;

/// The value of a graph's variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variable {
    Number(f32),
    Flag(bool),
    Vector(Vec3),
}

impl Reflect for Variable {
    const TYPE: Type = Type::Any;

    fn to_value(&self) -> Value {
        match self {
            Self::Number(number) => number.to_value(),
            Self::Flag(flag) => flag.to_value(),
            Self::Vector(vector) => vector.to_value(),
        }
    }

    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Number(_) => f32::from_value(value).map(Self::Number),
            Value::Bool(flag) => Ok(Self::Flag(*flag)),
            Value::Vector(_) | Value::List(_) => Vec3::from_value(value).map(Self::Vector),
            other => Err(other.mismatch("a number, a boolean or a vector")),
        }
    }
}

/// Poses the entity's `Model`. From the bottom up it plays `clip`, the graph's layers, and what `play` has started.
#[derive(Reflect, Clone, Debug)]
pub struct Animator {
    /// A clip to loop: a name in the set, a clip of the model, a `.clip.ron` file, or another model's as in
    /// `assets/a.glb#Run`. A change blends over `fade`.
    pub clip: String,
    /// The path of an `.animgraph` file.
    #[field(asset = "anim_graph")]
    pub graph: String,
    /// The path of an `.animset` file.
    #[field(asset = "anim_set")]
    pub animset: String,
    /// Values in place of the graph's own. Reading gives a copy; `set` changes one.
    pub variables: BTreeMap<String, Variable>,
    /// The clips in the graph's slots. Reading gives a copy; `fill` changes one.
    pub slots: BTreeMap<String, String>,
    /// Weights of morph targets, in place of animated ones. Reading gives a copy; `set_morph` changes one.
    pub morphs: BTreeMap<String, f32>,
    /// Multiplies its time. At 0 it stands still.
    #[field(default = 1.0, min = 0.0, max = 1000.0)]
    pub speed: f32,
    /// How long `clip`, `play` and `stop` blend.
    #[field(default = 0.2, min = 0.0, max = 3600.0, unit = "s")]
    pub fade: f32,
    /// Whether root motion moves the entity, through its own or its parent's `CharacterController` if there is one.
    #[field(default = true)]
    pub applies_root_motion: bool,
    /// Farther than this from the camera, the graph's `cosmetic` nodes are left out.
    #[field(default = 30.0, min = 0.0, unit = "m")]
    pub detail_distance: f32,
    /// Where it has got to, for saved games. What is in it may change with any version.
    #[field(read_only)]
    pub playback: Value,
}

impl Component for Animator {
    fn validate(&self) -> Result<()> {
        looks::check_path("graph", &self.graph).and(looks::check_path("animset", &self.animset))
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        world.animation.touch(entity);
    }

    fn changed(&self, world: &mut World, entity: Entity, _before: &Self) {
        world.animation.touch(entity);
    }

    fn read(&self, world: &World, entity: Entity, index: usize) -> Value {
        let saved =
            (Self::INFO.fields[index].read_only && self.playback == Value::Nil).then(|| world.animation.save(entity));
        saved.flatten().unwrap_or_else(|| self.field(index))
    }

    fn restored(&self, world: &mut World, entity: Entity) {
        world.stop_animating(entity);
        world.animation.touch(entity);
    }

    fn removed(world: &mut World, entity: Entity) {
        world.stop_animating(entity);
    }
}

/// Puts the entity at a joint of its parent, which needs an `Animator`. It sets the entity's position and rotation in every
/// tick, and leaves its scale.
#[derive(Reflect, Clone, Debug)]
pub struct Socket {
    /// Its name, in the model or in the set.
    pub joint: String,
    /// Along the joint's axes.
    #[field(unit = "m")]
    pub offset: Vec3,
    /// From the joint's axes.
    pub rotation: Quat,
}

impl Socket {
    pub(crate) const NEEDS_ANIMATOR: &str = "its parent has no Animator; give it one, even with no fields";
}

impl Component for Socket {
    fn activate(&self, world: &mut World, entity: Entity) {
        world.animation.add_socket(entity);
    }

    fn deactivate(world: &mut World, entity: Entity) {
        world.animation.remove_socket(entity);
    }
}
