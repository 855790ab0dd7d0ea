//! Draws the lines of debugging over the finished picture. Each is a strip that faces the screen.

use super::{Context, finish::Destination};
use crate::{layout::Pass, pipelines::Program, targets::PICTURE_FORMAT};
use anyhow::Result;
use ash::vk::Format;
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use moonseed_diagnostics::sketch::{Mark, Sketch};
use moonseed_gpu::{Attachment, Commands, GraphicsState};
use std::mem::offset_of;

/// How well a line shows where the world hides it.
const HIDDEN_OPACITY: f32 = 0.2;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Vertex {
    end: Vec3,
    other_end: Vec3,
    /// Half the line's width in pixels, signed by the side.
    offset: f32,
    /// Its alpha is for where it is hidden.
    colour: [u8; 4],
}

pub(crate) const STATE: GraphicsState = GraphicsState {
    vertex_size: size_of::<Vertex>(),
    attributes: &[
        (Format::R32G32B32_SFLOAT, offset_of!(Vertex, end)),
        (Format::R32G32B32_SFLOAT, offset_of!(Vertex, other_end)),
        (Format::R32_SFLOAT, offset_of!(Vertex, offset)),
        (Format::R8G8B8A8_UNORM, offset_of!(Vertex, colour)),
    ],
    colour_formats: &[PICTURE_FORMAT],
    depth_format: None,
    clamps_depth: false,
    blends: true,
};

pub(crate) fn run(
    commands: &mut Commands,
    context: &Context,
    destination: &Destination,
    sketch: &Sketch,
    width: f32,
) -> Result<()> {
    let corners =
        |&Mark { shape: [from, to], pen, .. }: &Mark<[Vec3; 2]>| {
            let colour = pen.colour.extend(if pen.is_on_top { 1.0 } else { HIDDEN_OPACITY });
            let colour = colour.to_array().map(|part| (part * 255.0).round() as u8);
            [(from, to, 0.5), (from, to, -0.5), (to, from, 0.5), (to, from, -0.5)]
                .map(|(end, other_end, side)| Vertex { end, other_end, offset: side * width, colour })
        };
    let vertices: Vec<Vertex> = sketch.read(|marks| marks.lines.iter().flat_map(corners).collect());
    if vertices.is_empty() {
        return Ok(());
    }
    let strips = (0..vertices.len() as u32).step_by(4);
    let indices: Vec<u32> = strips.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner)).collect();
    let Destination { image, corner, size, .. } = *destination;
    commands.render(&[Attachment { image, clears: false }], |commands| {
        commands.set_viewport(corner.into(), size.into());
        commands.bind(&*context.stage.pipelines.get(&Program::Sketch)?, &Pass { corner, size, ..context.constants });
        commands.draw_transient(&vertices, &indices)
    })?;
    commands.end_pass("sketch");
    Ok(())
}
