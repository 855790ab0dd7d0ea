//! Saved games and settings, as real files in the player's folder.

use crate::support::{Live, Project, assert_has, wait_until};
use std::time::Duration;

const SAVE: &str = ".player/moonseed/Tale%3A Two/saves/slot.save";
const SETTINGS: &str = ".player/moonseed/Tale%3A Two/settings.data";

fn game(body: &str) -> Project {
    let project = Project::with_main(&format!(
        "local saves, settings = require('engine.saves'), require('engine.settings'); {body}"
    ));
    project.write("scripts/conf.lua", "return { name = 'Tale: Two', level = 'prefabs/level.prefab' }");
    project.write(
        "prefabs/level.prefab",
        "{ entities = { root = {}, ball = { name = 'Ball', components = { RigidBody = {} } }, rock = { name = 'Rock' } } }",
    );
    project
}

fn counting_game() -> Project {
    game(
        "function Main:update()
            self.count = (self.count or 0) + 1
            if self.count == 30 then saves.write('slot') end
            if self.count == 40 then print(time.ticks(), math.random(1e6), world.find('Ball').position) end
        end",
    )
}

#[test]
fn a_save_is_a_patch_on_its_level_and_another_process_goes_on_from_it() {
    let project = counting_game();
    let uninterrupted = project.run("--headless --frames 40").succeeds();
    let saved = project.read(SAVE);
    assert!(
        saved.starts_with("{\n    format = 1,") && saved.contains("ball = {") && !saved.contains("rock"),
        "{saved}"
    );
    assert_eq!(project.run("--headless --frames 10 --load slot").succeeds(), uninterrupted);
}

