//! Turns a text into quads, at the pixels that it has on this screen.

use crate::{
    Area, Canvas, DrawnKind, Ink, Quad,
    atlas::{Atlas, Order, STEPS, Stamp},
    fonts::Chain,
    typesetter::Glyph,
};
use glam::{Vec2, vec2};
use moonseed_assets::Assets;
use moonseed_base::{Colour, Reflect, Result};

/// In pixels. A larger glyph is one of this size, stretched.
const LARGEST_STAMP: f32 = 384.0;
/// Above this size glyphs sit on whole pixels, and sizes are whole too, so that there are fewer to make.
const FINE_UP_TO: f32 = 48.0;

/// Where a line lies in its text's width.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Align {
    /// On the left, or on the right for a script that runs from there.
    Start,
    /// On the left.
    Left,
    /// In the middle.
    Centre,
    /// On the right.
    Right,
}

/// How a text is set.
#[derive(Reflect, Clone, Debug)]
pub struct TextStyle {
    /// The path of a font, or one of the built-in `sans`, `bold` and `mono`. By default it is `sans`.
    pub font: Option<String>,
    /// The font's size, in units.
    #[field(default = 20.0, min = 0.5, max = 4096.0)]
    pub size: f32,
    /// Of its letters.
    #[field(default = Colour::WHITE)]
    pub colour: Colour,
    /// From 0 to 1.
    #[field(default = 1.0)]
    pub opacity: f32,
    /// Lines wrap at this, and are aligned in it.
    #[field(min = 0.0)]
    pub width: Option<f32>,
    /// Where each line lies.
    pub align: Align,
    /// Which point of the text is at x and y: from (0, 0) at its top left corner to (1, 1) at the bottom right.
    pub pivot: Vec2,
    /// From one line to the next, as a multiple of the size.
    #[field(default = 1.3, min = 0.1, max = 10.0)]
    pub line_height: f32,
    /// Lines beyond so many are left out, and one that wraps there ends in an ellipsis.
    #[field(min = 1.0)]
    pub max_lines: Option<u32>,
    /// The thickness of a line round each letter, in units; at most half the size.
    #[field(min = 0.0)]
    pub outline: f32,
    /// Of that line.
    pub outline_colour: Colour,
}

impl TextStyle {
    pub(crate) fn font(&self) -> &str {
        self.font.as_deref().unwrap_or("sans")
    }
}

#[derive(Clone, Copy)]
enum Tint {
    Outline,
    Letters,
    /// It has colours of its own.
    None,
}

/// A text's quads about its corner, for as long as nothing changes that they depend on.
#[derive(Default)]
pub(crate) struct Stamped {
    made_for: Option<(u32, [f32; 2])>,
    quads: Vec<(Quad, Tint)>,
}

fn stamp(glyphs: &[Glyph], style: &TextStyle, scale: f32, atlas: &mut Atlas, chain: &mut Chain) -> Vec<(Quad, Tint)> {
    let wanted = style.size * scale;
    let (is_fine, stretch) = (wanted <= FINE_UP_TO, (wanted / LARGEST_STAMP).max(1.0));
    let size = if is_fine { (wanted * STEPS).round().max(1.0) } else { (wanted / stretch).round() * STEPS } as u16;
    let outline = (style.outline.min(style.size / 2.0) * scale / stretch * STEPS).ceil() as u16;
    let mut quads = Vec::with_capacity(glyphs.len());
    // All outlines go first, or each would cut into the letter before it.
    for outline in (outline > 0).then_some(outline).into_iter().chain([0]) {
        quads.extend(glyphs.iter().filter_map(|glyph| {
            let place = glyph.place * scale;
            let x = if is_fine { (place.x * STEPS).round() / STEPS } else { place.x.round() };
            let (origin, offset) = (vec2(x.floor(), place.y.round()), ((x - x.floor()) * STEPS) as u8);
            let order = Order { chain: chain.number, font: glyph.font, glyph: glyph.id, size, offset, outline };
            let Stamp { corner, size, uvs, page, has_colours } = atlas.stamp(order, chain)?;
            let corners = [corner, corner + size].map(|corner| origin + corner * stretch);
            let tint = match (outline, has_colours) {
                (0, false) => Tint::Letters,
                (0, true) => Tint::None,
                _ => Tint::Outline,
            };
            Some((Quad { uvs, source: 1 + page, ..Quad::between(corners, Ink::default()) }, tint))
        }));
    }
    quads
}

impl Canvas {
    /// Returns the size of its lines.
    pub fn text(&mut self, text: &str, at: Vec2, style: &TextStyle, assets: &Assets) -> Result<Vec2> {
        // Out of the canvas for the while, so that quads can be added as it is read.
        let mut typesetter = std::mem::take(&mut self.typesetter);
        let outcome = typesetter.set(text, style, assets).and_then(|(paragraphs, chain)| {
            let size = vec2(style.width.unwrap_or(paragraphs.size.x), paragraphs.size.y);
            let area = Area { corner: at - size * style.pivot, size };
            let [from, to] = self.snap(area);
            if !self.can_show(from.midpoint(to), (to - from) / 2.0 + style.size * self.scale) {
                return Ok(paragraphs.size);
            }
            let wanted = Some((self.atlas.era, [self.scale, style.outline]));
            if paragraphs.stamped.made_for != wanted {
                let quads = stamp(&paragraphs.glyphs, style, self.scale, &mut self.atlas, chain);
                paragraphs.stamped = Stamped { made_for: wanted, quads };
            }
            let inks =
                [style.outline_colour, style.colour, Colour::WHITE].map(|it| Ink::new(Some(it), Some(style.opacity)));
            let mut is_seen = false;
            for (quad, tint) in &paragraphs.stamped.quads {
                is_seen |= self.add(Quad { centre: quad.centre + from, ink: inks[*tint as usize], ..*quad })?;
            }
            is_seen.then(|| self.note(DrawnKind::Text, area, inks[Tint::Letters as usize], text));
            Ok(paragraphs.size)
        });
        self.typesetter = typesetter;
        outcome
    }
}
