//! Has git merge a project's table text by field. Git keeps drivers out of repositories, so each clone needs telling.

use moonseed_base::text;
use std::{fs, path::Path, process::Command};

const KEY: &str = "merge.moonseed.driver";
const ARGUMENTS: &str = "' prefab merge %O %A %B";

/// Does nothing unless the project is in a repository and asks for the driver. One that the user has set stays.
pub fn register(project: &Path) {
    let git = |value: Option<&str>| {
        Command::new("git").current_dir(project).args(["config", "--local", KEY]).args(value).output()
    };
    let is_wanted =
        fs::read(project.join(".gitattributes")).is_ok_and(|bytes| text::decode(&bytes).contains("merge=moonseed"));
    let Some(own) = std::env::current_exe().ok().filter(|_| is_wanted) else { return };
    // Git gives it to a shell, on Windows too.
    let wanted = format!("'{}{ARGUMENTS}", own.to_string_lossy().replace('\'', r"'\''"));
    let Ok(known) = git(None).map(|answer| String::from_utf8_lossy(&answer.stdout).trim().to_owned()) else { return };
    let is_ours = known.is_empty() || known.ends_with(ARGUMENTS);
    if is_ours && known != wanted && git(Some(&wanted)).is_ok_and(|answer| answer.status.success()) {
        log::info!("git now merges this project's prefabs by field");
    }
}