#[test]
fn a_lists_elements_are_found_again_after_the_script_has_put_another_first() {
    let project = game(
        "local WEAPONS = { { kind = 'sword' }, { kind = 'axe' } }
        function Main:start() self.weapon = WEAPONS[2]; WEAPONS[1].is_broken = true; saves.write('slot') end
        function Main:update() print(self.weapon.kind, WEAPONS[#WEAPONS - 1].is_broken, WEAPONS[#WEAPONS] == self.weapon) end",
    );
    project.run("--headless --frames 0").succeeds();
    project.edit("scripts/main.lua", "{ { kind", "{ { kind = 'dagger' }, { kind");
    assert_eq!(project.run("--headless --frames 1 --load slot").succeeds(), "axe\ttrue\ttrue\n");
}

#[test]
fn locals_that_share_a_name_are_each_saved() {
    let project = game(
        "local function counter() local n, seen = 0, {}; return function() n += 1; seen[n] = true; return n + #seen end end
        Main.first, Main.second = counter(), counter()
        function Main:start() Main.first(); Main.second(); Main.second(); saves.write('slot') end
        function Main:update() print(Main.first(), Main.second()) end",
    );
    assert_eq!(project.run("--headless --frames 1").succeeds(), "4\t6\n");
    assert_eq!(project.run("--headless --frames 1 --load slot").succeeds(), "4\t6\n");
}

#[test]
fn a_recording_starts_from_a_save_and_needs_no_file_of_the_players() {
    let project = counting_game();
    project.edit("scripts/main.lua", "print(", "print(settings.get('name'), #saves.list(), ");
    project.write(SETTINGS, "{ values = { name = 'Ada' } }");
    project.run("--headless --frames 30").succeeds();
    let printed = project.run("--headless --frames 20 --load slot --record run.replay").succeeds();
    assert_has(&printed, "Ada\t1\t40\t");
    std::fs::remove_dir_all(project.path(".player")).unwrap();
    assert_eq!(project.run("--headless --replay run.replay").succeeds(), printed);
}

#[test]
fn a_replay_writes_no_save() {
    let project = counting_game();
    project.run("--headless --frames 35 --record run.replay").succeeds();
    project.write(SAVE, "the player's own");
    project.run("--headless --replay run.replay").succeeds();
    assert_eq!(project.read(SAVE), "the player's own");
}

#[test]
fn a_save_that_cannot_be_loaded_says_why_and_leaves_the_game_as_it_was() {
    let project = counting_game();
    project.run("--headless --frames 30").succeeds();
    let whole = project.read(SAVE);
    project.edit("scripts/main.lua", "self.count == 30", "false");
    let mut game = Live::start(&project);
    game.run("main.count = 1000; _G.ball = world.find('Ball')");
    for (damaged, message) in [
        (whole.replace("format = 1", "format = 2"), "slot.save:2:5: the file has format 2"),
        (whole[..whole.len() / 2].to_owned(), "saves/slot.save:"),
        ("{}".to_owned(), "this is no saved game"),
        (whole.replace("position = {", "position = { 1,"), "position: expected vector"),
        (whole.replace("behaviours = {", "behaviours = { 7,"), "the file is damaged"),
        (whole.replace("coming = {}", "coming = { { replaces = true } }"), "on its way lacks a part"),
        (whole.replace("digest", "digress"), "the file is damaged"),
        (whole.replace("level.prefab", "gone.prefab"), "its level: prefabs/gone.prefab: no such file"),
    ] {
        project.write(SAVE, damaged);
        assert_has(&game.ask("pcall(require('engine.saves').load, 'slot')"), message);
        assert_eq!(game.ask("main.count >= 1000, ball:is_alive()"), "true true");
    }
    project.run("--headless --frames 1 --load other").fails_with("there is no saved game 'other'");
}

#[test]
fn a_saved_tween_or_timer_whose_parts_do_not_fit_is_left_out() {
    let project = game(
        "function Main:start()
            require('engine.tween').to(self.entity, 0.5, { scale = vector.one * 7 })
            require('engine.task').after(self, 0.25, 'ring', 'hello')
            saves.write('slot')
        end
        function Main:ring(word) print(word) end
        function Main:update() if time.ticks() == 40 then print(self.entity.scale.x) end end",
    );
    project.run("--headless --frames 1").succeeds();
    let whole = project.read(SAVE);
    for (from, to, said) in [
        ("", "", "hello\n7\n"),
        ("\"linear\"", "\"wobbly\"", "hello\n1\n"),
        ("{ [\"$vector\"] = { 7, 7, 7 } }", "7", "hello\n1\n"),
        (" n = 1,", " n = 1e9,", "7\n"),
    ] {
        project.write(SAVE, whole.replace(from, to));
        assert_eq!(project.run("--headless --frames 45 --load slot").succeeds(), said, "{to}");
    }
}

#[test]
fn a_kill_in_mid_save_leaves_the_old_file_or_the_new_one_whole() {
    let project = game(
        "function Main:start() self.text = string.rep('x', 3e6) end
        function Main:update() saves.write('slot') end",
    );
    let is_mid_save = || {
        let folder = std::fs::read_dir(project.path(SAVE).parent().unwrap()).into_iter().flatten().flatten();
        folder.map(|entry| entry.file_name()).filter(|name| name != "slot.save").count()
    };
    for round in 0..10 {
        let mut child = project.command("--headless").spawn().unwrap();
        wait_until("the first save", || project.path(SAVE).exists());
        // Each is killed just as it has begun a file, or a little later.
        let drafts = is_mid_save();
        while is_mid_save() <= drafts && child.try_wait().unwrap().is_none() {}
        std::thread::sleep(Duration::from_micros(round * 300));
        child.kill().unwrap();
        child.wait().unwrap();
        project.run("--headless --frames 0 --load slot").succeeds();
    }
}

#[test]
fn settings_last_from_run_to_run_and_a_damaged_file_is_kept_aside() {
    let project = game(
        "function Main:start() print(settings.get('runs', 0)); settings.set('runs', settings.get('runs', 0) + 1) end",
    );
    let run = || project.run("--headless --frames 1");
    assert_eq!([run().succeeds(), run().succeeds()], ["0\n", "1\n"]);
    project.write(SETTINGS, "{ values = { runs = ");
    let outcome = run();
    assert_has(&outcome.stderr, "warning: settings.data:1:21:");
    assert_eq!(outcome.succeeds(), "0\n");
    assert_eq!(project.read(&SETTINGS.replace(".data", ".unread.data")), "{ values = { runs = ");
}
