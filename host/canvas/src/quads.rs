//! A frame's list of quads, with the clipping that holds for the next.

use crate::{Page, Source, Typesetter, atlas::Atlas, images::Images};
use glam::Vec2;
use moonseed_base::{Colour, Reflect, Result, fail};

const MAX_QUADS: usize = 1 << 18;
const MAX_CLIPS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub corner: Vec2,
    pub size: Vec2,
}

/// sRGB with plain alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ink(pub [u8; 4]);

impl Ink {
    #[inline]
    pub fn new(colour: Option<Colour>, opacity: Option<f32>) -> Self {
        let colour = colour.unwrap_or(Colour::WHITE).0.extend(opacity.unwrap_or(1.0));
        Self(colour.to_array().map(|part| (part * 255.0 + 0.5) as u8))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Quad {
    pub centre: Vec2,
    pub half_size: Vec2,
    /// At the top left and the bottom right corner.
    pub uvs: [Vec2; 2],
    /// Left, top, right and bottom.
    pub clip: [u16; 4],
    pub ink: Ink,
    /// Among [`Canvas::sources`].
    pub source: u32,
    /// Clockwise about its centre.
    pub angle: f32,
    /// Of a plain one's corners.
    pub radius: f32,
    /// A plain one is hollow beyond this, unless it is 0.
    pub thickness: f32,
}

/// What a call has drawn.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum DrawnKind {
    /// A rectangle.
    Rectangle,
    /// A line.
    Line,
    /// A sprite.
    Sprite,
    /// A nine-slice.
    NineSlice,
    /// A text.
    Text,
}

/// One call's work, in units and before any turning or clipping.
#[derive(Reflect, Clone, Debug)]
pub struct Drawn {
    /// Which call it was.
    pub kind: DrawnKind,
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
    /// Its colour.
    pub colour: Colour,
    /// Its opacity.
    pub opacity: f32,
    /// A text's.
    pub text: Option<String>,
    /// A sprite's or a nine-slice's.
    pub image: Option<String>,
}

#[derive(Default)]
pub struct Canvas {
    pub typesetter: Typesetter,
    /// For specs: what of this frame can be seen, if that is wanted.
    pub log: Option<Vec<Drawn>>,
    /// Whether a frame waits for the images that it shows, as a screenshot must.
    pub is_thorough: bool,
    pub(crate) quads: Vec<Quad>,
    pub(crate) sources: Vec<Source>,
    pub(crate) images: Images,
    pub(crate) atlas: Atlas,
    pub(crate) scale: f32,
    pub(crate) frame: u64,
    pixels: Vec2,
    clip: [u16; 4],
    outer_clips: Vec<[u16; 4]>,
}

impl Canvas {
    /// `scale` is the pixels in a unit.
    pub fn begin_frame(&mut self, pixels: [u32; 2], scale: f32) {
        (self.frame, self.scale, self.pixels) = (self.frame + 1, scale, Vec2::from(pixels.map(|side| side as f32)));
        self.clip = [0, 0, self.pixels.x as u16, self.pixels.y as u16];
        self.outer_clips.clear();
        self.quads.clear();
        self.log.iter_mut().for_each(Vec::clear);
        self.sources.clear();
        self.sources.push(Source::Plain);
        self.sources.extend((0..Atlas::MAX_PAGES).map(Source::Glyphs));
        self.atlas.make_room();
        self.images.sweep(self.frame);
        self.typesetter.sweep();
    }

    pub fn pixels(&self) -> Vec2 {
        self.pixels
    }

    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Back to front.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn pages(&mut self) -> &mut [Page] {
        &mut self.atlas.pages
    }

    pub fn push_clip(&mut self, area: Area) -> Result<()> {
        if self.outer_clips.len() >= MAX_CLIPS {
            fail!("clips nest at most {MAX_CLIPS} deep; each needs its pop_clip");
        }
        self.outer_clips.push(self.clip);
        let ([from, to], [left, top, right, bottom]) = (self.snap(area), self.clip);
        self.clip = [left.max(from.x as u16), top.max(from.y as u16), right.min(to.x as u16), bottom.min(to.y as u16)];
        Ok(())
    }

    pub fn pop_clip(&mut self) -> Result<()> {
        let Some(outer) = self.outer_clips.pop() else { fail!("there is no push_clip left to end") };
        self.clip = outer;
        Ok(())
    }

    /// For after a callback, which may have thrown between a push and its pop.
    pub fn pop_all_clips(&mut self) {
        while self.pop_clip().is_ok() {}
    }

    /// Two opposite corners on whole pixels, so that edges are sharp and neighbours meet.
    pub(crate) fn snap(&self, area: Area) -> [Vec2; 2] {
        [area.corner, area.corner + area.size].map(|corner| (corner * self.scale).round())
    }

    #[inline]
    pub(crate) fn can_show(&self, centre: Vec2, reach: Vec2) -> bool {
        let [left, top, right, bottom] = self.clip.map(f32::from);
        let (from, to) = (centre - reach, centre + reach);
        to.x > left && to.y > top && from.x < right && from.y < bottom
    }

    /// Returns whether any of it can be seen.
    #[inline]
    pub(crate) fn add(&mut self, quad: Quad) -> Result<bool> {
        let reach = if quad.angle == 0.0 { quad.half_size } else { Vec2::splat(quad.half_size.element_sum()) };
        if quad.ink.0[3] == 0 || quad.half_size.min_element() <= 0.0 || !self.can_show(quad.centre, reach) {
            return Ok(false);
        }
        if self.quads.len() >= MAX_QUADS {
            fail!("a frame draws at most {MAX_QUADS} rectangles, sprites and glyphs");
        }
        self.quads.push(Quad { clip: self.clip, ..quad });
        Ok(true)
    }

    #[inline]
    pub(crate) fn note(&mut self, kind: DrawnKind, Area { corner, size }: Area, ink: Ink, name: &str) {
        let Some(log) = &mut self.log else { return };
        let [red, green, blue, opacity] = ink.0.map(|part| f32::from(part) / 255.0);
        let text = (kind == DrawnKind::Text).then(|| name.to_owned());
        let image = matches!(kind, DrawnKind::Sprite | DrawnKind::NineSlice).then(|| name.to_owned());
        let (colour, [x, y], [width, height]) = (Colour::rgb(red, green, blue), corner.into(), size.into());
        log.push(Drawn { kind, x, y, width, height, colour, opacity, text, image });
    }
}

impl Quad {
    pub(crate) fn between([from, to]: [Vec2; 2], ink: Ink) -> Self {
        Self { centre: (from + to) / 2.0, half_size: (to - from) / 2.0, ink, ..Self::default() }
    }
}
