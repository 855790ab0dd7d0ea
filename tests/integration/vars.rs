//! Vars and their file.

use crate::support::{Live, Project, assert_has, assert_lacks};

fn game() -> Project {
    Project::with_main(
        "Main.speed = require('engine.vars').define('speed', { default = 1, max = 10 })
        function Main:update() self.distance = (self.distance or 0) + Main.speed:get() end",
    )
}

#[test]
fn a_change_is_stored_a_save_of_the_file_applies_and_a_recording_has_both() {
    let project = game();
    project.write(
        "vars.ron",
        "\u{feff}// Mine.\r\n(vars: {\r\n  \"speed\": 2, // Brisk.\r\n  \"of.another.level\": true,\r\n})\r\n",
    );
    let mut game = Live::start_with(&project, project.command("--headless --console --record run.replay"));
    assert_eq!(game.ask("main.speed:get()"), "2");
    assert_eq!(game.enter("set speed 3.5"), "");
    assert_eq!(
        project.read("vars.ron"),
        "\u{feff}// Mine.\r\n(vars: {\r\n  \"speed\": 3.5, // Brisk.\r\n  \"of.another.level\": true,\r\n})\r\n"
    );
    game.wait_ticks(3);
    assert_eq!(game.save(|it| it.edit("vars.ron", "3.5", "7")), "reloaded vars.ron: speed\n");
    game.wait_ticks(3);
    assert_eq!(game.ask("main.speed:get()"), "7");
    game.quit();

    let stored = project.read("vars.ron");
    assert_has(&project.run("--headless --replay run.replay").stderr, "no divergence");
    assert_eq!(project.read("vars.ron"), stored);
}

#[test]
fn a_var_follows_its_default_until_it_is_set_and_after_it_is_reset() {
    let project = game();
    let mut game = Live::start(&project);
    game.edit("main", "default = 1", "default = 2");
    assert_eq!(game.ask("main.speed:get()"), "2");
    game.enter("set speed 5");
    game.edit("main", "default = 2", "default = 3");
    assert_eq!(game.ask("main.speed:get()"), "5");
    game.enter("reset speed");
    assert_eq!(game.ask("main.speed:get()"), "3");
    assert_lacks(&project.read("vars.ron"), "speed");
}

#[test]
fn a_bad_value_or_file_is_reported_and_never_written_over() {
    let project = game();
    project.write("vars.ron", "(vars: { \"speed\": 11 })");
    let mut game = Live::start(&project);
    assert_has(&game.log(), "vars.ron: speed: must be at most 10, got 11; its default serves");
    project.write("vars.ron", "(vars: {\n\"speed\" 4 })");
    game.wait_for_line(|line| line.starts_with("warning: vars.ron:2:"));
    assert_has(&game.enter("set speed 6"), "the change lasts only for this run");
    assert_eq!(game.ask("main.speed:get()"), "6");
    assert_eq!(project.read("vars.ron"), "(vars: {\n\"speed\" 4 })");
}

#[test]
fn check_finds_wrong_values_and_misspelt_names() {
    let project = game();
    project.write("vars.ron", "(vars: { \"speed\": 11, \"sped\": 1, \"odd\": None, \"of.another.level\": 1 })");
    let outcome = project.run("check");
    let said = outcome.stdout + &outcome.stderr;
    for part in ["speed: must be at most 10", "did you mean 'speed'", "vars.ron:1: odd: expected", "3 problems"] {
        assert_has(&said, part);
    }
}
