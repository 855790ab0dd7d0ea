//! `moonseed mod`.

use crate::{
    api,
    cli::{ModArguments, ModCommand},
    count_of, embedded, new, project, say,
    subject::{MODS_FOLDER, Opened, Purpose, Subject},
};
use anyhow::{Context, Result, bail};
use moonseed_base::overlay::{ModInfo, can_be_patched};
use std::path::{Path, PathBuf};

/// Gives a mod's folder the type definitions, and the game's scripts and table text to read.
pub fn write_references(subject: &Subject, folder: &Path) -> Result<PathBuf> {
    let (files, copies) = (project::files([subject.layer()]), folder.join(project::OWN_FOLDER).join("game"));
    let _ = std::fs::remove_dir_all(&copies);
    let is_of_engine = |path: &str| path.starts_with("scripts/engine/") || path.starts_with("scripts/editor/");
    for path in ["scripts", "prefabs", "data", "assets"].into_iter().flat_map(|it| files.list_own(it)) {
        if (path.ends_with(".lua") || can_be_patched(&path)) && !is_of_engine(&path) {
            project::write_file(&copies.join(&path), files.read(&path)?)?;
        }
    }
    api::write_for_project(folder)
}

fn create(subject: &Subject, opened: &Opened, name: &str) -> Result<()> {
    moonseed_mods::check_name(name)?;
    // A packed game's own folder may be read-only.
    let home = subject.project().map(Path::to_owned).or_else(|| subject.data_folder(&opened.config));
    let folder = home.context("there is no data folder for this user")?.join(MODS_FOLDER).join(name);
    new::write_template(&folder, embedded::MOD_TEMPLATE)?;
    write_references(subject, &folder)?;
    say(format!("made a mod in {}", folder.display()));
    Ok(())
}

fn describe(each: &ModInfo) -> String {
    let state = match &each.problem {
        _ if !each.is_enabled => "off".to_owned(),
        Some(problem) => format!("off, as {problem}"),
        None if each.is_trusted => "on, trusted".to_owned(),
        None if each.needs_trust => "on, without its shaders and editor scripts".to_owned(),
        None => "on".to_owned(),
    };
    format!("{} {}: {state}", each.name, each.version)
}

fn export(opened: &Opened, name: &str, out: Option<&Path>) -> Result<()> {
    let (shelf, overlay) = (opened.mods.shelf.borrow(), opened.assets.files().overlay());
    let (place, out) = (shelf.place_of(name)?, out.map_or(PathBuf::from(format!("{name}.zip")), Path::to_owned));
    if !place.is_dir() {
        bail!("{} is a zip already", place.display());
    } else if out.exists() && out.extension().is_none_or(|ending| ending != "zip") {
        bail!("{} is there already and is no zip, so it is left alone", out.display());
    } else if let Some(problem) = overlay.mods.iter().find(|it| it.name == name).and_then(|it| it.problem.as_ref()) {
        bail!("nothing was exported, as the mod cannot load: {problem}");
    }
    let count = moonseed_mods::export(name, place, &out)?;
    say(format!("wrote {} to {}", count_of(count, "file"), std::path::absolute(out)?.display()));
    Ok(())
}

pub fn run(arguments: &ModArguments) -> Result<()> {
    let subject = match &arguments.command {
        ModCommand::Export { name, .. } if name.contains(['/', '\\']) => {
            Subject::find(Path::new(name), &arguments.folders)?
        }
        _ => Subject::find(&arguments.game, &arguments.folders)?,
    };
    let opened = subject.open(Purpose::Play, []);
    let shelf = || opened.mods.shelf.borrow_mut();
    let switch =
        |names: &[String], is_on| shelf().choose(names, |it| names.iter().for_each(|name| it.set_enabled(name, is_on)));
    let trust = |names: &[String], is_trusted| names.iter().try_for_each(|name| shelf().set_trusted(name, is_trusted));
    match &arguments.command {
        ModCommand::New { name } => return create(&subject, &opened, name),
        ModCommand::Export { name, out } => {
            let by_path = subject.focus.as_ref().filter(|_| name.contains(['/', '\\']));
            return export(&opened, by_path.map_or(name, |focus| &focus.name), out.as_deref());
        }
        ModCommand::List => {}
        ModCommand::Enable { names } => switch(names, true)?,
        ModCommand::Disable { names } => switch(names, false)?,
        ModCommand::Trust { names } => trust(names, true)?,
        ModCommand::Distrust { names } => trust(names, false)?,
        ModCommand::Order { names } => shelf().choose(names, |it| it.set_order(names.clone()))?,
    }
    shelf().refresh();
    let overlay = opened.assets.files().overlay();
    overlay.mods.iter().map(describe).for_each(say);
    if overlay.mods.is_empty() {
        let folders: Vec<String> = shelf().folders().iter().map(|it| it.display().to_string()).collect();
        say(format!("there are no mods in {}", folders.join(" or ")));
    }
    Ok(())
}
