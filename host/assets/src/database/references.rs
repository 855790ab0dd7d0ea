//! Finds the paths that a file names. Scripts, table text and RON are all read alike: as quoted texts among comments.

use crate::{AssetKind, Importer, beside, kind::has_ending};
use moonseed_base::{normalise_path, text};
use serde::{Deserialize, Serialize};
use std::ops::Range;

const TEXTS: [&str; 9] =
    [".lua", ".prefab", ".data", ".material", ".particles", ".animgraph", ".animset", ".ragdoll", ".ron"];
const MODELS: [&str; 2] = [".gltf", ".glb"];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Reference {
    Path(String),
    /// As a model spells it.
    Uri(String),
    /// What a script requires.
    Module(String),
}

/// A quoted path.
pub(super) struct Mention {
    /// With its quotes.
    pub range: Range<usize>,
    pub line: usize,
    pub path: String,
    /// What follows the path of a model to name one of its materials, from the `#` on.
    pub tail: String,
}

pub(super) fn is_text(path: &str) -> bool {
    has_ending(path, &TEXTS)
}

pub(super) fn may_have(path: &str) -> bool {
    is_text(path) || has_ending(path, &MODELS)
}

pub(super) fn find(path: &str, bytes: &[u8], importer: &dyn Importer) -> Vec<Reference> {
    if !is_text(path) {
        return importer.uris(bytes).into_iter().map(Reference::Uri).collect();
    }
    let text = text::decode(bytes);
    let is_required = |range: &Range<usize>| text[..range.start].trim_end_matches(['(', ' ']).ends_with("require");
    let modules = literals(path, &text).filter(|(range, _)| is_required(range));
    let modules = modules.map(|(_, name)| Reference::Module(name.to_owned()));
    mentions(path, &text).into_iter().map(|mention| Reference::Path(mention.path)).chain(modules).collect()
}

pub(super) fn mentions(file: &str, text: &str) -> Vec<Mention> {
    let (mut line, mut counted) = (1, 0);
    let mention = |(range, inner): (Range<usize>, &str)| {
        let (inner, tail) =
            inner.split_at(AssetKind::split_material(inner).map_or(inner.len(), |(model, _)| model.len()));
        let is_file = AssetKind::of(inner).is_some() || has_ending(inner, &[".prefab", ".data"]);
        let path = match inner.contains(['/', '\\']) {
            true if is_file => normalise_path(inner),
            false if is_file && has_ending(file, &[".ron"]) => beside(file, inner),
            _ => return None,
        };
        line += text[std::mem::replace(&mut counted, range.start)..range.start].matches('\n').count();
        Some(Mention { range, line, path: path.ok()?, tail: tail.to_owned() })
    };
    literals(file, text).filter_map(mention).collect()
}

/// The length of the long bracket, like `[==[`, that starts a text, and that of all up to the end of its closing one.
fn long_bracket(text: &str) -> Option<(usize, usize)> {
    let level = text.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    text[1 + level..].starts_with('[').then(|| {
        let closing = text.find(&format!("]{}]", "=".repeat(level)));
        closing.map_or((0, text.len()), |start| (level + 2, start + level + 2))
    })
}

/// Each quoted text: its range with the quotes, and what stands between them.
fn literals<'a>(file: &str, text: &'a str) -> impl Iterator<Item = (Range<usize>, &'a str)> + use<'a> {
    let (is_ron, mut at) = (has_ending(file, &[".ron"]), 0);
    std::iter::from_fn(move || {
        loop {
            let start = at + text[at..].find(['"', '\'', '`', '-', '/', '['])?;
            let rest = &text[start..];
            let to_line_end = || rest.find('\n').unwrap_or(rest.len());
            let (quote, length) = match rest.as_bytes() {
                [b'/', b'/', ..] if is_ron => (0, to_line_end()),
                [b'/', b'*', ..] if is_ron => (0, rest.find("*/").map_or(rest.len(), |end| end + 2)),
                [b'-', b'-', ..] if !is_ron => {
                    (0, long_bracket(&rest[2..]).map_or_else(to_line_end, |(_, all)| all + 2))
                }
                [b'[', ..] if !is_ron => long_bracket(rest).unwrap_or((0, 1)),
                [quote @ (b'"' | b'\'' | b'`'), inner @ ..] => {
                    let mut is_escaped = false;
                    let is_end = |byte: &u8| {
                        let was_escaped = std::mem::replace(&mut is_escaped, false);
                        is_escaped = *byte == b'\\' && !was_escaped;
                        (byte == quote || *byte == b'\n') && !was_escaped
                    };
                    inner.iter().position(is_end).map_or((0, 1), |end| (usize::from(inner[end] == *quote), end + 2))
                }
                _ => (0, 1),
            };
            at = start + length;
            if quote > 0 {
                return Some((start..at, &text[start + quote..at - quote]));
            }
        }
    })
}

#[cfg(test)]
mod tests {
    fn found(file: &str, text: &str) -> Vec<(usize, String)> {
        super::mentions(file, text).into_iter().map(|mention| (mention.line, mention.path)).collect()
    }

    #[test]
    fn comments_and_other_texts_are_passed_over() {
        let script = "-- it's \"assets/a.glb\"\nf('assets/b.glb', \"say \\\"hi\\\"\", x[1]) --[[\n'assets/c.glb' ]]\n\
            g([==[assets/d.PNG]==], name .. '.glb', \"assets\\\\e.vox\")";
        let expected = [(2, "assets/b.glb"), (4, "assets/d.PNG"), (4, "assets/e.vox")];
        assert_eq!(found("scripts/x.lua", script), expected.map(|(line, path)| (line, path.to_owned())));
        let description = "// \"a.glb\"\n(source: \"b.glb\" /* \"c.glb\" */)";
        assert_eq!(found("assets/kit/x.model.ron", description), [(2, "assets/kit/b.glb".to_owned())]);
    }
}
