//! The host's components. To add one, derive `Reflect`, implement [`Component`], and name it in the list below.

mod registry;

pub use animation::Variable;
pub use registry::{Component, Kind, Stored};
pub(crate) use registry::{Hooks, components};
pub(crate) use terrain::BuiltTerrain;
pub use terrain::TerrainLayer;
pub use visual::ModelPart;

components! {
    visual => [Model, Shape],
    lighting => [Camera, Sun, PointLight, Sky, SpotLight, Fog],
    physical => [RigidBody, Collider, CharacterController],
    terrain => [Terrain],
    baking => [BakedLight, ProbeVolume, ReflectionProbe],
    effects => [Particles, Trail, Flare, Decal],
    finishing => [PostProcess, ScreenEffect, Outline],
    animation => [Animator, Socket],
    joint => [Joint],
    ragdoll => [Ragdoll],
    cloth => [Cloth, Foliage, Wind],
    navigation => [NavMesh, NavObstacle, NavLink, NavAgent],
    audio => [AudioSource, AudioListener],
}
