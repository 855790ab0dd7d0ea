//! Assets as the renderer, physics and scripts take them. Each is immutable, and shared by an `Arc`.

mod arrangement;
mod clip;
mod curve;
mod geometry;
pub mod graph;
mod material;
mod material_description;
mod media;
mod model;
mod palette;
mod parameters;
mod particles;
mod pod;
mod probes;
mod ragdoll;
mod shapes;
mod sound_reader;
mod terrain;
mod texture;

pub use arrangement::{Arrangement, PartChange, Placed, Restyle};
pub use clip::{Animation, Channel, ChannelTarget, Clip, ClipEvent, Interpolation, Locator, RootMotion, SyncMarker};
pub use curve::{Curve, Spread};
pub use geometry::{Bounds, Geometry, Influence, Lod, MorphDelta, MorphTarget, Vertex};
pub use material::{AlphaMode, Image, Map, MapSlot, Material, Sampling, Wrap};
pub use material_description::MaterialDescription;
pub use media::{Font, Sound, SoundData};
pub use model::{ColliderHint, Lens, Light, LightKind, Mesh, Model, Node, Origin, Piece, Primitive, Purpose, Skin};
pub use palette::{Palette, Posture, Rigging};
pub use parameters::{Argument, MAX_PARAMETERS, Parameter, Parameters, camera_target};
pub use particles::{
    Emitter, EmitterDescription, EmitterShape, Facing, MAX_LIFETIME, ParticleEffect, ParticlesDescription,
};
pub(crate) use pod::bulk;
pub use probes::{ProbeBox, ProbeGrid, Probes, Reflection};
pub use ragdoll::{
    LimbLink, LimbMode, LimbShape, RAGDOLL_FORMAT, RagdollBody, RagdollDescription, RagdollFile, RagdollProfile,
};
pub use shapes::ShapeKind;
pub(crate) use shapes::{placeholder_material, placeholder_model, placeholder_texture};
pub use sound_reader::SoundReader;
pub use terrain::HeightField;
pub use texture::{Encoding, Texture, Usage};
