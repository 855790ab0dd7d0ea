//! Shapes and wraps texts, and keeps the result while it is in use. It works in units, whatever the screen.

use crate::{
    fonts::{Chain, FIRST},
    text::{Align, Stamped, TextStyle},
};
use cosmic_text::{
    Attrs, Buffer, Ellipsize, EllipsizeHeightLimit, Family, LayoutRun, Metrics, Shaping, Wrap, fontdb::ID,
};
use glam::{Vec2, vec2};
use moonseed_assets::Assets;
use moonseed_base::{Reflect, Result, fail};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::{borrow::Cow, hash::BuildHasher};
use unicode_segmentation::UnicodeSegmentation;

const MAX_TEXT_BYTES: usize = 1 << 16;
/// Of texts that are kept. A run with no frames has no sweeps.
const MAX_KEPT_BYTES: usize = 1 << 19;
const FRAMES_BETWEEN_SWEEPS: u32 = 30;
/// A text must fit the width that it was measured to have.
const SLACK: f32 = 0.02;

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    pub font: ID,
    pub id: u16,
    /// Of its origin on the baseline.
    pub place: Vec2,
}

/// All of a style that moves glyphs.
#[derive(Clone, Copy, PartialEq, Hash)]
struct Setting {
    chain: u32,
    numbers: [u32; 5],
}

pub(crate) struct Paragraphs {
    text: Box<str>,
    setting: Setting,
    is_used: bool,
    /// Of the lines themselves.
    pub size: Vec2,
    pub glyphs: Vec<Glyph>,
    pub stamped: Stamped,
}

/// A place between two letters.
#[derive(Reflect, Clone, Debug)]
pub struct Caret {
    /// How many bytes of the text come before it.
    pub bytes: u32,
    /// How far it is from the text's left edge.
    pub x: f32,
}

#[derive(Default)]
pub struct Typesetter {
    fallbacks: Vec<String>,
    chains: FxHashMap<String, Chain>,
    chain_count: u32,
    /// The assets', when the chains were last looked over.
    revision: u64,
    kept: FxHashMap<u64, Paragraphs>,
    kept_bytes: usize,
    frames: u32,
}

/// Every ending of a paragraph becomes a line feed, and other control characters spaces. No byte moves.
fn tidy(text: &str) -> Cow<'_, str> {
    let is_odd = |letter: char| letter.is_control() && !"\n\t".contains(letter) || "\u{2028}\u{2029}".contains(letter);
    if !text.contains(is_odd) {
        return text.into();
    }
    let pieces = text.char_indices().map(|(at, letter)| match letter {
        '\r' if text[at + 1..].starts_with('\n') => " ",
        '\r' => "\n",
        '\u{2028}' | '\u{2029}' => "  \n",
        _ if is_odd(letter) => &"  "[..letter.len_utf8()],
        _ => &text[at..at + letter.len_utf8()],
    });
    pieces.collect::<String>().into()
}

fn shape(chain: &mut Chain, text: &str, style: &TextStyle) -> Buffer {
    let mut buffer = Buffer::new_empty(Metrics::relative(style.size, style.line_height));
    buffer.set_wrap(if style.width.is_some() { Wrap::WordOrGlyph } else { Wrap::None });
    buffer.set_size(style.width.map(|width| width + SLACK), None);
    buffer.set_tab_width(4);
    if let Some(lines) = style.max_lines.filter(|_| style.width.is_some()) {
        buffer.set_ellipsize(Ellipsize::End(EllipsizeHeightLimit::Lines(lines as usize)));
    }
    buffer.set_text(text, &Attrs::new().family(Family::Name(FIRST)), Shaping::Advanced, None);
    buffer.shape_until_scroll(&mut chain.system, false);
    buffer
}

fn left_edge(line: &LayoutRun) -> f32 {
    line.glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0)
}

fn set(chain: &mut Chain, text: &str, style: &TextStyle) -> (Vec2, Vec<Glyph>) {
    let buffer = shape(chain, &tidy(text), style);
    let lines = || buffer.layout_runs().take(style.max_lines.map_or(usize::MAX, |count| count as usize));
    let size = lines().fold(Vec2::ZERO, |size, line| size.max(vec2(line.line_w, line.line_top + line.line_height)));
    let mut glyphs = Vec::with_capacity(text.len());
    for line in lines() {
        let share = match (style.align, line.rtl) {
            (Align::Left, _) | (Align::Start, false) => 0.0,
            (Align::Centre, _) => 0.5,
            (Align::Right, _) | (Align::Start, true) => 1.0,
        };
        let origin = vec2((style.width.unwrap_or(size.x) - line.line_w) * share - left_edge(&line), line.line_y);
        glyphs.extend(line.glyphs.iter().map(|it| Glyph {
            font: it.font_id,
            id: it.glyph_id,
            place: origin + vec2(it.x, it.y) + vec2(it.x_offset, -it.y_offset) * it.font_size,
        }));
    }
    (size, glyphs)
}

