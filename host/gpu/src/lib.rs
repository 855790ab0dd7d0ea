//! A thin layer over Vulkan 1.3: the device, its memory, pipelines and command recording.
//!
//! Four rules keep it small and its calls sound. Every object holds the [`Gpu`] that made it. Dropping one only queues
//! it, and it is destroyed once the GPU has finished all that was recorded before. Images stay in the general layout.
//! Every pipeline shares one layout: a bindless set, and push constants that hold buffers' addresses.
#![allow(unsafe_code)]

mod adapter;
mod bindless;
mod buffer;
mod commands;
mod device;
mod failure;
mod frames;
mod image;
mod instance;
mod needs;
mod pipeline;
mod pipeline_cache;
mod seal;
mod shader;
mod spirv;
mod swapchain;

pub use bindless::{SHADOW_SAMPLER, sampler_index};
pub use buffer::{Buffer, Memory};
pub use commands::{Attachment, Commands};
pub use device::{Gpu, GpuKind, GpuOptions};
pub use frames::Frames;
pub use image::Image;
pub use pipeline::{GraphicsState, Pipeline};
pub use pipeline_cache::PipelineCache;
pub use shader::ShaderCompiler;
pub use swapchain::{Surface, Swapchain};
