//! What `.animgraph` and `.animset` files say.

use glam::Vec3;
use moonseed_base::{Reflect, Type, Value};
use std::collections::BTreeMap;

/// For the reference. Nodes hold one another as plain values, so nothing else leads to them.
pub const DESCRIPTIONS: [Type; 10] = [
    AnimGraphDescription::TYPE,
    AnimClipNode::TYPE,
    AnimBlendNode::TYPE,
    AnimModifier::TYPE,
    AnimAdditiveNode::TYPE,
    AnimLookAtNode::TYPE,
    AnimTwoBoneNode::TYPE,
    AnimFootNode::TYPE,
    AnimWarpNode::TYPE,
    AnimSet::TYPE,
];

/// What an `.animgraph` file holds.
#[derive(Reflect, Clone, Debug)]
pub struct AnimGraphDescription {
    /// What scripts steer it by, each with its first value: a number, a boolean or a vector.
    pub variables: BTreeMap<String, Value>,
    /// Each gives joints a weight from 0 to 1, which also holds for the joints below them. All others have 0.
    pub masks: BTreeMap<String, BTreeMap<String, f32>>,
    /// From the bottom up.
    pub layers: Vec<AnimLayer>,
    /// Nodes with no `input`, which work in turn on what the layers have made.
    pub finish: Vec<Value>,
    /// Likewise after those, but only on what is drawn, and only near the camera.
    pub cosmetic: Vec<Value>,
    /// Where the model faces, in its own space.
    #[field(default = Vec3::NEG_Z)]
    pub forward: Vec3,
}

/// A state machine, whose pose is laid over the layers below.
#[derive(Reflect, Clone, Debug)]
pub struct AnimLayer {
    /// What scripts call it.
    pub name: String,
    /// The state that it starts in. A layer with one state needs none.
    pub initial: Option<String>,
    /// By their names.
    pub states: BTreeMap<String, AnimState>,
    /// Transitions from every state, which are tried after the state's own.
    pub global: Vec<AnimTransition>,
    /// From 0 to 1, or a variable.
    #[field(default = Value::Number(1.0))]
    pub weight: Value,
    /// Adds how each state's pose differs from its `reference`, in place of covering the layers below.
    pub additive: bool,
}

/// One state of a layer.
#[derive(Reflect, Clone, Debug)]
pub struct AnimState {
    /// A node, or the name of a clip. With none, the layers below show through.
    pub node: Value,
    /// Keeps it to some joints. A state with a mask has no root motion.
    pub mask: Option<String>,
    /// In an additive layer, the clip whose first frame is taken away. Left out, it is the state's first clip.
    pub reference: Option<String>,
    /// In the order in which they are tried.
    pub transitions: Vec<AnimTransition>,
}

/// A way to another state. It is open while all its conditions hold.
#[derive(Reflect, Clone, Debug)]
pub struct AnimTransition {
    /// What a script requests it by. One with no name is taken as soon as it is open.
    pub name: Option<String>,
    /// The state.
    pub to: String,
    /// How long the two poses blend.
    #[field(default = 0.2, min = 0.0, max = 3600.0, unit = "s")]
    pub duration: f32,
    /// For each variable, the value that it must have, or `{ above = a, below = b }` with either or both.
    pub when: BTreeMap<String, Value>,
    /// The state's clip must have ended, or have looped once.
    pub at_end: bool,
    /// The state must have lasted this long.
    #[field(min = 0.0, unit = "s")]
    pub after: f32,
    /// The state's clip must have played this share of its length.
    #[field(min = 0.0)]
    pub after_phase: f32,
    /// An event of this name must be under way in the layer.
    pub during: Option<String>,
    /// The new state starts in step with the old one, and they keep in step while they blend.
    pub synced: bool,
}

/// A node of the type `clip`, which is the default, or `slot`.
#[derive(Reflect, Clone, Debug)]
pub struct AnimClipNode {
    /// For a `clip`: a name in the set, a clip of the model, a `.clip.ron` file, or another model's as in `assets/a.glb#Run`.
    pub clip: Option<String>,
    /// For a `slot`: the name by which a script fills it. While it is empty, the layers below show through.
    pub slot: Option<String>,
    /// False holds the last frame.
    #[field(default = true)]
    pub r#loop: bool,
    /// A factor, or a variable. Below 0 it plays backwards.
    #[field(default = Value::Number(1.0))]
    pub speed: Value,
    /// The seconds into it at which it starts, or a variable.
    #[field(default = Value::Number(0.0))]
    pub start: Value,
    /// In a blend, false has it keep its own time.
    #[field(default = true)]
    pub synced: bool,
}