impl Typesetter {
    pub fn set_fallbacks(&mut self, paths: &[String]) {
        if self.fallbacks != paths {
            self.fallbacks = paths.to_vec();
            self.chains.clear();
        }
    }

    pub(crate) fn sweep(&mut self) {
        self.frames = (self.frames + 1) % FRAMES_BETWEEN_SWEEPS;
        if self.frames == 0 {
            self.kept.retain(|_, kept| std::mem::take(&mut kept.is_used));
            self.kept_bytes = self.kept.values().map(|kept| kept.text.len() + 1).sum();
        }
    }

    /// Makes sure that there is a chain for the style.
    fn prepare(&mut self, text: &str, style: &TextStyle, assets: &Assets) -> Result<()> {
        if text.len() > MAX_TEXT_BYTES {
            fail!("a text has at most {MAX_TEXT_BYTES} bytes, and this one has {}", text.len());
        }
        let seen = std::mem::replace(&mut self.revision, assets.revision());
        if seen != self.revision {
            self.chains.retain(|_, chain| !chain.files.iter().any(|file| file.is_newer_than(seen)));
        }
        if !self.chains.contains_key(style.font()) {
            self.chain_count += 1;
            let chain = Chain::new(self.chain_count, style.font(), &self.fallbacks, assets)?;
            self.chains.insert(style.font().to_owned(), chain);
        }
        Ok(())
    }

    pub(crate) fn set(
        &mut self,
        text: &str,
        style: &TextStyle,
        assets: &Assets,
    ) -> Result<(&mut Paragraphs, &mut Chain)> {
        self.prepare(text, style, assets)?;
        let chain = self.chains.get_mut(style.font()).expect("it has been prepared");
        let [size, spacing, width] = [style.size, style.line_height, style.width.unwrap_or(-1.0)].map(f32::to_bits);
        let numbers = [size, spacing, width, style.max_lines.unwrap_or(0), style.align as u32];
        let setting = Setting { chain: chain.number, numbers };
        let key = FxBuildHasher.hash_one((text, setting));
        if !self.kept.get(&key).is_some_and(|kept| kept.setting == setting && *kept.text == *text) {
            self.kept_bytes += text.len() + 1;
            if self.kept_bytes > MAX_KEPT_BYTES {
                self.kept.clear();
                self.kept_bytes = text.len();
            }
            let ((size, glyphs), stamped) = (set(chain, text, style), Stamped::default());
            self.kept.insert(key, Paragraphs { text: text.into(), setting, is_used: true, size, glyphs, stamped });
        }
        let kept = self.kept.get_mut(&key).expect("it has been kept");
        kept.is_used = true;
        Ok((kept, chain))
    }

    pub fn measure(&mut self, text: &str, style: &TextStyle, assets: &Assets) -> Result<Vec2> {
        self.set(text, style, assets).map(|(paragraphs, _)| paragraphs.size)
    }

    /// Of a text's first line, unwrapped: before each whole letter, and at the end.
    pub fn carets(&mut self, text: &str, style: &TextStyle, assets: &Assets) -> Result<Vec<Caret>> {
        self.prepare(text, style, assets)?;
        let (chain, text) = (self.chains.get_mut(style.font()).expect("it has been prepared"), tidy(text));
        let text = text.split('\n').next().unwrap_or_default();
        let buffer = shape(chain, text, &TextStyle { width: None, ..style.clone() });
        let mut places = vec![None; text.len() + 1];
        for line in buffer.layout_runs() {
            let left = left_edge(&line);
            // A ligature's letters share its width.
            for glyph in line.glyphs {
                let starts: Vec<usize> = text[glyph.start..glyph.end].grapheme_indices(true).map(|it| it.0).collect();
                let x_at =
                    |share: f32| glyph.x - left + glyph.w * if glyph.level.is_rtl() { 1.0 - share } else { share };
                for (index, start) in starts.iter().enumerate().filter(|_| glyph.w > 0.0) {
                    places[glyph.start + start] = Some(x_at(index as f32 / starts.len() as f32));
                }
                places[glyph.end] = places[glyph.end].or((glyph.w > 0.0).then(|| x_at(1.0)));
            }
        }
        let starts = text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()]);
        let carets = starts.scan(0.0, |x, at| {
            *x = places[at].unwrap_or(*x);
            Some(Caret { bytes: at as u32, x: *x })
        });
        Ok(carets.collect())
    }
}
