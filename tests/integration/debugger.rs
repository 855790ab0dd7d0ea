//! The debugger, under a client of the Debug Adapter Protocol that is not ours. `tests/debugger/` has the sessions.

use crate::support::{Outcome, Project, assert_has, debug_client, program, repository};
use std::process::Command;

#[test]
fn every_session_goes_as_a_code_editor_expects() {
    let (Some(node), Some(packages)) = (program("node"), debug_client()) else { return };
    let (scratch, mut command) = (Project::empty(), Command::new(node));
    command.arg(repository().join("tests/debugger/session.test.js")).env("NODE_PATH", packages);
    command.env("MOONSEED", env!("CARGO_BIN_EXE_moonseed")).env("SCRATCH", scratch.root());
    assert_has(&Outcome::of(command.env("XDG_DATA_HOME", scratch.root())).succeeds(), "fail 0");
}

#[test]
fn a_new_project_has_launch_settings_for_a_debugger_that_it_declares() {
    let project = Project::empty();
    project.run("new .").succeeds();
    let read = |path| serde_json::from_str::<serde_json::Value>(&project.read(path)).unwrap();
    let declared = &read(".vscode/extensions/moonseed/package.json")["contributes"]["debuggers"][0];
    assert!(
        read(".vscode/launch.json")["configurations"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["type"] == declared["type"])
    );
    project.run(&format!("{} --help", declared["runtimeArgs"][0].as_str().unwrap())).succeeds();
}
