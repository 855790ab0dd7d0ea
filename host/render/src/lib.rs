//! Draws a scene. The CPU uploads what changed; the GPU decides what is visible and makes the draws itself.

mod array;
mod cascades;
mod frame;
mod geometry;
mod gpu_scene;
mod layout;
mod passes;
mod targets;

pub use frame::{FrameStats, Renderer};
pub use passes::overlay::Overlay;
