//! Recordings.

use crate::support::{Live, Project, assert_has};
use moonseed_world::Random;

/// From tick 30 on, each of the four zeros can change one thing and nothing else.
fn small_game() -> Project {
    let project = Project::with_main(
        "local MOOD, SPEED, DRAWS, STREAM_DRAWS = 0, 0, 0, 0
        function Main:start()
            self.ball = world.spawn({ name = 'Ball', components = { RigidBody = {}, Collider = {} } })
            self.ghost = world.spawn({ name = 'Ghost' }):add('ghost')
            print(math.random(1e9))
        end
        function Main:late_update()
            if time.ticks() == 30 then
                self.ghost.mind.mood += MOOD
                self.ball:get('RigidBody').velocity += vector.create(SPEED, 0, 0)
                for _ = 1, DRAWS do math.random() end
                for _ = 1, STREAM_DRAWS do random.stream('loot'):number() end
            end
        end",
    );
    project.script("ghost", "return behaviour.define({ state = { mind = { mood = 0 } } })");
    project
}

/// Ten minutes of a player who never rests, as a recording whose hashes are yet to be filled in.
fn busy_input() -> String {
    let (mut text, mut random) = ("moonseed recording 1\nseed 5\ntick_rate 60\n".to_owned(), Random::new(3));
    for _ in 0..3000 {
        let mut pick = |count: f64| (random.fraction() * count).floor();
        let down = ["", "", "\"jump\"", "\"dodge\""][pick(4.0) as usize];
        let axes = format!(
            r#""forward":{},"right":{},"orbit":{}"#,
            pick(4.0).min(2.0) - 1.0,
            pick(3.0) - 1.0,
            pick(3.0) - 1.0
        );
        text += &format!(
            r#"input {{"down":[{down}],"repressed":[],"axes":{{{axes}}},"pointer":[0,0],"viewport":[1280,720]}}"#
        );
        text += &format!("\n{}", "tick 0000000000000000\n".repeat(12));
    }
    text
}

#[test]
fn ten_busy_minutes_hash_the_same_in_two_processes_with_one_thread_and_with_four() {
    let project = Project::sample();
    project.write("input.replay", busy_input());
    for threads in [1, 4] {
        project
            .run(&format!("--headless --replay input.replay --record {threads}.replay --threads {threads}"))
            .succeeds();
    }
    let recording = project.read("1.replay");
    assert!(recording == project.read("4.replay"));
    assert_eq!(recording.matches("\ntick ").count(), 36_000);
    assert_has(&recording, ":-");
    let outcome = project.run("--headless --replay 1.replay --threads 4");
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, "replayed 36000 ticks with no divergence\n"));
}

#[test]
fn a_replay_has_the_seed_and_names_the_first_tick_and_entity_that_differ() {
    let project = small_game();
    let printed = project.run("--headless --frames 60 --seed 9 --record run.replay").succeeds();
    assert_eq!(project.run("--headless --replay run.replay").succeeds(), printed);
    for (values, difference) in [
        ("1, 0, 0, 0", "entity #3 'Ghost' differs"),
        ("0, 0.001, 0, 0", "entity #2 'Ball' differs"),
        ("0, 0, 1, 0", "the random stream of math.random"),
        ("0, 0, 0, 1", "a random stream differs"),
    ] {
        let changed = small_game();
        changed.edit("scripts/main.lua", "0, 0, 0, 0", values);
        changed.copy(&project.path("run.replay"), "run.replay");
        changed
            .run("--headless --replay run.replay")
            .fails_with(&format!("the replay diverges at tick 30: {difference}"));
    }
}

#[test]
fn a_change_to_a_modules_data_is_a_divergence() {
    let project = Project::with_main("Main.score = 0; function Main:update() Main.score += 1 end");
    project.run("--headless --frames 5 --record run.replay").succeeds();
    project.edit("scripts/main.lua", "+= 1", "+= 2");
    project.run("--headless --replay run.replay").fails_with("at tick 1: the data of the module main differs");
}

