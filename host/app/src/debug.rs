//! `moonseed debug`, and the flag `--debug`.

use crate::{
    cli::{Cli, Command},
    project, run, test,
};
use anyhow::{Context, Result};
use clap::Parser;
use moonseed_bindings::Debugger;
use moonseed_diagnostics::terminal::Capture;
use serde_json::Value as Json;
use std::{path::Path, rc::Rc};

/// Reads what a launch configuration asks for.
fn read_launch(launch: &Json) -> Result<Command, String> {
    let text = |name: &str| match &launch[name] {
        Json::Null => Ok(None),
        given => given.as_str().map(Some).ok_or(format!("'{name}' must be a text")),
    };
    let project = Path::new(text("project")?.unwrap_or("."));
    std::env::set_current_dir(project)
        .map_err(|error| format!("cannot open the project {}: {error}", project.display()))?;
    let mut line = match text("specs")? {
        Some(specs) => vec!["moonseed", "test", specs],
        None => project::check(&std::env::current_dir().unwrap_or_default())
            .map(|()| vec!["moonseed", "run"])
            .map_err(|it| it.to_string())?,
    };
    if !launch["args"].is_null() {
        let arguments =
            launch["args"].as_array().and_then(|it| it.iter().map(Json::as_str).collect::<Option<Vec<_>>>());
        line.extend(arguments.ok_or("'args' must be a list of texts")?);
    }
    if let Some(flag) = line.iter().find(|word| **word == "--console" || word.starts_with("--debug")) {
        return Err(format!("{flag} cannot be used here, as the debugger has the standard streams"));
    }
    Cli::try_parse_from(line).map_err(|error| error.to_string())?.command.ok_or("there is no command".into())
}

/// Lets a code editor start the game or its specs, and talks to it over the standard streams.
pub fn serve() -> Result<u8> {
    // First, so that nothing that a library prints can get between the messages.
    let _capture = Capture::start();
    let debugger = Debugger::over_standard_streams();
    let (command, is_wanted) = debugger
        .wait_for_start(|launch| Ok((read_launch(launch)?, launch["noDebug"] != true)))
        .context("the code editor has gone away")?;
    let attached = is_wanted.then(|| debugger.clone());
    let status = crate::to_status(match command {
        Command::Test(arguments) => test::run(arguments, attached),
        Command::Run(arguments) => run::run(&arguments, false, attached),
        _ => unreachable!("a launch is one of those two"),
    });
    debugger.finish(status);
    Ok(status)
}

/// With a port, waits there for a code editor to attach before anything runs.
pub fn listening(port: Option<u16>, work: impl FnOnce(Option<Rc<Debugger>>) -> Result<u8>) -> Result<u8> {
    let Some(port) = port else { return work(None) };
    let (debugger, port) =
        Debugger::listen(port).with_context(|| format!("cannot listen for a debugger on port {port}"))?;
    log::info!("waiting for a debugger on 127.0.0.1:{port}");
    debugger.wait_for_start(|_| Ok(())).context("cannot listen for a debugger any longer")?;
    let status = crate::to_status(work(Some(debugger.clone())));
    debugger.finish(status);
    Ok(status)
}
