//! Rectangles, lines, sprites and nine-slices.

use crate::{Area, Canvas, DrawnKind, Image, Ink, Quad};
use glam::{Vec2, vec2};
use moonseed_base::{Colour, Reflect, Result};

/// Where an image is cut into nine. Its corners keep their shape, and the rest stretches.
#[derive(Reflect, Clone, Debug)]
pub struct SliceOptions {
    /// How far in from each edge the cuts are.
    #[field(min = 0.0, unit = "px")]
    pub border: f32,
    /// In place of that, for one edge.
    #[field(min = 0.0, unit = "px")]
    pub left: Option<f32>,
    /// Likewise.
    #[field(min = 0.0, unit = "px")]
    pub top: Option<f32>,
    /// Likewise.
    #[field(min = 0.0, unit = "px")]
    pub right: Option<f32>,
    /// Likewise.
    #[field(min = 0.0, unit = "px")]
    pub bottom: Option<f32>,
    /// The units that a texel of a corner is drawn as. Corners shrink further where they would not fit.
    #[field(default = 1.0, above = 0.0)]
    pub scale: f32,
    /// Multiplies the image.
    #[field(default = Colour::WHITE)]
    pub colour: Colour,
    /// Multiplies its alpha.
    #[field(default = 1.0)]
    pub opacity: f32,
}

impl Canvas {
    pub fn rectangle(&mut self, area: Area, ink: Ink, radius: f32, thickness: f32) -> Result<()> {
        let [from, to] = self.snap(area);
        // A hairline must not fall between two pixels.
        let to = if area.size.min_element() > 0.0 { to.max(from + 1.0) } else { from };
        let radius = (radius * self.scale).min((to - from).min_element() / 2.0).max(0.0);
        let thickness = if thickness > 0.0 { (thickness * self.scale).round().max(1.0) } else { 0.0 };
        if self.add(Quad { radius, thickness, ..Quad::between([from, to], ink) })? {
            self.note(DrawnKind::Rectangle, area, ink, "");
        }
        Ok(())
    }

    /// With round ends.
    pub fn line(&mut self, [from, to]: [Vec2; 2], thickness: f32, ink: Ink) -> Result<()> {
        let (along, radius) = ((to - from) * self.scale, thickness * self.scale / 2.0);
        let (centre, half_size) = (from.midpoint(to) * self.scale, vec2(along.length() / 2.0 + radius, radius));
        if self.add(Quad { centre, half_size, ink, angle: along.to_angle(), radius, ..Quad::default() })? {
            self.note(DrawnKind::Line, Area { corner: from.min(to), size: (to - from).abs() }, ink, "");
        }
        Ok(())
    }

    /// It is not snapped to pixels, so that it can move smoothly.
    #[inline]
    pub fn sprite(&mut self, name: &str, image: Image, area: Area, ink: Ink, angle: f32) -> Result<()> {
        let half_size = area.size * (self.scale / 2.0);
        let (centre, Image { uvs, source, .. }) = (area.corner * self.scale + half_size, image);
        if self.add(Quad { centre, half_size, uvs, ink, source, angle, ..Quad::default() })? {
            self.note(DrawnKind::Sprite, area, ink, name);
        }
        Ok(())
    }

    pub fn nine_slice(&mut self, name: &str, image: Image, area: Area, options: &SliceOptions) -> Result<()> {
        let [left, top, right, bottom] =
            [options.left, options.top, options.right, options.bottom].map(|it| it.unwrap_or(options.border));
        let (before, after) = (vec2(left, top).min(image.size), vec2(right, bottom).min(image.size));
        let ([from, to], [uv_from, uv_to]) = (self.snap(area), image.uvs);
        let scale =
            ((to - from) / (before + after).max(Vec2::splat(1e-6))).min_element().min(options.scale * self.scale);
        let inner = (from + before * scale).round();
        let cuts = [from, inner, (to - after * scale).round().max(inner), to];
        let texel = (uv_to - uv_from) / image.size;
        let uvs = [uv_from, uv_from + before * texel, uv_to - after * texel, uv_to];
        let (ink, mut is_seen) = (Ink::new(Some(options.colour), Some(options.opacity)), false);
        for (row, column) in (0..9).map(|index| (index / 3, index % 3)) {
            let patch = |lines: [Vec2; 4]| [0, 1].map(|end| vec2(lines[column + end].x, lines[row + end].y));
            is_seen |= self.add(Quad { uvs: patch(uvs), source: image.source, ..Quad::between(patch(cuts), ink) })?;
        }
        is_seen.then(|| self.note(DrawnKind::NineSlice, area, ink, name));
        Ok(())
    }
}
