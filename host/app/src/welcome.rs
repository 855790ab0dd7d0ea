//! The windows that need no project: one that offers to create or open one, and one that says why a game cannot start.

use crate::{
    cli::RunArguments,
    game::{Game, GameOptions},
    project, run,
};
use anyhow::{Context, Result};
use moonseed_base::{Layer, Value};
use std::process::Command;

pub fn offer_projects(arguments: &RunArguments) -> Result<u8> {
    // The tools look at the machine's folders from a project's.
    let nowhere = tempfile::tempdir()?;
    let options = GameOptions {
        starts_editing: true,
        is_attended: true,
        console: arguments.console.then(run::read_standard_input),
        ..GameOptions::default()
    };
    let mut game = Game::start(project::assets([Layer::folder(nowhere.path())]), options)?;
    let status = run::play(&mut game, arguments)?;
    let Some(folder) = game.tools.as_ref().and_then(|tools| tools.host().editing.next_project.take()) else {
        return Ok(status);
    };
    drop((game, nowhere));
    // A process can have only one loop of window events.
    let editor =
        Command::new(std::env::current_exe()?).arg("edit").arg(folder).status().context("cannot start the editor")?;
    Ok(editor.code().map_or(1, |code| code as u8))
}

/// For a player, who has no terminal to read it in.
pub fn show_failure(text: String, arguments: &RunArguments) -> Result<u8> {
    let main = Some(("editor.failure", [("text".into(), Value::String(text))].into()));
    let options = GameOptions { main, is_attended: true, ..GameOptions::default() };
    run::play(&mut Game::start(project::assets([]), options)?, arguments)
}
