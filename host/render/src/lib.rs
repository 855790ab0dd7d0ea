//! Draws a scene. The CPU uploads what changed; the GPU decides what is visible and makes the draws itself.

mod array;
mod batches;
mod cascades;
mod frame;
mod gpu_scene;
mod layout;
mod passes;
mod pool;
mod residency;
mod targets;
mod texture_upload;

pub use frame::{FrameStats, Renderer};
pub use passes::overlay::Overlay;
