//! The host's components. To add one, derive `Reflect`, implement [`Component`], and name it in the list below.

mod registry;

pub use registry::{Component, Kind, Stored};
pub(crate) use registry::{Hooks, components};
pub use visual::ModelPart;

components! {
    visual => [Model, Shape],
    lighting => [Camera, Sun, PointLight, Sky],
    physical => [RigidBody, Collider, CharacterController],
}
