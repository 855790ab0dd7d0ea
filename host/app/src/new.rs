//! `moonseed new`.

use crate::{api, embedded, merge_driver, project, say};
use anyhow::{Result, bail};
use moonseed_base::EmbeddedFiles;
use std::{fs, path::Path};

/// It stands only inside strings.
const NAME_IN_TEMPLATE: &str = "NAME";

pub fn write_template(folder: &Path, template: EmbeddedFiles) -> Result<()> {
    // Hidden files may be there, such as those of a repository that has just been made.
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    if folder.is_file() || entries.any(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        bail!("{} is not an empty folder; nothing was written", folder.display());
    }
    let whole = std::path::absolute(folder)?;
    let name = escape_for_lua(&whole.file_name().unwrap_or_default().to_string_lossy());
    for (path, bytes) in template.iter().filter(|(path, _)| !folder.join(path).exists()) {
        project::write_file(&folder.join(path), String::from_utf8_lossy(bytes).replace(NAME_IN_TEMPLATE, &name))?;
    }
    Ok(())
}

pub fn create(folder: &Path) -> Result<()> {
    write_template(folder, embedded::TEMPLATE)?;
    api::write_for_project(folder)?;
    merge_driver::register(folder);
    say(format!(
        "made a project in {}; in there, `moonseed` plays it and `moonseed test` runs its spec",
        folder.display()
    ));
    Ok(())
}

fn escape_for_lua(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_ascii_control() => format!("\\{:03}", letter as u8),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
