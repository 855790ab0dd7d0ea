//! Checks a `.vox` file's frame. The dot_vox crate passes over what it cannot read, and ignores the ids of nodes.

use dot_vox::DotVoxData;
use moonseed_base::{Error, Result, fail};

const HEADER_BYTES: usize = 12;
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

pub fn parse(bytes: &[u8]) -> Result<Parsed> {
    let [b"MAIN", _, mut rest] = take_chunk(&mut bytes.get(8..).unwrap_or_default())? else {
        fail!("not a valid .vox file: it has no MAIN chunk");
    };
    let mut chunks = Vec::new();
    while !rest.is_empty() {
        let [name, content, children] = take_chunk(&mut rest)?;
        if !children.is_empty() || !name.is_ascii() {
            fail!("not a valid .vox file: chunk {} is damaged", chunks.len());
        } else if name == b"XYZI" && word(content, 0).is_none_or(|count| count as usize >= content.len() / 4) {
            fail!("an object claims {} voxels in {} bytes", word(content, 0).unwrap_or(0), content.len());
        }
        chunks.push((name, content));
    }
    let data = dot_vox::load_bytes(bytes).map_err(|_| Error::new("not a valid .vox file"))?;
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
    ];
    if let Some((noun, ..)) = counts.iter().find(|(_, stored, read)| stored != read) {
        fail!("not a valid .vox file: one of its {noun} is damaged");
    }
    let words = |content: &[u8]| content.as_chunks().0.iter().map(|bytes| u32::from_le_bytes(*bytes)).collect();
    Ok(Parsed { data, node_ids, layer_ids, old_materials: named(&[b"MATT"]).map(words).collect() })
}
