//! Draws a scene. The CPU uploads what changed; the GPU decides what is visible and makes the draws itself.

mod array;
mod bake;
mod batches;
mod camera;
mod frame;
mod gather;
mod glsl;
mod gpu_scene;
mod layout;
mod passes;
mod pipelines;
mod pool;
mod posing;
mod quality;
mod readback;
mod renderer;
mod residency;
mod targets;
mod views;

pub use bake::{BakeOrder, GridOrder};
pub use frame::{FrameOrder, FrameStats};
pub use passes::overlay::Overlay;
pub use pipelines::{ShaderSources, check_custom_shaders};
pub use renderer::Renderer;
