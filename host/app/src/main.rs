//! The one executable.

#[allow(unsafe_code)]
mod allocator;
mod api;
mod asset_news;
mod bake;
mod bench;
mod check;
mod cli;
mod code_editor;
mod cook;
mod debug;
mod display;
mod game;
mod inspect;
mod interface;
mod launch;
mod merge_driver;
mod mod_watch;
mod modding;
mod new;
mod pack;
mod photographs;
mod platform;
mod prefab;
mod project;
mod ragdoll;
mod run;
mod sound;
mod subject;
mod test;
mod view;
mod welcome;
mod window;
mod workers;

/// The bundles that `build.rs` lists.
mod embedded {
    include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
}

use clap::Parser;
use cli::{Cli, Command, RunArguments};
use moonseed_diagnostics::{
    logging,
    terminal::{self, Stream},
};
use moonseed_pack::Pack;
use std::{path::Path, process::ExitCode};
use subject::{Source, Subject};

fn main() -> ExitCode {
    let cli = Cli::parse();
    logging::start();
    allocator::return_memory_in_background();
    let Some(command) = cli.command else { return ExitCode::from(to_status(start_plainly(&cli.run))) };
    let outcome = match command {
        Command::Run(arguments) => {
            debug::listening(arguments.debugging.port, |debugger| run::run(&arguments, false, debugger))
        }
        Command::Edit(arguments) => {
            debug::listening(arguments.debugging.port, |debugger| run::run(&arguments, true, debugger))
        }
        Command::New { dir } => new::create(&dir).map(|()| 0),
        Command::Test(arguments) => {
            debug::listening(arguments.debugging.port, |debugger| test::run(arguments, debugger))
        }
        Command::Debug => debug::serve(),
        Command::Check { dir, fix, modding } => {
            Subject::find(&dir, &modding.folders).and_then(|it| check::run(&it, fix))
        }
        Command::Mod(arguments) => modding::run(&arguments).map(|()| 0),
        Command::Cook(arguments) => cook::run(&arguments),
        Command::Pack(arguments) => pack::run(&arguments),
        Command::Bake(arguments) => bake::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments).map(|()| 0),
        Command::Ragdoll { model, out } => ragdoll::run(&model, out.as_deref()).map(|()| 0),
        Command::View(arguments) => view::run(arguments),
        Command::Prefab(command) => prefab::run(command),
        Command::Api(arguments) => api::run(&arguments).map(|()| 0),
        Command::Bench(arguments) => bench::run(&arguments).map(|()| 0),
    };
    ExitCode::from(to_status(outcome))
}

/// With no command, as by a double click.
fn start_plainly(arguments: &RunArguments) -> anyhow::Result<u8> {
    let names_no_project = arguments.dir == Path::new(".");
    let is_seen = !arguments.headless && arguments.frames.is_none() && platform::has_display();
    match names_no_project.then(Pack::own).flatten() {
        Some(Ok(pack)) => run::run_subject(
            &Subject::new(Source::Pack(pack.into()), &arguments.modding.folders)?,
            arguments,
            false,
            None,
        ),
        Some(Err(error)) if is_seen => {
            log::error!("{error:#}");
            welcome::show_failure(format!("{error:#}"), arguments).map(|_| 1)
        }
        Some(Err(error)) => Err(error),
        None if names_no_project && is_seen && project::check(&arguments.dir).is_err() => {
            welcome::offer_projects(arguments)
        }
        None => debug::listening(arguments.debugging.port, |debugger| run::run(arguments, false, debugger)),
    }
}

fn to_status(outcome: anyhow::Result<u8>) -> u8 {
    outcome.unwrap_or_else(|error| {
        log::error!("{error:#}");
        1
    })
}

/// Like `1 file` or `3 files`.
fn count_of(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn say(line: impl std::fmt::Display) {
    terminal::write_line(Stream::Output, line);
}
