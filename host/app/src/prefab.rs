//! `moonseed prefab`. It reads each file alone and needs no project, as git hands a merge driver temporary copies.

use crate::{cli::PrefabCommand, say};
use anyhow::{Context, Result};
use moonseed_base::{Error, Files, Layer, Reflect, Value, patch, spell_path, table_text::Document, text, write_text};
use moonseed_world::prefab::{FORMAT, structure_problems};
use std::{
    fs,
    path::{Path, PathBuf},
};

pub fn run(command: PrefabCommand) -> Result<u8> {
    match command {
        PrefabCommand::Diff { from, to } => diff(&from, &to),
        PrefabCommand::Merge { base, ours, theirs, out } => {
            merge([&base, &ours, &theirs], out.as_ref().unwrap_or(&ours))
        }
        PrefabCommand::Fmt { paths, check } => format_all(&paths, check),
    }
}

fn read_bytes(file: &Path) -> Result<Vec<u8>> {
    Document::check_size(&file.display().to_string(), file.metadata().map_or(0, |metadata| metadata.len()))?;
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

/// Gives a prefab its `format` line, so that having one or not makes no difference.
fn parse(file: &Path, bytes: &[u8]) -> Result<Document> {
    let document = Document::parse(&file.display().to_string(), bytes)?;
    document.check_format(FORMAT)?;
    let mut value = document.value().clone();
    if *value.get("entities") != Value::Nil {
        value.set_path(&["format"], FORMAT.to_value());
    }
    Ok(document.with_value(value))
}

/// For a file that is new or gone, git gives an empty one.
fn read_version(file: &Path) -> Result<Document> {
    let bytes = read_bytes(file)?;
    parse(file, if bytes.trim_ascii().is_empty() { b"{}" } else { &bytes })
}

fn diff(from: &Path, to: &Path) -> Result<u8> {
    let patch = patch::diff(read_version(from)?.value(), read_version(to)?.value());
    say(Document::new("patch", patch).to_text().trim_end());
    Ok(0)
}

fn merge(files: [&PathBuf; 3], out: &Path) -> Result<u8> {
    let [base, ours, theirs] = [read_version(files[0])?, read_version(files[1])?, read_version(files[2])?];
    let (merged, conflicts) = Document::merge(&base, &ours, &theirs, true);
    write_text(out, &merged.to_text())?;
    for path in &conflicts {
        let side = |document: &Document| match document.value().get_path(path) {
            Value::Nil if !path.iter().any(|step| step.starts_with('[')) => "removes it".to_owned(),
            value if *value != Value::Nil && value.to_string().len() <= 60 => format!("has {value}"),
            _ => "changes it".to_owned(),
        };
        let field = spell_path(path.iter().map(String::as_str));
        log::error!("conflict in {field}: ours {}, theirs {}", side(&ours), side(&theirs));
    }
    // Each side may be sound alone, as when one removes the entity that the other gives a child.
    let problems_of = |document: &Document| structure_problems(document.value());
    let known: Vec<Error> = [&ours, &theirs].into_iter().flat_map(problems_of).collect();
    let new: Vec<Error> = problems_of(&merged).into_iter().filter(|problem| !known.contains(problem)).collect();
    new.iter().for_each(|problem| log::error!("conflict in {problem}"));
    Ok((!conflicts.is_empty() || !new.is_empty()).into())
}

fn format_all(paths: &[PathBuf], only_checks: bool) -> Result<u8> {
    let inside = |folder: &PathBuf| {
        let is_project = folder.join("scripts/main.lua").is_file();
        let (files, folders) = (Files::new(vec![Layer::folder(folder)]), ["prefabs", "data", "assets"]);
        let all = if is_project { folders.iter().flat_map(|it| files.list(it)).collect() } else { files.list("") };
        all.iter()
            .filter(|it| {
                moonseed_base::overlay::can_be_patched(it.trim_end_matches(moonseed_base::overlay::PATCH_ENDING))
            })
            .map(|it| folder.join(it))
            .collect()
    };
    let mut has_failed = false;
    for file in paths.iter().flat_map(|path| if path.is_dir() { inside(path) } else { vec![path.clone()] }) {
        match format_file(&file, only_checks) {
            Ok(false) => {}
            Ok(true) => {
                say(format!("{} {}", if only_checks { "would format" } else { "formatted" }, file.display()));
                has_failed |= only_checks;
            }
            Err(error) => {
                log::error!("{error:#}");
                has_failed = true;
            }
        }
    }
    Ok(has_failed.into())
}

/// Returns whether the file was not canonical.
fn format_file(file: &Path, only_checks: bool) -> Result<bool> {
    let bytes = read_bytes(file)?;
    let canonical = parse(file, &bytes)?.to_text();
    let differs = canonical != text::decode(&bytes);
    if differs && !only_checks {
        write_text(file, &canonical)?;
    }
    Ok(differs)
}
