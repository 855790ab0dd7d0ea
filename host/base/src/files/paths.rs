//! How a project's paths are spelt.

use super::Files;
use crate::{Result, fail};

/// Spells a path with forward slashes and no `.` or `..`, and refuses one that leaves the project.
pub fn normalise_path(path: &str) -> Result<String> {
    if path.starts_with(['/', '\\']) || path.contains(':') {
        fail!("{path}: a path is relative to the project's folder, like assets/models/crate.glb");
    }
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.pop().is_some() => {}
            ".." => fail!("{path}: the path leads out of the project's folder"),
            name => parts.push(name),
        }
    }
    Ok(parts.join("/"))
}

/// What a shader's `#include "name"` means: a file beside it, or else one in `shaders/`.
pub fn include_path(files: &Files, includer: &str, name: &str) -> Result<String> {
    let beside = includer.rsplit_once('/').and_then(|(folder, _)| normalise_path(&format!("{folder}/{name}")).ok());
    beside.filter(|path| files.exists(path)).map_or_else(|| normalise_path(&format!("shaders/{name}")), Ok)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_path_leaves_the_project() {
        for path in ["../secret", "a/../../secret", "/etc/hostname", "C:\\secret", "\\\\server\\share"] {
            assert!(normalise_path(path).is_err(), "{path}");
        }
    }
}
