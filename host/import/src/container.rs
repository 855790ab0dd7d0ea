//! Opens a glTF file: its JSON, checked, and the buffers and images that it refers to.

use base64::Engine;
use gltf::{Document, Glb, buffer, json};
use moonseed_base::{Error, Files, Result, fail, text};
use std::borrow::Cow;

/// Extensions that a file may require. Of the transform and of unlit materials, only the plain texture is shown.
const READABLE_EXTENSIONS: [&str; 5] = [
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "KHR_materials_unlit",
    "KHR_materials_emissive_strength",
    "KHR_lights_punctual",
];

pub struct Container<'a> {
    files: &'a Files,
    pub path: &'a str,
    pub document: Document,
    buffers: Vec<Cow<'a, [u8]>>,
}

impl<'a> Container<'a> {
    pub fn open(files: &'a Files, path: &'a str, bytes: &'a [u8]) -> Result<Self> {
        let (json, mut blob) = split(bytes)?;
        let mut file = Self { files, path, document: parse(&json)?, buffers: Vec::new() };
        for buffer in file.document.buffers() {
            let data = match buffer.source() {
                buffer::Source::Bin => blob.take().ok_or_else(|| Error::new("the binary chunk is missing"))?,
                buffer::Source::Uri(uri) => file.read_uri(uri)?,
            };
            if data.len() < buffer.length() {
                fail!("buffer {} claims {} bytes but has {}", buffer.index(), buffer.length(), data.len());
            }
            file.buffers.push(data);
        }
        Ok(file)
    }

    pub fn view(&self, view: &buffer::View) -> Result<&[u8]> {
        let buffer = &self.buffers[view.buffer().index()];
        let bytes = buffer.get(view.offset()..).and_then(|rest| rest.get(..view.length()));
        bytes.ok_or_else(|| Error::new(format!("buffer view {} reaches past the end of its buffer", view.index())))
    }

    pub fn read_uri(&self, uri: &str) -> Result<Cow<'static, [u8]>> {
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, encoded) = data.split_once(";base64,").ok_or_else(|| Error::new("a data URI is not base64"))?;
            let decoded = base64::engine::general_purpose::STANDARD_NO_PAD.decode(encoded.trim_end_matches('='));
            return decoded.map(Cow::Owned).map_err(|error| Error::new(error).context("a data URI is damaged"));
        }
        let Ok(relative) = percent_encoding::percent_decode_str(uri).decode_utf8() else {
            fail!("the URI '{uri}' is not UTF-8");
        };
        match self.path.rsplit_once('/') {
            Some((folder, _)) if !relative.starts_with('/') => self.files.read(&format!("{folder}/{relative}")),
            _ => self.files.read(&relative),
        }
    }
}

/// The JSON text, and the binary chunk of a `.glb`.
fn split(bytes: &[u8]) -> Result<(String, Option<Cow<'_, [u8]>>)> {
    const HEADER_BYTES: usize = 12;
    if !bytes.starts_with(b"glTF") {
        return Ok((text::decode(bytes), None));
    }
    let claimed = bytes.get(8..).and_then(|rest| rest.first_chunk()).map(|length| u32::from_le_bytes(*length) as usize);
    if !claimed.is_some_and(|claimed| (HEADER_BYTES..=bytes.len()).contains(&claimed)) {
        fail!("the file is cut short: its header's length does not fit its {} bytes", bytes.len());
    }
    let glb = Glb::from_slice(bytes).map_err(|error| Error::new(error).context("not a valid .glb file"))?;
    Ok((text::decode(&glb.json).trim_end_matches('\0').to_owned(), glb.bin))
}

fn parse(text: &str) -> Result<Document> {
    if text.starts_with("version https://git-lfs") {
        fail!("the file is a Git LFS pointer; fetch its content with `git lfs pull`");
    }
    let invalid = |error: &dyn std::fmt::Display| Error::new(format!("not a valid glTF 2.0 file: {error}"));
    let mut root = json::Root::from_str(text).map_err(|error| invalid(&error))?;
    for required in std::mem::take(&mut root.extensions_required) {
        if !READABLE_EXTENSIONS.contains(&required.as_str()) {
            fail!(
                "it requires the extension {required}; export it again without that (for Draco: without compression)"
            );
        }
    }
    // The gltf crate's validator indexes these before it checks them.
    let accessors =
        root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|primitive| primitive.attributes.values());
    if let Some(index) = accessors.map(|index| index.value()).find(|&index| index >= root.accessors.len()) {
        fail!("a mesh uses accessor {index}, but there are only {}", root.accessors.len());
    }
    if root
        .images
        .iter()
        .any(|image| if image.buffer_view.is_some() { image.mime_type.is_none() } else { image.uri.is_none() })
    {
        fail!("an image has neither a URI nor a buffer view with a MIME type");
    }
    Document::from_json(root).map_err(|error| invalid(&error))
}
