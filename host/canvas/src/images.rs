//! What sprites show. An image goes by a string, which is looked into once in a frame.

use crate::Canvas;
use glam::{BVec2, UVec2, Vec2, uvec2};
use moonseed_assets::{Handle, Texture};
use moonseed_base::{Reflect, Result, fail};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// No file's name has it on Windows.
const CUT_MARK: char = '|';
/// An image that has not been drawn for so many frames is let go.
const FRAMES_KEPT: u64 = 600;

/// What a quad is filled from.
#[derive(Clone)]
pub enum Source {
    Plain,
    /// A page's place among [`Canvas::pages`].
    Glyphs(usize),
    Texture {
        texture: Arc<Texture>,
        is_pixelated: bool,
    },
    /// The target of this name.
    Camera {
        name: String,
        is_pixelated: bool,
    },
}

/// What a name stands for just now.
pub enum Found {
    /// Nothing is drawn while it loads.
    Texture(Handle<Texture>),
    /// A target's name and size.
    Camera(String, [u32; 2]),
    Nothing,
}

/// A part of an image, and how it is shown.
#[derive(Reflect, Clone, Debug)]
pub struct Cut {
    /// Its left edge.
    #[field(max = 16384.0, unit = "px")]
    pub x: u32,
    /// Its top edge.
    #[field(max = 16384.0, unit = "px")]
    pub y: u32,
    /// At 0 it reaches the right edge.
    #[field(max = 16384.0, unit = "px")]
    pub width: u32,
    /// At 0 it reaches the bottom edge.
    #[field(max = 16384.0, unit = "px")]
    pub height: u32,
    /// Mirrors it from left to right.
    pub flip_x: bool,
    /// Mirrors it from top to bottom.
    pub flip_y: bool,
    /// Shows its texels as sharp squares.
    pub pixelated: bool,
}

impl Cut {
    /// The name of this cut of an image. It may be stored, so its spelling stays.
    pub fn name(&self, image: &str) -> Result<String> {
        if image.contains(CUT_MARK) {
            fail!("'{image}' is a cut already; cut from the whole image");
        }
        let flags = u32::from(self.flip_x) | u32::from(self.flip_y) << 1 | u32::from(self.pixelated) << 2;
        Ok(format!("{image}{CUT_MARK}{},{},{},{},{flags}", self.x, self.y, self.width, self.height))
    }

    /// The whole image's name, and the cut.
    pub fn split(name: &str) -> Result<(&str, Self)> {
        let Some((image, numbers)) = name.split_once(CUT_MARK) else { return Ok((name, Self::default())) };
        let numbers: Option<Vec<u32>> = numbers.split(',').map(|it| it.parse::<u16>().ok().map(u32::from)).collect();
        let Some(&[x, y, width, height, flags]) = numbers.as_deref() else {
            fail!("'{name}' is no image; canvas.cut names a part of one")
        };
        Ok((
            image,
            Self { x, y, width, height, flip_x: flags & 1 != 0, flip_y: flags & 2 != 0, pixelated: flags & 4 != 0 },
        ))
    }

    /// Its corner and its size, as far as it lies inside an image.
    pub fn within(&self, whole: [u32; 2]) -> [Vec2; 2] {
        let (corner, wanted) = (uvec2(self.x, self.y).min(whole.into()), uvec2(self.width, self.height));
        let room = UVec2::from(whole) - corner;
        [corner, UVec2::select(wanted.cmpeq(UVec2::ZERO), room, wanted.min(room))].map(|it| it.as_vec2())
    }
}

/// An image that is ready to be drawn in this frame.
#[derive(Clone, Copy, Debug)]
pub struct Image {
    /// In texels.
    pub size: Vec2,
    pub(crate) uvs: [Vec2; 2],
    pub(crate) source: u32,
}

struct Known {
    frame: u64,
    image: Option<Image>,
    /// Keeps it loaded.
    _found: Found,
}

#[derive(Default)]
pub(crate) struct Images(FxHashMap<Box<str>, Known>);

impl Images {
    pub fn sweep(&mut self, frame: u64) {
        // Soon, where a script makes new names in every frame.
        let kept = if self.0.len() > 1 << 16 { 2 } else { FRAMES_KEPT };
        if frame.is_multiple_of(kept) {
            self.0.retain(|_, known| frame - known.frame < kept);
        }
    }
}

impl Canvas {
    /// `None` while there is nothing to show. `find` is given the whole image's name.
    #[inline]
    pub fn image(&mut self, name: &str, find: impl FnOnce(&str) -> Result<Found>) -> Result<Option<Image>> {
        match self.images.0.get(name) {
            Some(known) if known.frame == self.frame => Ok(known.image),
            _ => Cut::split(name).and_then(|(whole, cut)| Ok(self.take_in(name, &cut, find(whole)?))),
        }
    }

    fn take_in(&mut self, name: &str, cut: &Cut, found: Found) -> Option<Image> {
        let is_pixelated = cut.pixelated;
        let source = match &found {
            Found::Texture(handle) => {
                handle.if_loaded().map(|texture| (texture.size, Source::Texture { texture, is_pixelated }))
            }
            Found::Camera(name, size) => Some((*size, Source::Camera { name: name.clone(), is_pixelated })),
            Found::Nothing => None,
        };
        let image = source.and_then(|(whole, source)| {
            let ([corner, size], flips) = (cut.within(whole), BVec2::new(cut.flip_x, cut.flip_y));
            let [from, to] = [corner, corner + size].map(|texel| texel / UVec2::from(whole).as_vec2());
            self.sources.push(source);
            let uvs = [Vec2::select(flips, to, from), Vec2::select(flips, from, to)];
            (size.min_element() > 0.0).then(|| Image { size, uvs, source: self.sources.len() as u32 - 1 })
        });
        let known = Known { frame: self.frame, image, _found: found };
        match self.images.0.get_mut(name) {
            Some(place) => *place = known,
            None => drop(self.images.0.insert(name.into(), known)),
        }
        image
    }
}
