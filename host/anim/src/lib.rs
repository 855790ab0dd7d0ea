//! Animation. A [`Player`] runs a graph in two steps: [`Player::advance`] yields root motion, events and a list of
//! tasks, and [`Player::pose`] later runs those, on any thread. All of it gives the same bits on every machine.

mod binding;
mod clip;
mod motion;
mod player;
mod pose;
mod rig;
mod skeleton;
mod tasks;

pub use binding::Binding;
pub use clip::Clip;
pub use motion::Motion;
pub use player::{AnimationEvent, AnimationState, Cue, Player, Ruling};
pub use pose::Joint;
pub use rig::Rig;
pub use skeleton::Skeleton;
pub use tasks::{Footing, Setting, Support};
