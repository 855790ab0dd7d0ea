//! Draws egui over the finished picture.

use super::Context;
use crate::{
    layout::{self, OverlayPass},
    targets::{PICTURE_FORMAT, Targets},
};
use anyhow::Result;
use ash::vk::{Format, ImageUsageFlags};
use bytemuck::{Pod, Zeroable};
use egui::{ClippedPrimitive, ImageData, TextureId, TexturesDelta, epaint::Primitive};
use glam::{UVec2, Vec2};
use moonseed_gpu::{Attachment, Commands, Gpu, GraphicsState, Image, Pipeline, ShaderCompiler};
use moonseed_scene::RenderTarget;
use std::{collections::HashMap, mem::offset_of, rc::Rc};

/// What egui made for one frame.
#[derive(Default)]
pub struct Overlay {
    pub primitives: Vec<ClippedPrimitive>,
    /// Drawing takes these out.
    pub textures: TexturesDelta,
    pub pixels_per_point: f32,
    /// The pixels that panels leave to the scene, from the top left corner. By default it gets all.
    pub room: Option<[u32; 2]>,
    /// Of the lines of debugging, in points.
    pub line_width: f32,
}

impl Drop for Overlay {
    fn drop(&mut self) {
        // A frame that failed has not taken them, and egui asserts that someone did.
        self.textures.clear();
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    position: [f32; 2],
    uv: [f32; 2],
    colour: [u8; 4],
}

#[derive(Default)]
pub(crate) struct Textures {
    images: HashMap<TextureId, Image>,
    /// Freed by the last frame, which still drew with them.
    leaving: Vec<TextureId>,
    /// For while a panel shows the picture, since that cannot be read while it is drawn to.
    picture: Option<Image>,
}

impl Textures {
    pub fn update(&mut self, commands: &mut Commands, overlay: &mut Overlay) -> Result<()> {
        for id in std::mem::replace(&mut self.leaving, overlay.textures.free.drain().collect()) {
            self.images.remove(&id);
        }
        for (id, changes) in overlay.textures.set.drain() {
            for change in changes {
                let ImageData::Color(picture) = &change.image;
                let size = picture.size.map(|side| side as u32);
                if change.pos.is_none() {
                    // egui blends in the screen's own encoding, so its texels are not decoded.
                    self.images.insert(
                        id,
                        Image::new(commands, size, Format::R8G8B8A8_UNORM, ImageUsageFlags::TRANSFER_DST, 1)?,
                    );
                }
                let Some(image) = self.images.get(&id) else { continue };
                let texels: Vec<u8> = picture.pixels.iter().flat_map(|texel| texel.to_array()).collect();
                commands.write_image(image, change.pos.unwrap_or_default().map(|at| at as u32), size, &texels)?;
                commands.barrier();
            }
        }
        Ok(())
    }

    fn copy_picture_if_shown(&mut self, commands: &mut Commands, overlay: &Overlay, targets: &Targets) -> Result<()> {
        let id = TextureId::User(RenderTarget::Picture as u64);
        let kept = self.picture.take().filter(|copy| copy.size() == targets.light.size());
        if overlay.primitives.iter().any(|it| matches!(&it.primitive, Primitive::Mesh(mesh) if mesh.texture_id == id)) {
            let make = || Image::new(commands, targets.light.size(), PICTURE_FORMAT, ImageUsageFlags::TRANSFER_DST, 1);
            let copy = self.picture.insert(kept.map_or_else(make, Ok)?);
            commands.copy_corner(&targets.picture, copy);
            commands.barrier();
        }
        Ok(())
    }

    /// An image's index among the textures, and how it is to be shown.
    fn find(&self, id: TextureId, frame: &layout::Frame, light: &Image) -> Option<(u32, u32)> {
        let TextureId::User(number) = id else {
            return Some((self.images.get(&id)?.texture_index(), layout::AS_INTERFACE));
        };
        match RenderTarget::from_number(number)? {
            RenderTarget::Picture => Some((self.picture.as_ref()?.texture_index(), layout::AS_PICTURE)),
            RenderTarget::Albedo => Some((frame.albedo, layout::AS_LINEAR_COLOUR)),
            RenderTarget::Normals => Some((frame.surface, layout::AS_NORMALS)),
            RenderTarget::Emission => Some((frame.emission, layout::AS_LINEAR_COLOUR)),
            RenderTarget::Depth => Some((frame.depth, layout::AS_DEPTH)),
            RenderTarget::Light => Some((light.texture_index(), layout::AS_LINEAR_COLOUR)),
            RenderTarget::SunShadow => {
                (frame.cascade_count > 0).then_some((frame.shadow_maps[0], layout::AS_SHADOW_MAP))
            }
        }
    }
}

pub(super) fn pipeline(gpu: &Rc<Gpu>, shaders: &ShaderCompiler) -> Result<Pipeline> {
    let state = GraphicsState {
        vertex_size: size_of::<Vertex>(),
        attributes: &[
            (Format::R32G32_SFLOAT, offset_of!(Vertex, position)),
            (Format::R32G32_SFLOAT, offset_of!(Vertex, uv)),
            (Format::R8G8B8A8_UNORM, offset_of!(Vertex, colour)),
        ],
        colour_formats: &[PICTURE_FORMAT],
        blends: true,
        ..GraphicsState::default()
    };
    Pipeline::graphics(
        gpu,
        &shaders.compile("overlay.vert", &[])?,
        Some(&shaders.compile("overlay.frag", &[])?),
        &state,
    )
}

pub(crate) fn run(
    commands: &mut Commands,
    context: &Context,
    overlay: &Overlay,
    textures: &mut Textures,
) -> Result<()> {
    textures.copy_picture_if_shown(commands, overlay, context.targets)?;
    if overlay.primitives.is_empty() {
        return Ok(());
    }
    let size = UVec2::from(context.targets.picture.size()).as_vec2();
    let to_pixels = |point: egui::Pos2| {
        (Vec2::new(point.x, point.y) * overlay.pixels_per_point).round().clamp(Vec2::ZERO, size).as_uvec2()
    };
    let draw = |commands: &mut Commands, clipped: &ClippedPrimitive| {
        let Primitive::Mesh(mesh) = &clipped.primitive else { return Ok(()) };
        let found = textures.find(mesh.texture_id, context.frame, &context.targets.light);
        let Some((image, shown_as)) = found.filter(|_| !mesh.is_empty()) else { return Ok(()) };
        let (from, to) = (to_pixels(clipped.clip_rect.min), to_pixels(clipped.clip_rect.max));
        commands.set_scissor(from.into(), to.saturating_sub(from).into());
        let constants = OverlayPass { size_in_points: size / overlay.pixels_per_point, image, shown_as };
        commands.bind(&context.pipelines.overlay, &constants);
        let convert = |it: &egui::epaint::Vertex| Vertex {
            position: it.pos.into(),
            uv: it.uv.into(),
            colour: it.color.to_array(),
        };
        commands.draw_transient(&mesh.vertices.iter().map(convert).collect::<Vec<_>>(), &mesh.indices)
    };
    let targets = [Attachment { image: &context.targets.picture, clears: false }];
    commands.render(&targets, |commands| overlay.primitives.iter().try_for_each(|clipped| draw(commands, clipped)))?;
    commands.end_pass("overlay");
    Ok(())
}
