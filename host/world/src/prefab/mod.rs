//! Prefabs: their files, what those resolve to, and their instances in a world. `docs/prefabs.md` has the rules.
//!
//! A file is a stack of patches on other files. Resolving flattens that into a [`Blueprint`], which shares all that no
//! override has touched, so a level of many instances costs little to resolve again when a base changes.

mod animators;
mod blueprint;
mod declared;
mod edit;
mod entries;
mod fields;
mod follow;
mod instances;
mod layer;
mod library;
mod loading;
mod names;
mod parts;
mod resolve;
mod saving;
mod writing;

pub use blueprint::Blueprint;
pub use follow::{BehaviourChange, Followed};
pub use instances::Placed;
pub(crate) use instances::{Instance, Membership};
pub use library::{Library, Replaced};
pub use resolve::{FORMAT, structure_problems};

/// The id of the one entity of a prefab that has no parent.
const ROOT: &str = "root";
