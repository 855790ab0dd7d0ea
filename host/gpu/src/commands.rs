//! Records one frame's commands.

use crate::{
    Buffer, Gpu, Image, Memory, Pipeline,
    bindless::PUSH_CONSTANT_BYTES,
    frames::{MAX_TIMESTAMPS, Slot},
    image,
};
use anyhow::{Result, ensure};
use ash::vk::{self, AccessFlags2 as Access, ImageLayout, PipelineStageFlags2 as Stage};
use bytemuck::Pod;
use std::{ops::Range, rc::Rc};

const STAGING_CHUNK_BYTES: u64 = 4 << 20;

/// An image to draw to, and whether it is first cleared to zero, which for depth is the far plane.
pub struct Attachment<'a> {
    pub image: &'a Image,
    pub clears: bool,
}

pub struct Commands<'a> {
    pub(crate) gpu: &'a Rc<Gpu>,
    pub(crate) slot: &'a mut Slot,
}

/// Records a Vulkan command.
macro_rules! record {
    ($commands:ident.$function:ident($($argument:expr),* $(,)?)) => {{
        // SAFETY: `Commands` exists only while its buffer is recording, and whatever a command names is destroyed only
        // after the GPU has run it. The ranges of copies are asserted. That commands come in a valid order and that
        // shaders stay in bounds is the renderer's part, which the tests hold it to under the validation layer.
        unsafe { $commands.gpu.device.$function($commands.slot.commands, $($argument),*) };
        $commands.slot.ends_in_barrier = false;
    }};
}

fn level(index: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).mip_level(index).layer_count(1)
}

fn region(offset: u64, [x, y]: [u32; 2], [width, height]: [u32; 2]) -> vk::BufferImageCopy {
    let (corner, extent) = (vk::Offset3D { x: x as i32, y: y as i32, z: 0 }, vk::Extent3D { width, height, depth: 1 });
    vk::BufferImageCopy::default()
        .buffer_offset(offset)
        .image_subresource(level(0))
        .image_offset(corner)
        .image_extent(extent)
}

