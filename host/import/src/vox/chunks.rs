//! Checks a `.vox` file's frame, and hands the dot_vox crate chunks that it can read. It passes over any other, and
//! ignores the ids of nodes.

use dot_vox::DotVoxData;
use moonseed_base::{Error, Result, fail};
use std::borrow::Cow;

const HEADER_BYTES: usize = 12;
/// Later ones only add chunks.
const VERSION: u32 = 150;
const NODES: [&[u8]; 3] = [b"nTRN", b"nGRP", b"nSHP"];

pub struct Parsed {
    pub data: DotVoxData,
    /// Of each of `data.scenes`, and of `data.layers`.
    pub node_ids: Vec<u32>,
    pub layer_ids: Vec<u32>,
    /// The chunks in which old versions kept materials.
    pub old_materials: Vec<Vec<u32>>,
}

fn word(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Takes a chunk off the front: its name, its content and its children.
fn take_chunk<'a>(rest: &mut &'a [u8]) -> Result<[&'a [u8]; 3]> {
    let mut take = || {
        let header = rest.split_off(..HEADER_BYTES)?;
        Some([&header[..4], rest.split_off(..word(header, 4)? as usize)?, rest.split_off(..word(header, 8)? as usize)?])
    };
    take().ok_or_else(|| Error::new("the file is cut short: a chunk claims more bytes than there are"))
}

/// Of a chunk that starts with an id and a dictionary. The format names no encoding, and dot_vox takes just UTF-8.
fn with_utf8_dictionary(mut content: &[u8]) -> Option<Vec<u8>> {
    let mut mended = content.split_off(..8)?.to_vec();
    for _ in 0..2 * u64::from(word(&mended, 4)?) {
        let length = word(content.split_off(..4)?, 0)?;
        let text = String::from_utf8_lossy(content.split_off(..length as usize)?);
        mended.extend((text.len() as u32).to_le_bytes().into_iter().chain(text.bytes()));
    }
    Some([&mended[..], content].concat())
}

/// Index 0 is an empty cell, which dot_vox would take for index 1.
fn without_empty_cells(content: &[u8]) -> Result<Vec<u8>> {
    let count = word(content, 0).unwrap_or(0);
    let Some(cells) = content.as_chunks::<4>().0.get(1..=count as usize) else {
        fail!("an object claims {count} voxels in {} bytes", content.len());
    };
    let filled = || cells.iter().filter(|cell| cell[3] != 0);
    Ok((filled().count() as u32).to_le_bytes().into_iter().chain(filled().flatten().copied()).collect())
}

/// The chunks with no children of their own, as none that is known has any.
fn plain_file(chunks: &[(&[u8], &[u8])]) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    for &(name, content) in chunks {
        let content: Cow<[u8]> = match name {
            b"XYZI" => without_empty_cells(content)?.into(),
            b"RGBA" if !content.len().is_multiple_of(4) => fail!("not a valid .vox file: its palette is damaged"),
            b"nTRN" | b"nGRP" | b"nSHP" | b"LAYR" | b"MATL" => with_utf8_dictionary(content).unwrap_or_default().into(),
            _ => content.into(),
        };
        body.extend([name, &(content.len() as u32).to_le_bytes(), &[0; 4], &content].concat());
    }
    Ok([b"VOX ", &VERSION.to_le_bytes()[..], b"MAIN", &[0; 4], &(body.len() as u32).to_le_bytes(), &body].concat())
}

pub fn parse(bytes: &[u8]) -> Result<Parsed> {
    let [b"MAIN", _, mut rest] = take_chunk(&mut bytes.get(8..).unwrap_or_default())? else {
        fail!("not a valid .vox file: it has no MAIN chunk");
    };
    let mut chunks = Vec::new();
    while !rest.is_empty() {
        let [name, content, _] = take_chunk(&mut rest)?;
        if !name.is_ascii() {
            fail!("not a valid .vox file: chunk {} is damaged", chunks.len());
        }
        chunks.push((name, content));
    }
    let data = dot_vox::load_bytes(&plain_file(&chunks)?).map_err(|_| Error::new("not a valid .vox file"))?;
    let named = |names: &'static [&[u8]]| {
        chunks.iter().filter(move |(name, _)| names.contains(name)).map(|(_, content)| *content)
    };
    let ids = |names| named(names).map(|content| word(content, 0).unwrap_or(0)).collect::<Vec<u32>>();
    let (node_ids, layer_ids) = (ids(&NODES), ids(&[b"LAYR"]));
    let counts = [
        ("objects", named(&[b"XYZI"]).count(), data.models.len()),
        ("sizes", named(&[b"SIZE"]).filter(|content| content.len() >= 12).count(), data.models.len()),
        ("scene nodes", node_ids.len(), data.scenes.len()),
        ("layers", layer_ids.len(), data.layers.len()),
        ("materials", named(&[b"MATL"]).count(), data.materials.len()),
    ];
    if let Some((noun, ..)) = counts.iter().find(|(_, stored, read)| stored != read) {
        fail!("not a valid .vox file: one of its {noun} is damaged");
    }
    let words = |content: &[u8]| content.as_chunks().0.iter().map(|bytes| u32::from_le_bytes(*bytes)).collect();
    Ok(Parsed { data, node_ids, layer_ids, old_materials: named(&[b"MATT"]).map(words).collect() })
}
