//! The loaded forms of assets, the registry that loads them in the background, and the file watcher.

mod model;
mod registry;
mod shapes;
mod watcher;

pub use model::{Bounds, Material, Model, Primitive, Sampling, Texture, Vertex, Wrap};
pub use registry::{Assets, ModelId, ModelImporter};
pub use shapes::ShapeKind;
pub use watcher::{WatchMode, Watcher};
