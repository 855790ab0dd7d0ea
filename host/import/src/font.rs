//! TrueType and OpenType. Glyphs are drawn as they are needed, so a font is only checked and named here.

use moonseed_assets::Font;
use moonseed_base::{Error, Result, fail};
use skrifa::{FontRef, MetadataProvider, raw::TableProvider, string::StringId};

pub fn import(bytes: &[u8]) -> Result<Font> {
    if bytes.starts_with(b"wOF") {
        fail!("it is a web font; use the .ttf or .otf that it was made from");
    }
    let font =
        FontRef::from_index(bytes, 0).map_err(|_| Error::new("it is no TrueType or OpenType font, or is cut short"))?;
    let ends = |table: &&skrifa::raw::TableRecord| table.offset() as usize + table.length() as usize <= bytes.len();
    if let Some(table) = font.table_directory.table_records().iter().find(|table| !ends(table)) {
        fail!("the file is cut short: its table '{}' reaches past the end", table.tag());
    }
    let damaged = |error| Error::new(format!("the font is damaged: {error}"));
    font.head().map(drop).and(font.hmtx().map(drop)).and(font.cmap().map(drop)).map_err(damaged)?;
    let glyphs = font.maxp().map_err(damaged)?.num_glyphs().into();
    if font.outline_glyphs().format().is_none() && font.bitmap_strikes().is_empty() {
        fail!("the font is damaged: it has no glyphs that can be drawn");
    }
    let name = |ids: [StringId; 2]| {
        ids.iter().find_map(|id| Some(font.localized_strings(*id).english_or_first()?.to_string()))
    };
    Ok(Font {
        family: name([StringId::TYPOGRAPHIC_FAMILY_NAME, StringId::FAMILY_NAME]).unwrap_or_default(),
        style: name([StringId::TYPOGRAPHIC_SUBFAMILY_NAME, StringId::SUBFAMILY_NAME]).unwrap_or_default(),
        glyphs,
        bytes: bytes.to_vec(),
    })
}
