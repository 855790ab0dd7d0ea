//! The one executable.

mod api;
mod bench;
mod check;
mod cli;
mod display;
mod game;
mod hud;
mod logging;
mod new;
mod platform;
mod prefab;
mod project;
mod run;
mod test;
mod window;

/// The bundles that `build.rs` lists.
mod embedded {
    include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
}

use clap::Parser;
use cli::{Cli, Command};
use std::process::ExitCode;

/// Levels and scripts make many small allocations, which the system's allocator serves slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = Cli::parse();
    logging::start();
    let outcome = match cli.command.unwrap_or(Command::Run(cli.run)) {
        Command::Run(arguments) => run::run(&arguments),
        Command::New { dir } => new::create(&dir).map(|()| 0),
        Command::Test(arguments) => test::run(arguments),
        Command::Check { dir } => check::run(&dir),
        Command::Prefab(command) => prefab::run(command),
        Command::Api(arguments) => api::run(&arguments).map(|()| 0),
        Command::Bench(arguments) => bench::run(&arguments).map(|()| 0),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        log::error!("{error:#}");
        1
    }))
}

/// Prints a line. A reader that has gone away, as `head` does, is no reason to panic.
fn say(line: impl std::fmt::Display) {
    use std::io::Write;
    let _ = writeln!(std::io::stdout(), "{line}");
}
