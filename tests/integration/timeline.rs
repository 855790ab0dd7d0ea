//! Holding, stepping and scrubbing a running game, and saving a stretch of it as a test.

use crate::support::{Live, Project, assert_has, assert_lacks};

const TICKS: &str = "require('engine.time').ticks()";

#[test]
fn a_held_game_runs_just_the_ticks_that_are_asked_for_and_a_recording_of_that_replays() {
    let project = Project::with_main("function Main:update() self.sum = (self.sum or 0) + math.random() end");
    let mut game = Live::start_with(&project, project.command("--headless --console --record run.replay"));
    game.enter("pause");
    let start = game.number(TICKS);
    game.enter("step 100");
    game.wait_for(&format!("{TICKS} == {start} + 100"));
    let sum = game.ask("main.sum");
    for back in [37.0, 80.0, 0.0] {
        game.enter(&format!("seek {}", start + 100.0 - back));
        game.wait_for(&format!("{TICKS} == {start} + 100 - {back}"));
    }
    assert_eq!(game.ask("main.sum"), sum);
    game.enter("resume");
    game.wait_ticks(3);
    game.quit();
    assert_has(&project.run("--headless --replay run.replay").stderr, "no divergence");
}

#[test]
fn a_stretch_saved_as_a_test_passes_until_the_game_changes() {
    let project = Project::sample();
    let mut game = Live::start(&project);
    for line in ["input.set_axis('right', 1)", "step 60", "input.press('jump')", "step 60"] {
        let ticks = game.number(TICKS);
        game.enter(line);
        game.wait_for(&format!("{TICKS} >= {ticks} + {}", line.strip_prefix("step ").unwrap_or("0")));
    }
    assert_has(&game.enter("save_test a_jump 1.5"), "wrote tests/a_jump_spec.lua, which plays 1.");
    let recording = project.read("tests/a_jump.replay");
    assert_has(&game.enter("save_test a_jump"), "tests/a_jump.replay is there already");
    assert_has(&game.enter("save_test ../out"), "a test's name has");
    assert_eq!(project.read("tests/a_jump.replay"), recording);
    game.quit();

    assert_has(&project.run("test").succeeds(), "1 passed, 0 failed");
    project.edit("scripts/game/player.lua", "jump_height = 1.5", "jump_height = 2");
    assert_has(&project.run("test").stdout, "'Player' differs");
}

#[test]
fn saving_a_test_keeps_the_commands_that_were_given_and_leaves_the_game_where_it_is() {
    let project = Project::with_main(
        "require('engine.commands').add('crate', function() world.spawn({ name = 'Crate' }) end)
        function Main:update() self.sum = (self.sum or 0) + math.random() end",
    );
    let mut game = Live::start_with(&project, project.command("--headless --console --record run.replay"));
    game.enter("crate");
    game.run("world.spawn({ name = 'Typed' })");
    game.wait_ticks(20);
    game.enter("pause");
    let state = format!("{TICKS}, main.sum, world.find('Crate'), world.find('Typed')");
    let before = game.ask(&state);
    assert_has(&game.enter("save_test crates 30"), "it leaves out the Lua that was typed");
    assert_eq!(game.ask(&state), before);
    game.enter("resume");
    game.wait_ticks(3);
    game.quit();

    project.spec(
        "kept",
        "it('has the crate', function()
            require('engine.replay').play('tests/crates.replay')
            assert.truthy(require('engine.world').find('Crate'))
        end)",
    );
    assert_has(&project.run("test").succeeds(), "2 passed");
    let replayed = project.run("--headless --replay run.replay").stderr;
    assert_has(&replayed, "no divergence");
    assert_lacks(&replayed, "there already");
}
