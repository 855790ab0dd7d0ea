//! Writes sections as one Markdown page.

use super::{Field, Section, SectionKind, Signature, one_line};

const CHAPTERS: [(SectionKind, &str); 5] = [
    (SectionKind::Module, "Modules"),
    (SectionKind::Class, "Classes"),
    (SectionKind::Component, "Components"),
    (SectionKind::Record, "Tables"),
    (SectionKind::Choice, "Choices"),
];

pub(super) fn markdown(sections: &mut [Section]) -> String {
    sections.sort_by(|a, b| a.name.cmp(&b.name));
    let mut contents =
        String::from("# API reference\n\nWritten by `moonseed api`. A type that ends in `?` may be nil.\n\n");
    let mut chapters = String::new();
    for (kind, title) in CHAPTERS {
        let members = || sections.iter().filter(|section| section.kind == kind);
        let link = |it: &Section| format!("[{}](#{})", it.name, it.name.to_lowercase().replace('.', ""));
        contents += &format!("- **{title}:** {}\n", members().map(link).collect::<Vec<_>>().join(", "));
        chapters += &format!("\n## {title}\n{}", members().map(section).collect::<String>());
    }
    contents + &chapters
}

fn section(section: &Section) -> String {
    let mut text = format!("\n### {}\n\n{}\n", section.name, section.doc);
    if !section.fields.is_empty() {
        text += &table(if section.kind == SectionKind::Choice { "Value" } else { "Field" }, &section.fields);
    }
    if !section.operators.is_empty() {
        text += "\n";
        text.extend(section.operators.iter().map(|operator| format!("- {}\n", one_line(&operator.doc))));
    }
    section.functions.iter().fold(text, |text, it| text + &function(it))
}

/// Columns that would be empty are left out.
fn table(noun: &str, fields: &[Field]) -> String {
    let code = |text: &str| if text.is_empty() { String::new() } else { format!("`{text}`") };
    let cells = |it: &Field| [code(&it.name), code(&it.ty), code(&it.default), one_line(&it.doc)];
    let rows: Vec<[String; 4]> = fields.iter().map(cells).collect();
    let line = |cells: &[String; 4]| {
        let used = (0..4).filter(|&column| rows.iter().any(|row| !row[column].is_empty()));
        used.fold("|".to_owned(), |line, column| format!("{line} {} |", cells[column].replace('|', "\\|"))) + "\n"
    };
    let head = [[noun, "Type", "Default", "Meaning"], ["---"; 4]].map(|cells| line(&cells.map(str::to_owned)));
    format!("\n{}{}", head.concat(), rows.iter().map(line).collect::<String>())
}

fn function(function: &Signature) -> String {
    let parameters: Vec<String> = function.parameters.iter().map(|it| format!("{}: {}", it.name, it.ty)).collect();
    let results =
        if function.results.is_empty() { String::new() } else { format!(": {}", function.results.join(", ")) };
    let mut text = format!("\n**`{}({}){results}`**", function.name, parameters.join(", "));
    let receiver = format!("self: {}, ", function.name.split(':').next().unwrap_or_default());
    let overloads = function.overloads.iter().map(|it| it.trim_start_matches("fun").replace(&receiver, ""));
    text.extend(overloads.map(|overload| format!("  \n**`{}{overload}`**", function.name)));
    text += &format!("\n\n{}\n", function.doc);
    let explained = function.parameters.iter().filter(|parameter| !parameter.doc.is_empty());
    let notes: String = explained.map(|parameter| format!("- `{}`: {}\n", parameter.name, parameter.doc)).collect();
    if notes.is_empty() { text } else { format!("{text}\n{notes}") }
}
