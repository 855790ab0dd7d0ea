//! `moonseed new`.

use crate::support::{Outcome, Project, assert_has, moonseed, program};
use std::process::Command;

#[test]
fn a_new_project_plays_and_passes_its_spec() {
    let folder = Project::empty();
    let name = "Zoë's \"game\"";
    Outcome::of(folder.command("new").arg(name)).succeeds();
    let run = |arguments| Outcome::of(&mut moonseed(&folder.path(name), arguments)).succeeds();
    run("--headless --frames 120");
    assert!(run("test").ends_with("2 passed, 0 failed\n"));
    assert_has(&folder.read(&format!("{name}/scripts/conf.lua")), r#"name = "Zoë's \"game\"","#);
}

#[test]
fn a_folder_with_files_in_it_is_left_alone() {
    let folder = Project::with_main("-- mine");
    folder.run("new .").fails_with(". is not an empty folder; nothing was written");
    assert_has(&folder.read("scripts/main.lua"), "-- mine");
}

#[test]
fn a_code_editor_knows_the_api_in_a_new_project() {
    let Some(checker) = program("lua-language-server") else { return };
    let (project, scratch) = (Project::empty(), Project::empty());
    project.run("new .").succeeds();
    let check = || {
        let mut command = Command::new(&checker);
        command.arg("--check").arg(project.root()).arg("--logpath").arg(scratch.path("log"));
        Outcome::of(command.arg("--metapath").arg(scratch.path("meta"))).stdout
    };
    assert_has(&check(), "no problems found");
    project.edit("scripts/main.lua", "look_at(player.position)", "look_at(\"north\")");
    assert_has(&check(), "param-type-mismatch");
}
