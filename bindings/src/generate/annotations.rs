//! Sections from the LuaLS annotations of the engine's public Lua.

use super::{Field, Section, SectionKind, Signature};

/// Adds each annotated class of a file, and each annotated function of the table that was last declared as one.
pub(super) fn add_file(source: &str, sections: &mut Vec<Section>) {
    let (mut block, mut owner) = (Vec::new(), None);
    for line in source.lines().map(str::trim_end).chain([""]) {
        if let Some(text) = line.strip_prefix("---") {
            block.push(text);
            continue;
        }
        let block = std::mem::take(&mut block);
        let doc = block.iter().filter(|line| !line.starts_with('@')).copied().collect::<Vec<_>>().join("\n");
        if let Some(name) = tagged(&block, "class").filter_map(|text| text.split([':', ' ']).next()).next() {
            let table = line.strip_prefix("local ").and_then(|rest| rest.split(' ').next());
            let index = section_index(sections, name, table.is_some());
            let section = &mut sections[index];
            section.doc = [section.doc.as_str(), &doc].join("\n").trim().to_owned();
            section.fields.extend(tagged(&block, "field").filter(|text| !is_hidden(text)).map(field));
            owner = table.map(|table| (table, index)).or(owner);
        } else if let (Some(call), Some((table, index))) = (line.strip_prefix("function "), owner) {
            let name = call.split('(').next().unwrap_or_default();
            let member = name.strip_prefix(table).filter(|member| member.starts_with(['.', ':']));
            if member.is_some() && !doc.is_empty() && !block.contains(&"@package") {
                sections[index].functions.push(Signature {
                    name: name.into(),
                    doc,
                    parameters: tagged(&block, "param").map(field).collect(),
                    results: tagged(&block, "return").map(|text| split_type(text).0.into()).collect(),
                    overloads: tagged(&block, "overload").map(str::to_owned).collect(),
                });
            }
        }
    }
}

fn is_hidden(field: &str) -> bool {
    ["private ", "package ", "["].iter().any(|start| field.starts_with(start))
}

fn section_index(sections: &mut Vec<Section>, name: &str, has_table: bool) -> usize {
    sections.iter().position(|section| section.name == name).unwrap_or_else(|| {
        let kind = match (name.starts_with("engine."), has_table) {
            (true, _) => SectionKind::Module,
            (false, true) => SectionKind::Class,
            (false, false) => SectionKind::Record,
        };
        sections.push(Section { kind, name: name.into(), ..Section::default() });
        sections.len() - 1
    })
}

fn tagged<'a>(block: &[&'a str], tag: &str) -> impl Iterator<Item = &'a str> {
    block.iter().filter_map(move |line| line.strip_prefix('@')?.strip_prefix(tag)?.strip_prefix(' '))
}

/// Reads `name type doc`.
fn field(text: &str) -> Field {
    let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
    let ((ty, doc), mark) = (split_type(rest), if name.ends_with('?') { "?" } else { "" });
    let (name, ty) = (name.trim_end_matches('?').into(), format!("{}{mark}", ty.replace('`', "")));
    Field { name, ty, doc: doc.into(), default: String::new() }
}

/// A type ends at the first space that is outside brackets and follows no colon.
fn split_type(text: &str) -> (&str, &str) {
    let (mut depth, mut previous) = (0, ' ');
    let end = text.find(|letter: char| {
        depth += i32::from("(<{".contains(letter)) - i32::from(")>}".contains(letter));
        std::mem::replace(&mut previous, letter) != ':' && letter == ' ' && depth == 0
    });
    end.map_or((text, ""), |end| (&text[..end], text[end..].trim()))
}
