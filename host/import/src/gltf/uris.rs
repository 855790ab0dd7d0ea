//! The files that a glTF file names.

use super::{
    container::is_data_uri,
    document::{each, parse_json, split},
};
use moonseed_base::{Error, Result, text};
use serde_json::Value;

fn visit(json: &mut Value, mut visitor: impl FnMut(&mut String)) {
    for list in ["buffers", "images"] {
        for item in each(json, list) {
            match item.get_mut("uri") {
                Some(Value::String(uri)) if !is_data_uri(uri) => visitor(uri),
                _ => {}
            }
        }
    }
}

/// Of a damaged file, none.
pub fn list(bytes: &[u8]) -> Vec<String> {
    let json = split(bytes).ok().filter(|(text, _)| text.contains("\"uri\"")).map(|(text, _)| parse_json(&text));
    let mut uris = Vec::new();
    json.into_iter().flatten().for_each(|mut json| visit(&mut json, |uri| uris.push(uri.clone())));
    uris
}

pub fn replace(bytes: &[u8], new_uri: &dyn Fn(&str) -> Option<String>) -> Result<Vec<u8>> {
    let (mut text, glb) = split(bytes)?;
    let mut wanted = parse_json(&text)?;
    visit(&mut wanted, |uri| {
        let Some(new) = new_uri(uri) else { return };
        text = text.replace(&Value::from(uri.as_str()).to_string(), &Value::from(new.as_str()).to_string());
        *uri = new;
    });
    // Replacing in the text keeps the file's layout, but misses a URI with escapes and may hit a name.
    if parse_json(&text).ok().as_ref() != Some(&wanted) {
        text = serde_json::to_string_pretty(&wanted).map_err(Error::new)?;
    }
    Ok(match glb {
        Some(glb) => glb.with_json(text),
        None => text::encode_like(bytes, &text),
    })
}
