//! The paths by which one file names another.

use moonseed_base::{Result, fail, normalise_path};

/// The project's path for one that starts at a file's folder.
pub(crate) fn beside(file: &str, relative: &str) -> Result<String> {
    normalise_path(&file.rsplit_once('/').map_or(relative.to_owned(), |(folder, _)| format!("{folder}/{relative}")))
}

/// The project's path for a URI in a model. Not every exporter escapes them, so `exists` may choose the literal reading.
pub fn resolve_uri(file: &str, uri: &str, exists: impl Fn(&str) -> bool) -> Result<String> {
    let Ok(decoded) = percent_encoding::percent_decode_str(uri).decode_utf8() else {
        fail!("the URI '{uri}' is not UTF-8 once its % escapes are decoded");
    };
    let inside = |relative: &str| beside(file, relative).ok().filter(|_| !relative.starts_with(['/', '\\']));
    let Some(path) = inside(&decoded) else {
        fail!("the URI '{uri}' leads outside the project; put that file in the project, or export as .glb");
    };
    Ok(inside(uri).filter(|literal| *literal != path && !exists(&path) && exists(literal)).unwrap_or(path))
}