/// A node of the type `blend_1d` or `blend_2d`. It plays the points nearest to a value, in step with one another.
#[derive(Reflect, Clone, Debug)]
pub struct AnimBlendNode {
    /// The variable or number that picks among the points. For `blend_2d`, a list of two.
    pub by: Value,
    /// Nodes, each with one more field, `at`: its number, or its list of two.
    pub points: Vec<Value>,
    /// About how long it takes to follow a change of `by`.
    #[field(min = 0.0, unit = "s")]
    pub smoothing: f32,
    /// As for a clip. It holds for all its synced points.
    #[field(default = true)]
    pub r#loop: bool,
    /// As for a clip.
    #[field(default = Value::Number(1.0))]
    pub speed: Value,
    /// As for a clip.
    #[field(default = Value::Number(0.0))]
    pub start: Value,
    /// As for a clip.
    #[field(default = true)]
    pub synced: bool,
}

/// What every node has that changes another's pose: all but clips, slots and blends.
#[derive(Reflect, Clone, Debug)]
pub struct AnimModifier {
    /// That other node.
    pub input: Value,
    /// How much of the change is made: from 0 to 1, or a variable.
    #[field(default = Value::Number(1.0))]
    pub weight: Value,
    /// It works only during events of this name.
    pub event: Option<String>,
    /// How long it takes at least to come on or go off.
    #[field(default = 0.1, min = 0.0, unit = "s")]
    pub fade: f32,
}

/// A node of the type `additive`: an `AnimModifier` that adds how one pose differs from another.
#[derive(Reflect, Clone, Debug)]
pub struct AnimAdditiveNode {
    /// The node that is added.
    pub add: Value,
    /// The clip whose first frame is taken away from it. Left out, it is the first clip in `add`.
    pub reference: Option<String>,
    /// Keeps it to some joints.
    pub mask: Option<String>,
}

/// A node of the type `look_at`: an `AnimModifier` that turns a joint towards a point.
#[derive(Reflect, Clone, Debug)]
pub struct AnimLookAtNode {
    /// The joints that share the turn, each below the one before. The last one looks.
    pub joints: Vec<String>,
    /// The variable that has the point, in world space.
    pub target: String,
    /// The most that it turns. A point right behind it is not looked at.
    #[field(default = 1.2, min = 0.0, max = 3.0, unit = "rad")]
    pub max_angle: f32,
    /// About how long it takes to follow the point.
    #[field(min = 0.0, unit = "s")]
    pub smoothing: f32,
}

/// A node of the type `two_bone_ik`: an `AnimModifier` that has a limb reach for a point.
#[derive(Reflect, Clone, Debug)]
pub struct AnimTwoBoneNode {
    /// Three, such as the upper arm, the forearm and the hand.
    pub joints: Vec<String>,
    /// The variable that has the point, in world space.
    pub target: String,
    /// A variable with a point that the middle joint bends towards. Left out, it bends as it is animated.
    pub pole: Option<String>,
}

/// A node of the type `foot_ik`: an `AnimModifier` that stands feet on the colliders below them.
#[derive(Reflect, Clone, Debug)]
pub struct AnimFootNode {
    /// The joint that is lowered so that all feet reach.
    pub hips: String,
    /// At most eight.
    pub feet: Vec<AnimFoot>,
    /// How far above and below the entity it looks for ground.
    #[field(default = 0.5, above = 0.0, unit = "m")]
    pub reach: f32,
    /// About how long the hips take to follow.
    #[field(default = 0.08, min = 0.0, unit = "s")]
    pub smoothing: f32,
    /// How far from its animated place a foot is held during its event, so that it does not slide.
    #[field(default = 0.3, min = 0.0, unit = "m")]
    pub hold: f32,
}

/// One foot of a `foot_ik` node.
#[derive(Reflect, Clone, Debug)]
pub struct AnimFoot {
    /// The thigh, the shin and the foot.
    pub joints: Vec<String>,
    /// A joint near its front, which keeps that out of the next stair.
    pub toe: Option<String>,
    /// The event during which it is on the ground. Left out, it always is, and is not held.
    pub event: Option<String>,
}

/// A node of the type `motion_warp`: an `AnimModifier` that bends root motion, so that its `event` ends at a goal.
#[derive(Reflect, Clone, Debug)]
pub struct AnimWarpNode {
    /// The variable that has the point to end at, in world space.
    pub position: Option<String>,
    /// The variable that has the direction to end up facing in.
    pub direction: Option<String>,
    /// Or the one that has a point to end up facing.
    pub towards: Option<String>,
    /// A locator of the clip, which then meets the position and the direction in the character's place.
    pub locator: Option<String>,
    /// Whether it also goes up or down to the position.
    pub vertical: bool,
    /// The most that it adds to the clip's own way.
    #[field(default = 100.0, min = 0.0, unit = "m")]
    pub limit: f32,
}

/// What an `.animset` file holds: what a graph's names mean for one character.
#[derive(Reflect, Clone, Debug)]
pub struct AnimSet {
    /// The model whose clips are meant by plain names. Left out, it is the entity's own.
    pub source: Option<String>,
    /// For each name, a clip of that model, a `.clip.ron` file, or another model's as in `assets/a.glb#Run`.
    pub clips: BTreeMap<String, String>,
    /// For each name, a joint of the entity's model.
    pub joints: BTreeMap<String, String>,
}
