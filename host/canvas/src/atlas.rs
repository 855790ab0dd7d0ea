//! Glyphs as pictures, made when they are first drawn at a size, and packed into pages.

use crate::fonts::Chain;
use cosmic_text::fontdb::{ID, Weight};
use etagere::{BucketedAtlasAllocator, size2};
use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;
use std::ops::Range;
use swash::{
    scale::{
        Render, ScaleContext, Source, StrikeWith,
        image::{Content, Image},
    },
    zeno::{Join, Stroke, Vector},
};

/// Sizes and offsets come in these parts of a pixel.
pub(crate) const STEPS: f32 = 4.0;
/// With more, the next frame starts anew, and so drops what is no longer shown.
const ROOMY_PAGES: usize = 4;
/// White all over, so that filtering brings no dark fringe.
const BLANK: [u8; 4] = [255, 255, 255, 0];

pub struct Page {
    /// sRGB with plain alpha.
    pub texels: Vec<[u8; 4]>,
    /// The rows that have changed since the renderer last took this.
    pub changed: Option<Range<u32>>,
    shelves: BucketedAtlasAllocator,
}

impl Page {
    pub const SIDE: u32 = 1024;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Order {
    pub chain: u32,
    pub font: ID,
    pub glyph: u16,
    /// These three are in [`STEPS`].
    pub size: u16,
    pub offset: u8,
    /// Above 0, it is the outline that is wanted.
    pub outline: u16,
}

/// In texels.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    /// From the glyph's origin.
    pub corner: Vec2,
    pub size: Vec2,
    pub uvs: [Vec2; 2],
    pub page: u32,
    pub has_colours: bool,
}

#[derive(Default)]
pub(crate) struct Atlas {
    pub pages: Vec<Page>,
    /// Rises when all stamps become void.
    pub era: u32,
    /// What the first frame of this era needed: starting anew would not get below that.
    pages_needed: Option<usize>,
    stamps: FxHashMap<Order, Option<Stamp>>,
    scaler: Option<ScaleContext>,
}

impl Atlas {
    pub const MAX_PAGES: usize = 16;

    pub fn make_room(&mut self) {
        let needed = *self.pages_needed.get_or_insert(self.pages.len());
        if self.pages.len() > (needed + 1).clamp(ROOMY_PAGES, Self::MAX_PAGES - 1) {
            *self = Self { era: self.era + 1, scaler: self.scaler.take(), ..Self::default() };
        }
    }

    /// `None` for a blank glyph, and for one that there is no room for.
    #[inline]
    pub fn stamp(&mut self, order: Order, chain: &mut Chain) -> Option<Stamp> {
        self.stamps.get(&order).copied().unwrap_or_else(|| {
            let stamp = self.rasterise(order, chain).and_then(|picture| self.pack(&picture));
            *self.stamps.entry(order).or_insert(stamp)
        })
    }

    fn rasterise(&mut self, order: Order, chain: &mut Chain) -> Option<Image> {
        let font = chain.system.get_font(order.font, Weight::NORMAL)?;
        let builder = self.scaler.get_or_insert_default().builder(font.as_swash());
        let builder = builder.size(f32::from(order.size) / STEPS).variations([("wght", f32::from(Weight::NORMAL.0))]);
        // Hinting moves points up and down alone, and sharpens small text. It would distort large text for nothing.
        let mut scaler = builder.hint(f32::from(order.size) / STEPS <= 36.0).build();
        let sources = [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit), Source::Outline];
        let mut render = Render::new(&sources[if order.outline > 0 { 2 } else { 0 }..]);
        if order.outline > 0 {
            render.style(*Stroke::new(2.0 * f32::from(order.outline) / STEPS).join(Join::Round));
        }
        render.offset(Vector::new(f32::from(order.offset) / STEPS, 0.0)).render(&mut scaler, order.glyph)
    }

    fn pack(&mut self, picture: &Image) -> Option<Stamp> {
        let (width, height, side) = (picture.placement.width, picture.placement.height, Page::SIDE);
        if picture.data.is_empty() || width.max(height) + 2 > side {
            return None;
        }
        // With a blank texel all round, for when it is stretched.
        let wanted = size2(width as i32 + 2, height as i32 + 2);
        let found = self.pages.iter_mut().enumerate().find_map(|(at, page)| Some((at, page.shelves.allocate(wanted)?)));
        let (index, place) = found.or_else(|| {
            let shelves = BucketedAtlasAllocator::new(size2(side as i32, side as i32));
            (self.pages.len() < Self::MAX_PAGES).then_some(())?;
            self.pages.push(Page { texels: vec![BLANK; (side * side) as usize], changed: Some(0..side), shelves });
            Some((self.pages.len() - 1, self.pages.last_mut()?.shelves.allocate(wanted)?))
        })?;
        let (page, [left, top]) = (&mut self.pages[index], place.rectangle.min.to_array().map(|it| it as u32));
        let has_colours = picture.content == Content::Color;
        let bytes = if has_colours { 4 } else { 1 };
        for (row, source) in (top + 1..).zip(picture.data.chunks(bytes * width as usize).take(height as usize)) {
            let target = &mut page.texels[(row * side + left + 1) as usize..];
            for (texel, source) in target.iter_mut().zip(source.chunks_exact(bytes)) {
                texel[4 - bytes..].copy_from_slice(source);
            }
        }
        let rows = page.changed.take().unwrap_or(top..top);
        page.changed = Some(rows.start.min(top)..rows.end.max(top + height + 2));
        let (corner, size) = (vec2(left as f32, top as f32), vec2(width as f32, height as f32) + 2.0);
        Some(Stamp {
            corner: vec2(picture.placement.left as f32, -picture.placement.top as f32) - 1.0,
            size,
            uvs: [corner, corner + size].map(|texel| texel / side as f32),
            page: index as u32,
            has_colours,
        })
    }
}
