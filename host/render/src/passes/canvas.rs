//! Draws a game's rectangles, sprites and text over the finished picture, in one indirect draw.

use crate::{
    layout::{self, CanvasPass, CanvasSource},
    pipelines::{Pipelines, Program},
    residency::Residency,
    targets::PICTURE_FORMAT,
};
use anyhow::Result;
use ash::vk::{Format, ImageUsageFlags};
use glam::{UVec2, uvec2};
use moonseed_canvas::{Canvas, Page, Source};
use moonseed_gpu::{Attachment, Commands, GraphicsState, Image, sampler_index};
use std::time::Duration;

const UPLOAD_TIME: Duration = Duration::from_millis(4);
const CLAMPED: [u32; 2] = [2, 2];

pub(crate) const STATE: GraphicsState = GraphicsState {
    vertex_size: 0,
    attributes: &[],
    colour_formats: &[PICTURE_FORMAT],
    depth_format: None,
    clamps_depth: false,
    blends: true,
};

#[derive(Default)]
pub(crate) struct CanvasResources {
    pages: Vec<Image>,
    sources: Vec<CanvasSource>,
    quads: Vec<layout::CanvasQuad>,
}

impl CanvasResources {
    /// Returns whether every image has arrived.
    pub fn update(&mut self, commands: &mut Commands, canvas: &mut Canvas, residency: &mut Residency) -> Result<bool> {
        for (index, page) in canvas.pages().iter_mut().enumerate() {
            if index == self.pages.len() {
                let usage = ImageUsageFlags::TRANSFER_DST;
                self.pages.push(Image::new(commands, [Page::SIDE; 2], Format::R8G8B8A8_UNORM, usage, 1)?);
                page.changed = Some(0..Page::SIDE);
            }
            if let Some(rows) = page.changed.take() {
                let texels = &page.texels[(rows.start * Page::SIDE) as usize..(rows.end * Page::SIDE) as usize];
                let size = [Page::SIDE, rows.len() as u32];
                commands.write_image(&self.pages[index], [0, rows.start], size, texels.as_flattened())?;
            }
        }
        let (deadline, mut is_whole) = (residency.deadline(UPLOAD_TIME), true);
        self.sources.clear();
        for source in canvas.sources() {
            let of_image = |image: &Image| (image.texture_index(), image.size());
            let (found, kind, is_pixelated) = match source {
                Source::Plain => (Some((0, [1, 1])), layout::CANVAS_PLAIN, false),
                Source::Glyphs(page) => (self.pages.get(*page).map(of_image), layout::CANVAS_ENCODED, false),
                Source::Texture { texture, is_pixelated } => {
                    let index = residency.texture(commands, texture, deadline)?;
                    is_whole &= index.is_some();
                    let is_linear = texture.is_srgb || texture.encoding.is_hdr();
                    let kind = if is_linear { layout::CANVAS_LINEAR } else { layout::CANVAS_ENCODED };
                    (index.zip(Some(texture.size)), kind, *is_pixelated)
                }
                Source::Camera { name, is_pixelated } => {
                    (residency.camera_targets.get(name).map(of_image), layout::CANVAS_LINEAR, *is_pixelated)
                }
            };
            let (image, size) = found.unwrap_or((layout::NONE, [1, 1]));
            let (filtering, half_texel) =
                (sampler_index(CLAMPED, is_pixelated, false), 0.5 / UVec2::from(size).as_vec2());
            self.sources.push(CanvasSource { half_texel, image, filtering, kind });
        }
        self.quads.clear();
        self.quads.extend(canvas.quads().iter().map(|it| {
            let [left, top, right, bottom] = it.clip.map(u32::from);
            layout::CanvasQuad {
                centre: it.centre,
                half_size: it.half_size,
                uvs: it.uvs,
                clip: uvec2(left | top << 16, right | bottom << 16),
                colour: u32::from_le_bytes(it.ink.0),
                source: it.source,
                angle: it.angle,
                radius: it.radius,
                thickness: it.thickness,
            }
        }));
        Ok(is_whole)
    }

    pub fn draw(&self, commands: &mut Commands, pipelines: &Pipelines, picture: &Image, room: UVec2) -> Result<()> {
        if self.quads.is_empty() {
            return Ok(());
        }
        let (quads, sources) = (commands.transient(&self.quads)?.into(), commands.transient(&self.sources)?.into());
        commands.render(&[Attachment { image: picture, clears: false }], |commands| {
            commands.set_scissor([0; 2], room.into());
            let size = UVec2::from(picture.size()).as_vec2();
            commands.bind(&*pipelines.get(&Program::Canvas)?, &CanvasPass { quads, sources, size });
            commands.draw_unindexed(6 * self.quads.len() as u32)
        })?;
        commands.end_pass("canvas");
        Ok(())
    }
}
