//! Describes the API in files: definitions for lua-language-server, and a reference in Markdown.

mod annotations;
mod definitions;
mod reference;
mod schema;

use moonseed_base::{Files, Result, text};

/// One module, class, record or choice, wherever it is declared.
#[derive(Default)]
struct Section {
    kind: SectionKind,
    name: String,
    doc: String,
    /// A choice's variants are fields with no type.
    fields: Vec<Field>,
    functions: Vec<Signature>,
    operators: Vec<Signature>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum SectionKind {
    #[default]
    Module,
    Class,
    Component,
    Record,
    Choice,
}

#[derive(Clone, Default)]
struct Field {
    name: String,
    /// As LuaLS spells it.
    ty: String,
    doc: String,
    default: String,
}

#[derive(Default)]
struct Signature {
    /// As a script calls it: `physics.raycast` or `Entity:look_at`.
    name: String,
    doc: String,
    parameters: Vec<Field>,
    results: Vec<String>,
    /// Other ways to call it, as LuaLS function types.
    overloads: Vec<String>,
}

/// Every generated file, with its path. The reference also covers the public Lua of the engine in `files`.
pub fn all(files: &Files) -> Result<Vec<(String, String)>> {
    let mut sections = schema::public_sections();
    let mut generated = definitions::files(&sections, &schema::internal_sections());
    for path in files.list("scripts/engine") {
        let inner = path.trim_start_matches("scripts/engine/").trim_start_matches("classes/");
        if !inner.contains('/') && inner.ends_with(".lua") {
            annotations::add_file(&text::decode(&files.read(&path)?), &mut sections);
        }
    }
    generated.push(("reference.md".into(), reference::markdown(&mut sections)));
    Ok(generated)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
