//! Mods of a packed game, with neither its project nor the engine at hand.

use crate::support::{Live, Outcome, Project, assert_has, assert_lacks, repository, running};
use std::process::Command;

/// A folder with just `game` in it.
fn packed(project: Project) -> Project {
    let folder = Project::empty();
    project.run(&format!("pack --out {}", folder.path("game").display())).succeeds();
    folder
}

fn game(folder: &Project, arguments: &str) -> Command {
    running(&folder.path("game"), folder.root(), arguments)
}

#[track_caller]
fn run(folder: &Project, arguments: &str) -> Outcome {
    Outcome::of(&mut game(folder, arguments))
}

fn new_game(conf: &str) -> Project {
    let project = Project::empty();
    project.run("new Hop").succeeds();
    let inner = Project::empty();
    inner.copy(&project.path("Hop"), ".");
    inner.edit("scripts/conf.lua", "return {", &format!("return {{ {conf}"));
    packed(inner)
}

#[test]
fn the_packed_sample_runs_the_three_example_mods_and_follows_an_edit() {
    let folder = packed(Project::sample());
    folder.copy(&repository().join("tests/mods"), "mods");
    for name in ["gentle-garden", "islet", "wasps"] {
        assert_has(&run(&folder, &format!("test mods/{name}")).succeeds(), "1 passed, 0 failed");
    }
    assert_has(&run(&folder, "check").succeeds(), "0 problems");
    let mut live = Live::start_with(&folder, game(&folder, "--headless --console"));
    let (beetle, wasp) = ("world.find('Beetle'):get('game.beetle')", "world.find('Wasp'):get('wasps.wasp')");
    assert_eq!(live.ask(&format!("{beetle}.speed, {wasp}.brain:path()")), "2 circling");
    assert_eq!(live.ask("require('engine.assets').facts('assets/wasps/wasp.vox') ~= nil"), "true");

    let nest = live.ask(&format!("{wasp}.nest"));
    live.save(|folder| folder.edit("mods/wasps/scripts/wasps/wasp.lua", "default = 5", "default = 50"));
    live.wait_for(&format!("{wasp}.brain:is_in('attacking')"));
    live.save(|folder| folder.edit("mods/gentle-garden/prefabs/beetle.prefab.patch", "speed = 2", "speed = 1"));
    assert_eq!(live.ask(&format!("{beetle}.speed, {wasp}.sight, {wasp}.nest")), format!("1 50 {nest}"));

    live.run("world.find('Player'):teleport(world.find('Portal').position)");
    live.wait_for("require('engine.levels').current() == 'prefabs/islet.prefab'");
    live.wait_ticks(30);
    assert_eq!(live.ask("world.find('Player'):get('game.motor'):is_grounded()"), "true");

    // The clock stands still under the menu.
    live.run("main.beats = 0 require('engine.task').every(main, 0, function() main.beats = main.beats + 1 end)");
    for button in ["pad_start", "pad_down", "pad_down", "pad_down", "pad_south", "pad_south"] {
        for is_down in [true, false] {
            live.run(&format!("require('engine.input').simulate_button('{button}', {is_down}) main.beats = 0"));
            live.wait_for("main.beats > 1");
        }
    }
    live.wait_for(
        "not require('engine.mods').list()[1].is_active and world.find('Player'):get('game.player').jump_height < 2",
    );
    let log = live.quit();
    ["warning", "error"].iter().for_each(|word| assert_lacks(&log, word));
}

#[test]
fn a_mod_replaces_an_asset_that_was_packed() {
    let folder = packed(Project::sample());
    let length = "require('engine.assets').facts('assets/sounds/step.wav').duration";
    let mut live = Live::start_with(&folder, game(&folder, "--headless --console"));
    let (own, other) = (live.ask(length), live.ask(&length.replace("step", "hum")));
    assert_ne!(own, other);
    folder.copy(&repository().join("assets/sounds/hum.wav"), "mods/hum/assets/sounds/step.wav");
    live.wait_for(&format!("tostring({length}) == '{other}'"));
    live.run("require('engine.mods').set_enabled('hum', false)");
    live.wait_for(&format!("tostring({length}) == '{own}'"));
}

#[test]
fn a_modder_starts_tests_and_exports_a_mod_with_only_the_game() {
    let (folder, home) = (new_game(""), ".player/moonseed/Hop/mods/hello");
    assert_has(&run(&folder, "mod new hello").succeeds(), home);
    assert_has(&folder.read(&format!("{home}/.moonseed/game/scripts/game/player.lua")), "Player:update");
    assert_has(&folder.read(&format!("{home}/.moonseed/api/reference.md")), "hooks.wrap");
    assert_has(&run(&folder, "test hello").succeeds(), "1 passed, 0 failed");
    run(&folder, "check hello").succeeds();
    run(&folder, "mod new hello").fails_with("is not an empty folder");
    run(&folder, "mod new ../up").fails_with("a mod's name");
    run(&folder, "mod export hello --out game").fails_with("is no zip");
    run(&folder, "mod export hello --out mods/hello.zip").succeeds();
    std::fs::remove_dir_all(folder.path(home)).unwrap();
    assert_has(&run(&folder, "--headless --frames 2").stderr, "Hello from hello");
}

#[test]
fn what_is_edited_in_a_packed_game_is_saved_as_a_mod() {
    let (folder, home) = (new_game(""), ".player/moonseed/Hop/mods/my-mod");
    let mut live = Live::spawn(&folder, game(&folder, "edit --headless --console"));
    live.wait_for_editor("editor.path()");
    for height in [5, 6] {
        live.run_in_editor(&format!(
            "editor.edit('Lift', function() editor.set('player', 'position', {{ 0, {height}, 0 }}) end)"
        ));
        live.run_in_editor("editor.run('file.save')");
    }
    let patch = folder.read(&format!("{home}/prefabs/level.prefab.patch"));
    assert_eq!(patch.split_whitespace().collect::<String>(), "{format=1,entities={player={position={0,6,0},},},}");
    live.wait_for_editor("not require('editor.core.documents').unsaved()[1]");
    live.run_in_editor("require('editor.core.jobs').start('Exporting', { 'mod', 'export', 'my-mod' })");
    live.wait_for_editor("not require('editor.core.jobs').running");
    assert!(folder.path(&format!("{home}/my-mod.zip")).is_file(), "{}", live.log());
    assert_lacks(&live.log(), "error");
    drop(live);
    let mut live = Live::start_with(&folder, game(&folder, "--headless --console"));
    assert_eq!(live.ask("require('engine.prefabs').get('prefabs/level.prefab', 'player', 'position').y"), "6");

    let closed = new_game("modding = { editor = false },");
    run(&closed, "edit --headless --frames 1").fails_with("released without the editor");
}
