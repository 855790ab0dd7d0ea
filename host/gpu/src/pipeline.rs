//! Compute and graphics pipelines.

use crate::{Gpu, PipelineCache, failure::explain};
use anyhow::Result;
use ash::vk::{self, DynamicState, ShaderStageFlags};
use std::rc::Rc;

/// What a graphics pipeline fixes. The viewport, the scissor and which faces are culled are set while recording.
#[derive(Clone, Copy, Default)]
pub struct GraphicsState<'a> {
    pub vertex_size: usize,
    /// The format and offset of each vertex input, by location.
    pub attributes: &'a [(vk::Format, usize)],
    pub colour_formats: &'a [vk::Format],
    /// Greater depths are nearer.
    pub depth_format: Option<vk::Format>,
    /// Flattens what lies before the near plane onto it, so that it still casts a shadow.
    pub clamps_depth: bool,
    /// Blends colours that have been multiplied by their alpha.
    pub blends: bool,
}

pub struct Pipeline {
    gpu: Rc<Gpu>,
    pub(crate) raw: vk::Pipeline,
    pub(crate) bind_point: vk::PipelineBindPoint,
}

struct Module<'a>(&'a Gpu, vk::ShaderModule, ShaderStageFlags);

impl<'a> Module<'a> {
    fn new(gpu: &'a Gpu, stage: ShaderStageFlags, code: &[u32]) -> Result<Self> {
        // SAFETY: the device is live, and the code is what the compiler made.
        Ok(Self(
            gpu,
            unsafe { gpu.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(code), None) }?,
            stage,
        ))
    }

    fn stage(&self) -> vk::PipelineShaderStageCreateInfo<'static> {
        vk::PipelineShaderStageCreateInfo::default().module(self.1).stage(self.2).name(c"main")
    }
}

impl Drop for Module<'_> {
    fn drop(&mut self) {
        // SAFETY: a pipeline does not need its modules once it is made.
        unsafe { self.0.device.destroy_shader_module(self.1, None) };
    }
}

impl Pipeline {
    pub fn compute(cache: &PipelineCache, code: &[u32]) -> Result<Self> {
        let gpu = &cache.gpu;
        let module = Module::new(gpu, ShaderStageFlags::COMPUTE, code)?;
        let info = vk::ComputePipelineCreateInfo::default().stage(module.stage()).layout(gpu.bindless.pipeline_layout);
        // SAFETY: the module and the layout are live.
        let made = unsafe { gpu.device.create_compute_pipelines(cache.raw, &[info], None) };
        Ok(Self {
            gpu: gpu.clone(),
            raw: made.map_err(|(_, error)| explain(error))?[0],
            bind_point: vk::PipelineBindPoint::COMPUTE,
        })
    }

    pub fn graphics(
        cache: &PipelineCache,
        vertex: &[u32],
        fragment: Option<&[u32]>,
        state: &GraphicsState,
    ) -> Result<Self> {
        let gpu = &cache.gpu;
        let vertex = Module::new(gpu, ShaderStageFlags::VERTEX, vertex)?;
        let fragment = fragment.map(|code| Module::new(gpu, ShaderStageFlags::FRAGMENT, code)).transpose()?;
        let stages: Vec<_> = [&vertex].into_iter().chain(&fragment).map(Module::stage).collect();

        let bindings = [vk::VertexInputBindingDescription::default().stride(state.vertex_size as u32)];
        let attribute = |(location, &(format, offset)): (u32, &(vk::Format, usize))| {
            vk::VertexInputAttributeDescription { location, binding: 0, format, offset: offset as u32 }
        };
        let attributes: Vec<_> = (0..).zip(state.attributes).map(attribute).collect();
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings[..attributes.len().min(1)])
            .vertex_attribute_descriptions(&attributes);
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster =
            vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0).depth_clamp_enable(state.clamps_depth);
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(state.depth_format.is_some())
            .depth_write_enable(state.depth_format.is_some())
            .depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        let blend = vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)
            .blend_enable(state.blends)
            .src_color_blend_factor(vk::BlendFactor::ONE)
            .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .dst_alpha_blend_factor(vk::BlendFactor::ONE);
        let blends = vec![blend; state.colour_formats.len()];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let dynamic = [DynamicState::VIEWPORT, DynamicState::SCISSOR, DynamicState::CULL_MODE];
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&dynamic);
        let mut targets = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(state.colour_formats)
            .depth_attachment_format(state.depth_format.unwrap_or_default());
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(gpu.bindless.pipeline_layout)
            .push_next(&mut targets);
        // SAFETY: the modules and the layout are live, and all that the description points to outlives the call.
        let made = unsafe { gpu.device.create_graphics_pipelines(cache.raw, &[info], None) };
        Ok(Self {
            gpu: gpu.clone(),
            raw: made.map_err(|(_, error)| explain(error))?[0],
            bind_point: vk::PipelineBindPoint::GRAPHICS,
        })
    }
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        let raw = self.raw;
        // SAFETY: the GPU is done with it by then.
        self.gpu.destroy_later(move |gpu| unsafe { gpu.device.destroy_pipeline(raw, None) });
    }
}