impl Commands<'_> {
    pub fn gpu(&self) -> &Rc<Gpu> {
        self.gpu
    }

    /// Makes all that follows wait for all that came before.
    pub fn barrier(&mut self) {
        if self.slot.ends_in_barrier {
            return;
        }
        let barrier = vk::MemoryBarrier2::default()
            .src_stage_mask(Stage::ALL_COMMANDS)
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_stage_mask(Stage::ALL_COMMANDS | Stage::HOST)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE | Access::HOST_READ);
        record!(self.cmd_pipeline_barrier2(&vk::DependencyInfo::default().memory_barriers(&[barrier])));
        self.slot.ends_in_barrier = true;
    }

    pub(crate) fn change_layout(&mut self, image: vk::Image, is_depth: bool, from: ImageLayout, to: ImageLayout) {
        let barrier = vk::ImageMemoryBarrier2::default()
            .src_stage_mask(Stage::ALL_COMMANDS)
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_stage_mask(Stage::ALL_COMMANDS)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE);
        let barrier = barrier.image(image).old_layout(from).new_layout(to).subresource_range(image::whole(is_depth));
        record!(self.cmd_pipeline_barrier2(&vk::DependencyInfo::default().image_memory_barriers(&[barrier])));
    }

    /// Ends a pass: puts a barrier after it, and in a timed frame notes the time under its name.
    pub fn end_pass(&mut self, name: &'static str) {
        self.barrier();
        if self.slot.is_timed && self.slot.passes.len() + 1 < MAX_TIMESTAMPS as usize {
            self.slot.passes.push(name);
            self.write_timestamp();
        }
    }

    pub(crate) fn write_timestamp(&mut self) {
        record!(self.cmd_write_timestamp2(Stage::ALL_COMMANDS, self.slot.timestamps, self.slot.passes.len() as u32));
    }

    /// Copies bytes to memory that the GPU can read until this frame is done. Returns the buffer and the offset.
    fn stage(&mut self, bytes: &[u8]) -> Result<(&Buffer, u64)> {
        let slot = &mut *self.slot;
        if slot.staging.last().is_none_or(|chunk| slot.staged + bytes.len() as u64 > chunk.size()) {
            slot.staging.push(Buffer::new(self.gpu, STAGING_CHUNK_BYTES.max(bytes.len() as u64), Memory::Upload)?);
            slot.staged = 0;
        }
        let (chunk, offset) = (slot.staging.last_mut().expect("there is a chunk"), slot.staged);
        chunk.bytes_mut()[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        slot.staged = (offset + bytes.len() as u64).next_multiple_of(16);
        Ok((chunk, offset))
    }

    /// The address of a copy of `items` that lasts for this frame. Its first item can be read even if there is none.
    pub fn transient<T: Pod>(&mut self, items: &[T]) -> Result<u64> {
        let items = if items.is_empty() { &[T::zeroed()] } else { items };
        self.stage(bytemuck::cast_slice(items)).map(|(buffer, offset)| buffer.address() + offset)
    }

    /// Writes `items` into a buffer of such items, where they fill one stretch after another.
    pub fn scatter<T: Pod>(&mut self, target: &Buffer, items: &[T], stretches: &[Range<u32>]) -> Result<()> {
        assert!(stretches.iter().map(Range::len).sum::<usize>() == items.len());
        if items.is_empty() {
            return Ok(());
        }
        let (source, start) = self.stage(bytemuck::cast_slice(items)).map(|(buffer, offset)| (buffer.raw, offset))?;
        let copy =
            |[packed, dst_offset, size]: [u64; 3]| vk::BufferCopy { src_offset: start + packed, dst_offset, size };
        let regions: Vec<_> = byte_spans::<T>(stretches, target).map(copy).collect();
        record!(self.cmd_copy_buffer(source, target.raw, &regions));
        Ok(())
    }

    /// Fills `target` from its start with stretches of another buffer of such items.
    pub fn gather<T: Pod>(&mut self, source: &Buffer, stretches: &[Range<u32>], target: &Buffer) {
        let copy = |[dst_offset, src_offset, size]: [u64; 3]| {
            assert!(dst_offset + size <= target.size());
            vk::BufferCopy { src_offset, dst_offset, size }
        };
        let regions: Vec<_> = byte_spans::<T>(stretches, source).map(copy).collect();
        if !regions.is_empty() {
            record!(self.cmd_copy_buffer(source.raw, target.raw, &regions));
        }
    }

    /// Copies from the start of `source` to that of `target`, as much as both hold.
    pub fn copy_buffer(&mut self, source: &Buffer, target: &Buffer) {
        let regions = [vk::BufferCopy::default().size(source.size().min(target.size()))];
        record!(self.cmd_copy_buffer(source.raw, target.raw, &regions));
    }

    /// For an image of colours. Whatever follows waits for it.
    pub fn zero_image(&mut self, image: &Image) {
        let zero = vk::ClearColorValue::default();
        record!(self.cmd_clear_color_image(image.raw, ImageLayout::GENERAL, &zero, &[image::whole(false)]));
        self.barrier();
    }

    pub fn zero_buffer(&mut self, buffer: &Buffer) {
        record!(self.cmd_fill_buffer(buffer.raw, 0, vk::WHOLE_SIZE, 0));
    }

    /// Writes a rectangle of an image of four bytes a texel, and makes its smaller levels from the first.
    pub fn write_image(&mut self, image: &Image, corner: [u32; 2], size: [u32; 2], texels: &[u8]) -> Result<()> {
        assert!(texels.len() as u64 == 4 * u64::from(size[0]) * u64::from(size[1]));
        assert!((0..2).all(|axis| corner[axis] + size[axis] <= image.size()[axis]));
        let (source, offset) = self.stage(texels).map(|(buffer, offset)| (buffer.raw, offset))?;
        record!(self.cmd_copy_buffer_to_image(
            source,
            image.raw,
            ImageLayout::GENERAL,
            &[region(offset, corner, size)]
        ));
        let size_at = |level: u32| image.size().map(|side| (side >> level).max(1));
        for next in 1..image.levels {
            self.barrier();
            self.blit((image.raw, next - 1, size_at(next - 1)), (image.raw, next, size_at(next)));
        }
        Ok(())
    }

    /// Writes whole rows of one level, from `top` down. `bytes` must be just what they take in the image's format.
    pub fn write_rows(&mut self, image: &Image, index: u32, top: u32, rows: u32, bytes: &[u8]) -> Result<()> {
        let [width, height] = image.size().map(|side| (side >> index).max(1));
        assert!(index < image.levels && top + rows <= height);
        let (source, offset) = self.stage(bytes).map(|(buffer, offset)| (buffer.raw, offset))?;
        let regions = [region(offset, [0, top], [width, rows]).image_subresource(level(index))];
        record!(self.cmd_copy_buffer_to_image(source, image.raw, ImageLayout::GENERAL, &regions));
        Ok(())
    }

    /// Fills an image from the top left corner of one that is no smaller.
    pub fn copy_corner(&mut self, source: &Image, target: &Image) {
        assert!((0..2).all(|axis| target.size()[axis] <= source.size()[axis]));
        self.blit((source.raw, 0, target.size()), (target.raw, 0, target.size()));
    }

    /// Stretches one level of an image over one of another.
    pub(crate) fn blit(&mut self, from: (vk::Image, u32, [u32; 2]), to: (vk::Image, u32, [u32; 2])) {
        let corners = |[x, y]: [u32; 2]| [vk::Offset3D::default(), vk::Offset3D { x: x as i32, y: y as i32, z: 1 }];
        let blit = vk::ImageBlit::default().src_subresource(level(from.1)).src_offsets(corners(from.2));
        let blit = blit.dst_subresource(level(to.1)).dst_offsets(corners(to.2));
        let filter = if from.2 == to.2 { vk::Filter::NEAREST } else { vk::Filter::LINEAR };
        record!(self.cmd_blit_image(from.0, ImageLayout::GENERAL, to.0, ImageLayout::GENERAL, &[blit], filter));
    }

    /// A buffer that holds an image once this frame is done. `texel_bytes` must be those of its format.
    pub fn download(&mut self, image: &Image, texel_bytes: u64) -> Result<Buffer> {
        let bytes = image.size().map(u64::from).iter().product::<u64>() * texel_bytes;
        let buffer = Buffer::new(self.gpu, bytes, Memory::Download)?;
        record!(self.cmd_copy_image_to_buffer(
            image.raw,
            ImageLayout::GENERAL,
            buffer.raw,
            &[region(0, [0; 2], image.size())]
        ));
        self.barrier();
        Ok(buffer)
    }

    /// All pipelines have one layout, so this lasts for the frame.
    pub(crate) fn bind_images(&mut self) {
        let (layout, sets) = (self.gpu.bindless.pipeline_layout, [self.gpu.bindless.set]);
        for bind_point in [vk::PipelineBindPoint::GRAPHICS, vk::PipelineBindPoint::COMPUTE] {
            record!(self.cmd_bind_descriptor_sets(bind_point, layout, 0, &sets, &[]));
        }
    }

    pub fn bind(&mut self, pipeline: &Pipeline, constants: &impl Pod) {
        let (layout, constants) = (self.gpu.bindless.pipeline_layout, bytemuck::bytes_of(constants));
        assert!(constants.len() <= PUSH_CONSTANT_BYTES as usize);
        record!(self.cmd_bind_pipeline(pipeline.bind_point, pipeline.raw));
        record!(self.cmd_push_constants(layout, vk::ShaderStageFlags::ALL, 0, constants));
    }

    pub fn dispatch(&mut self, pipeline: &Pipeline, constants: &impl Pod, [x, y]: [u32; 2]) -> Result<()> {
        let [most_x, most_y, _] = self.gpu.adapter.properties.limits.max_compute_work_group_count;
        ensure!(
            x <= most_x && y <= most_y,
            "the scene is too large for this GPU: a pass needs {x} by {y} groups of threads, and it runs at most \
            {most_x} by {most_y}"
        );
        self.bind(pipeline, constants);
        record!(self.cmd_dispatch(x, y, 1));
        Ok(())
    }

    /// Runs `draw` with images of one size as its targets.
    pub fn render<R>(&mut self, targets: &[Attachment], draw: impl FnOnce(&mut Self) -> R) -> R {
        let describe = |target: &Attachment| {
            let load = if target.clears { vk::AttachmentLoadOp::CLEAR } else { vk::AttachmentLoadOp::LOAD };
            vk::RenderingAttachmentInfo::default()
                .image_view(target.image.view)
                .image_layout(ImageLayout::GENERAL)
                .load_op(load)
        };
        let colours: Vec<_> = targets.iter().filter(|target| !target.image.is_depth).map(describe).collect();
        let depth = targets.iter().find(|target| target.image.is_depth).map(describe);
        let [width, height] = targets[0].image.size();
        let info = vk::RenderingInfo::default().render_area(vk::Extent2D { width, height }.into()).layer_count(1);
        let info = depth.iter().fold(info.color_attachments(&colours), |info, depth| info.depth_attachment(depth));
        record!(self.cmd_begin_rendering(&info));
        self.set_viewport([0; 2], [width, height]);
        self.set_culling(vk::CullModeFlags::NONE);
        let result = draw(self);
        record!(self.cmd_end_rendering());
        result
    }

    /// Draws to just this part of the targets.
    pub fn set_viewport(&mut self, [x, y]: [u32; 2], [width, height]: [u32; 2]) {
        let viewport = vk::Viewport::default().x(x as f32).y(y as f32).width(width as f32).height(height as f32);
        record!(self.cmd_set_viewport(0, &[viewport.max_depth(1.0)]));
        self.set_scissor([x, y], [width, height]);
    }

    pub fn set_scissor(&mut self, [x, y]: [u32; 2], [width, height]: [u32; 2]) {
        let (offset, extent) = (vk::Offset2D { x: x as i32, y: y as i32 }, vk::Extent2D { width, height });
        record!(self.cmd_set_scissor(0, &[vk::Rect2D { offset, extent }]));
    }

    /// Front faces wind anticlockwise.
    pub fn set_culling(&mut self, faces: vk::CullModeFlags) {
        record!(self.cmd_set_cull_mode(faces));
    }

    pub fn bind_geometry(&mut self, vertices: &Buffer, indices: &Buffer) {
        record!(self.cmd_bind_vertex_buffers(0, &[vertices.raw], &[0]));
        record!(self.cmd_bind_index_buffer(indices.raw, 0, vk::IndexType::UINT32));
    }

    /// Draws as many of the commands at `draws` as the number at `count` says. Each is a buffer and an offset.
    pub fn draw_indirect(&mut self, draws: (&Buffer, u64), count: (&Buffer, u64), max_count: u32) {
        let stride = size_of::<vk::DrawIndexedIndirectCommand>() as u32;
        record!(self.cmd_draw_indexed_indirect_count(draws.0.raw, draws.1, count.0.raw, count.1, max_count, stride));
    }

    /// Draws one instance from the geometry that is bound.
    pub fn draw(&mut self, indices: Range<u32>, first_vertex: u32, instance: u32) {
        record!(self.cmd_draw_indexed(indices.len() as u32, 1, indices.start, first_vertex as i32, instance));
    }

    /// Draws triangles whose corners the vertex shader makes from their numbers, by one indirect command.
    pub fn draw_unindexed(&mut self, vertices: u32) -> Result<()> {
        let (buffer, offset) =
            self.stage(bytemuck::bytes_of(&[vertices, 1, 0, 0])).map(|(buffer, offset)| (buffer.raw, offset))?;
        // Without a count of its own, lavapipe 26.2 takes that of the last draw that had one, which is often 0. The 1
        // of the instances serves.
        record!(self.cmd_draw_indirect_count(buffer, offset, buffer, offset + 4, 1, 16));
        Ok(())
    }

    /// Draws triangles that the CPU has just made.
    pub fn draw_transient<V: Pod>(&mut self, vertices: &[V], indices: &[u32]) -> Result<()> {
        let (buffer, offset) =
            self.stage(bytemuck::cast_slice(vertices)).map(|(buffer, offset)| (buffer.raw, offset))?;
        record!(self.cmd_bind_vertex_buffers(0, &[buffer], &[offset]));
        let (buffer, offset) =
            self.stage(bytemuck::cast_slice(indices)).map(|(buffer, offset)| (buffer.raw, offset))?;
        record!(self.cmd_bind_index_buffer(buffer, offset, vk::IndexType::UINT32));
        record!(self.cmd_draw_indexed(indices.len() as u32, 1, 0, 0, 0));
        Ok(())
    }
}

/// For each stretch of a buffer that is not empty: its offset if they lay back to back, its own offset, and its size.
fn byte_spans<T>(stretches: &[Range<u32>], buffer: &Buffer) -> impl Iterator<Item = [u64; 3]> {
    stretches.iter().filter(|it| !it.is_empty()).scan(0, |packed, stretch| {
        let [offset, size] = [stretch.start as usize, stretch.len()].map(|count| (count * size_of::<T>()) as u64);
        assert!(offset + size <= buffer.size());
        Some([std::mem::replace(packed, *packed + size), offset, size])
    })
}
