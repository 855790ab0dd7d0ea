//! Navigation. rerecast bakes the tiles of a mesh and dodgy keeps agents apart. The search is our own: the crates that have one
//! iterate over hash maps and cannot be copied, and so would break replays and snapshots.

mod avoidance;
mod bake;
mod cache;
mod corridor;
mod mesh;
mod outlines;
mod regions;
mod search;
mod settings;
mod tile;

pub use avoidance::{Walker, avoid};
pub use bake::Solid;
pub use corridor::{Corridor, Waypoint};
pub use mesh::{Jump, Mesh, Spot};
pub use settings::{Crossing, NavAgent, NavLink, NavMesh, NavObstacle, NavStatus};

/// The least and the most corner of a box.
pub type Extent = [glam::Vec3; 2];
