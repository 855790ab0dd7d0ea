//! Draws egui over the finished picture.

use crate::{
    layout::OverlayPass,
    pipelines::{Pipelines, Program},
    targets::PICTURE_FORMAT,
};
use anyhow::Result;
use ash::vk::{Format, ImageUsageFlags};
use bytemuck::{Pod, Zeroable};
use egui::{ClippedPrimitive, ImageData, TextureId, TexturesDelta, epaint::Primitive};
use glam::{UVec2, Vec2};
use moonseed_gpu::{Attachment, Commands, GraphicsState, Image};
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

impl Overlay {
    pub(crate) fn shows(&self, target: RenderTarget) -> bool {
        let id = TextureId::User(target as u64);
        self.primitives.iter().any(|it| matches!(&it.primitive, Primitive::Mesh(mesh) if mesh.texture_id == id))
    }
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
    /// Pictures of the render targets that panels show in this frame.
    pub targets: Vec<(RenderTarget, Rc<Image>)>,
}

impl Textures {
    pub fn update(&mut self, commands: &mut Commands, overlay: &mut Overlay) -> Result<()> {
        self.targets.clear();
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

    fn find(&self, id: TextureId) -> Option<&Image> {
        let TextureId::User(number) = id else { return self.images.get(&id) };
        self.targets.iter().find(|(target, _)| *target as u64 == number).map(|(_, image)| &**image)
    }
}

pub(crate) const STATE: GraphicsState = GraphicsState {
    vertex_size: size_of::<Vertex>(),
    attributes: &[
        (Format::R32G32_SFLOAT, offset_of!(Vertex, position)),
        (Format::R32G32_SFLOAT, offset_of!(Vertex, uv)),
        (Format::R8G8B8A8_UNORM, offset_of!(Vertex, colour)),
    ],
    colour_formats: &[PICTURE_FORMAT],
    depth_format: None,
    clamps_depth: false,
    blends: true,
};

pub(crate) fn run(
    commands: &mut Commands,
    pipelines: &Pipelines,
    picture: &Image,
    overlay: &Overlay,
    textures: &Textures,
) -> Result<()> {
    if overlay.primitives.is_empty() {
        return Ok(());
    }
    let size = UVec2::from(picture.size()).as_vec2();
    let to_pixels = |point: egui::Pos2| {
        (Vec2::new(point.x, point.y) * overlay.pixels_per_point).round().clamp(Vec2::ZERO, size).as_uvec2()
    };
    let draw = |commands: &mut Commands, clipped: &ClippedPrimitive| {
        let Primitive::Mesh(mesh) = &clipped.primitive else { return Ok(()) };
        let Some(image) = textures.find(mesh.texture_id).filter(|_| !mesh.is_empty()) else { return Ok(()) };
        let (from, to) = (to_pixels(clipped.clip_rect.min), to_pixels(clipped.clip_rect.max));
        commands.set_scissor(from.into(), to.saturating_sub(from).into());
        let constants = OverlayPass { size_in_points: size / overlay.pixels_per_point, image: image.texture_index() };
        commands.bind(&*pipelines.get(&Program::Overlay)?, &constants);
        let convert = |it: &egui::epaint::Vertex| Vertex {
            position: it.pos.into(),
            uv: it.uv.into(),
            colour: it.color.to_array(),
        };
        commands.draw_transient(&mesh.vertices.iter().map(convert).collect::<Vec<_>>(), &mesh.indices)
    };
    let targets = [Attachment { image: picture, clears: false }];
    commands.render(&targets, |commands| overlay.primitives.iter().try_for_each(|clipped| draw(commands, clipped)))?;
    commands.end_pass("overlay");
    Ok(())
}
