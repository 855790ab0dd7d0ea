//! The chunks of a `.glb` file. The gltf crate refuses those that it does not know, which the format says to pass over.

use moonseed_base::{Error, Result, fail};

const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

pub struct Glb<'a> {
    pub json: &'a [u8],
    pub bin: Option<&'a [u8]>,
    /// All the chunks but the first, with their headers.
    after_json: &'a [u8],
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// The content of the first chunk and what follows it, if that chunk has this name.
fn first_chunk<'a>(chunks: &'a [u8], name: &[u8]) -> Result<Option<(&'a [u8], &'a [u8])>> {
    let Some(length) = word(chunks, 0).filter(|_| chunks.get(4..CHUNK_HEADER_BYTES) == Some(name)) else {
        return Ok(None);
    };
    let parts = chunks[CHUNK_HEADER_BYTES..].split_at_checked(length);
    parts.map(Some).ok_or_else(|| Error::new("the file is cut short: a chunk claims more bytes than there are"))
}

impl<'a> Glb<'a> {
    /// `None` for a file that is no `.glb`.
    pub fn read(bytes: &'a [u8]) -> Result<Option<Self>> {
        if !bytes.starts_with(b"glTF") {
            return Ok(None);
        } else if let Some(version) = word(bytes, 4).filter(|version| *version != 2) {
            fail!("it is glTF {version}.0; export it again as glTF 2.0");
        }
        let Some(chunks) = word(bytes, 8).and_then(|length| bytes.get(HEADER_BYTES..length)) else {
            fail!("the file is cut short: its header's length does not fit its {} bytes", bytes.len());
        };
        let Some((json, after_json)) = first_chunk(chunks, b"JSON")? else {
            fail!("not a valid .glb file: its first chunk is not JSON");
        };
        let bin = first_chunk(after_json, b"BIN\0")?.map(|(bin, _)| bin);
        Ok(Some(Self { json, bin, after_json }))
    }

    /// The file with other JSON.
    pub fn with_json(&self, json: String) -> Vec<u8> {
        let mut json = json.into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let whole = HEADER_BYTES + CHUNK_HEADER_BYTES + json.len() + self.after_json.len();
        let [version, whole, length] = [2, whole, json.len()].map(|number| (number as u32).to_le_bytes());
        [b"glTF", &version[..], &whole, &length, b"JSON", &json, self.after_json].concat()
    }
}
