//! Assets as the renderer, physics and scripts take them. Each is immutable, and shared by an `Arc`.

mod arrangement;
mod clip;
mod geometry;
mod material;
mod material_description;
mod media;
mod model;
mod pod;
mod shapes;
mod texture;

pub use arrangement::{Arrangement, PartChange, Placed, Restyle};
pub use clip::{Animation, Channel, ChannelTarget, Clip, ClipEvent, Interpolation, RootMotion, SyncMarker};
pub use geometry::{Bounds, Geometry, Influence, Lod, MorphDelta, MorphTarget, Vertex};
pub use material::{AlphaMode, Image, Map, MapSlot, Material, Sampling, Wrap};
pub use material_description::MaterialDescription;
pub use media::{Font, Sound, SoundData};
pub use model::{ColliderHint, Lens, Light, LightKind, Mesh, Model, Node, Origin, Piece, Primitive, Purpose, Skin};
pub(crate) use pod::bulk;
pub use shapes::ShapeKind;
pub(crate) use shapes::{placeholder_material, placeholder_model, placeholder_texture};
pub use texture::{Encoding, Texture, Usage};
