//! An open glTF file: its JSON, and the bytes of its buffer views.

use super::{compression, document};
use crate::Budget;
use base64::Engine;
use gltf::{Document, buffer};
use moonseed_assets::Surroundings;
use moonseed_base::{Error, Result, fail};
use serde_json::Value;
use std::{borrow::Cow, collections::HashMap};

pub struct Container<'a> {
    pub document: Document,
    pub extensions_required: Vec<String>,
    /// The materials and meshes as they are spelt, for what the gltf crate passes over.
    pub raw: Value,
    pub budget: &'a Budget,
    buffers: Vec<Cow<'a, [u8]>>,
    /// The views that were compressed.
    unpacked: HashMap<usize, Vec<u8>>,
}

pub fn is_data_uri(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// `None` for a URI that names a file.
pub fn decode_data_uri(uri: &str) -> Option<Result<Vec<u8>>> {
    let (header, data) = is_data_uri(uri).then(|| uri.split_once(',').unwrap_or((uri, "")))?;
    let bytes = percent_encoding::percent_decode_str(data);
    if !header.to_ascii_lowercase().ends_with(";base64") {
        return Some(Ok(bytes.collect()));
    }
    let digits: Vec<u8> = bytes.filter(|byte| *byte != b'=' && !byte.is_ascii_whitespace()).collect();
    let decoded = base64::engine::general_purpose::STANDARD_NO_PAD.decode(digits);
    Some(decoded.map_err(|error| Error::new(error).context("a data URI is damaged")))
}

impl<'a> Container<'a> {
    pub fn open(bytes: &'a [u8], budget: &'a Budget, around: &mut dyn Surroundings) -> Result<Self> {
        let (text, glb) = document::split(bytes)?;
        let mut json = document::parse_json(&text)?;
        document::mend_numbers(&mut json);
        let extensions_required = document::required_extensions(&json)?;
        let ignored = document::ignored_extensions(&json).join(", ");
        if !ignored.is_empty() {
            around.warn(format!("it is read without these extensions: {ignored}"));
        }
        let raw: Value =
            ["materials", "meshes", "buffers", "bufferViews"].map(|key| (key, json[key].clone())).into_iter().collect();
        let (document, mut buffers, mut counted) = (document::check(json)?, Vec::new(), Vec::new());
        let is_packed = extensions_required.iter().any(|name| name.ends_with("_meshopt_compression"));
        for buffer in document.buffers() {
            let (index, spelt) = (buffer.index(), &raw["buffers"][buffer.index()]);
            // It is there for readers that cannot unpack, and often has no content at all.
            let is_fallback = compression::extension(spelt).is_some_and(|extension| extension["fallback"] == true)
                || is_packed && glb.is_none() && spelt["uri"].is_null();
            let data = match buffer.source() {
                _ if is_fallback => Cow::Borrowed(&[][..]),
                buffer::Source::Bin if index > 0 => Cow::Borrowed(&[][..]),
                buffer::Source::Bin => {
                    let bin = glb.as_ref().and_then(|glb| glb.bin);
                    Cow::Borrowed(bin.ok_or_else(|| Error::new("buffer 0 has no URI and no binary chunk"))?)
                }
                buffer::Source::Uri(uri) if let Some(decoded) = decode_data_uri(uri) => decoded?.into(),
                buffer::Source::Uri(uri) => {
                    let data = around.read(uri).map_err(|error| error.context(format!("buffer {index}")))?;
                    if !counted.contains(&uri) {
                        counted.push(uri);
                        budget.add_input(data.len());
                    }
                    budget.spend(data.len(), 1).map(|()| data)?
                }
            };
            let is_absent = is_fallback || index > 0 && spelt["uri"].is_null();
            if data.len() < buffer.length() && !is_absent {
                fail!("buffer {index} claims {} bytes but has {}", buffer.length(), data.len());
            }
            buffers.push(data);
        }
        let mut unpacked = HashMap::new();
        for (index, view) in raw["bufferViews"].as_array().into_iter().flatten().enumerate() {
            let Some(extension) = compression::extension(view) else { continue };
            let bytes = compression::unpack(extension, &buffers, budget);
            unpacked.insert(index, bytes.map_err(|error| error.context(format!("buffer view {index}")))?);
        }
        Ok(Self { document, extensions_required, raw, budget, buffers, unpacked })
    }

    pub fn view(&self, view: &buffer::View) -> Result<&[u8]> {
        let buffer = &self.buffers[view.buffer().index()];
        let stored = || buffer.get(view.offset()..)?.get(..view.length());
        let bytes = self.unpacked.get(&view.index()).map(Vec::as_slice).or_else(stored);
        bytes.ok_or_else(|| Error::new(format!("buffer view {} reaches past the end of its buffer", view.index())))
    }
}