#[test]
fn a_change_to_a_global_is_a_divergence() {
    let project = Project::with_main("_G.Game = { score = 0 }; function Main:update() Game.score += 1 end");
    project.run("--headless --frames 5 --record run.replay").succeeds();
    project.edit("scripts/main.lua", "+= 1", "+= 2");
    project.run("--headless --replay run.replay").fails_with("at tick 1: a global differs");
}

#[test]
fn console_edits_replay_and_reloads_and_watchdog_stops_are_noted_by_tick() {
    let project = Project::with_main("function Main:update() while self.is_stuck do end end -- 1");
    let mut game = Live::start_with(&project, project.command("--headless --console --record run.replay"));
    let tick = game.number("require('engine.time').ticks() + 1");
    game.run("world.spawn({ name = 'Typed' })");
    game.edit("main", "-- 1", "-- 2");
    game.run("main.is_stuck = true");
    game.wait_ticks(2);
    game.quit();
    let recording = project.read("run.replay");
    let notes = recording
        .lines()
        .filter_map(|line| serde_json::from_str::<serde_json::Value>(line.strip_prefix("note ")?).ok());
    let notes: Vec<_> = notes.collect();
    let tick_of = |kind: &str, text: &str| {
        let note = notes.iter().find(|note| note["kind"] == kind && note["text"].as_str().unwrap().contains(text));
        note.unwrap_or_else(|| panic!("no {kind} note in:\n{recording}"))["tick"].as_f64().unwrap()
    };
    let ticks =
        [tick, tick_of("console", "Typed"), tick_of("reload", "scripts/main.lua"), tick_of("watchdog", "ran too long")];
    assert!(ticks.is_sorted(), "{ticks:?}");
    assert_eq!(ticks[3], tick_of("console", "is_stuck = true"));
    assert_has(&project.run("--headless --replay run.replay").stderr, "no divergence");
}

#[test]
fn a_spec_plays_a_recording_and_asserts_on_the_world() {
    let project = small_game();
    project.spec(
        "run",
        "it('plays', function()
            assert.equal(60, require('engine.replay').play('tests/run.replay'))
            assert.near(-4.9, world.find('Ball').position.y, 0.2)
        end)
        it('plays the input alone', function() require('engine.replay').play('tests/run.replay', { verify = false }) end)",
    );
    project.run("--headless --frames 60 --seed 4 --record tests/run.replay").succeeds();
    assert_has(&project.run("test").succeeds(), "2 passed, 0 failed");
    project.edit("scripts/main.lua", "0, 0, 0, 0", "1, 0, 0, 0");
    let report = project.run("test").stdout;
    assert_has(&report, "tests/run_spec.lua:2: tests/run.replay: the replay diverges at tick 30: entity #3 'Ghost'");
    assert_has(&report, "1 passed, 1 failed");
}

#[test]
fn a_damaged_recording_is_refused_and_one_cut_short_plays() {
    let project = small_game();
    project.run("--headless --frames 10 --record run.replay").succeeds();
    let whole = project.read("run.replay");
    let replay = |text: &str| {
        project.write("other.replay", text);
        project.run("--headless --replay other.replay")
    };
    replay("hello").fails_with("other.replay: this is no recording");
    replay(&whole.replace("recording 1", "recording 9")).fails_with("the recording has format 9");
    replay(&whole.replace("\nseed", "\nsede")).fails_with("other.replay:2: the recording is damaged");
    assert_has(&replay(&whole[..whole.rfind("tick ").unwrap() + 9]).stderr, "replayed 9 ticks");
    assert_has(&replay(&format!("\u{feff}{}", whole.replace('\n', "\r\n"))).stderr, "replayed 10 ticks");
    project.run("--headless --replay run.replay --record ./run.replay").fails_with("would overwrite");
    assert_eq!(project.read("run.replay"), whole);
}
