//! Rewinding under edits.

use crate::support::{Live, Project, assert_has};

/// Races through ten minutes of a jump every two seconds, and then all but stops. What it has seen is in a global, which
/// outlives a rewind.
const WATCHER: &str = "_G.Seen = { places = {}, top = 0 }
    local rewind = require('engine.rewind')
    events.on('rewound', function() Seen.arrival = world.find('Player').position end)
    function Main:start() time.set_scale(100) end
    function Main:late_update()
        local place, tick = world.find('Player').position, time.ticks()
        Seen.places[tick], Seen.top = Seen.places[tick] or place, math.max(Seen.top, place.y)
        if not rewind.is_playing() then
            input.set_axis('right', math.sin(tick / 40) * 0.3)
            if tick % 120 == 100 then input.press('jump') end
            if tick == 36000 then time.set_scale(0.01) end
        end
    end";

#[test]
fn ten_minutes_in_a_rewind_puts_the_player_where_they_stood_and_they_jump_as_high_as_the_code_now_says() {
    let project = Project::sample();
    project.copy(&Project::with_main(WATCHER).path("scripts/main.lua"), "scripts/main.lua");
    let mut game = Live::start(&project);
    game.wait_for("require('engine.time').scale() < 1");
    assert!((game.number("Seen.top") - 1.5).abs() < 0.15);

    game.edit("game/player", "jump_height = 1.5", "jump_height = 3");
    let ticks =
        game.ask("require('engine.time').ticks(), require('engine.rewind').back(5), require('engine.time').ticks()");
    let ticks: Vec<f64> = ticks.split(' ').map(|number| number.parse().unwrap()).collect();
    assert!(ticks[0] >= 36_000.0 && (300.0..315.0).contains(&(ticks[0] - ticks[2])), "{ticks:?}");
    assert_eq!(game.ask(&format!("Seen.arrival == Seen.places[{}]", ticks[2])), "true");
    game.run("require('engine.time').set_scale(10)");
    game.wait_for("not require('engine.rewind').is_playing()");
    assert!((game.number("Seen.top") - 3.0).abs() < 0.2);
}

/// It counts the presses of a key, each for as much as its file says, and notes what that came to.
fn counter() -> Project {
    let project = Project::with_main(
        "local STEP = 1
        Main.total, Main.bonus = 0, 0
        function Main:update() if input.was_pressed('add') then Main.total += STEP + Main.bonus end end
        function Main:start() task.every(0.05, function() self.version = Main.version() end) end
        function Main.version() return 'old' end",
    );
    project.write("scripts/conf.lua", "return { input = { actions = { add = { 'a' } } } }");
    project
}

#[test]
fn a_loop_plays_one_stretch_again_after_each_save_and_a_recording_of_that_replays() {
    let project = counter();
    let mut game = Live::start_with(&project, project.command("--headless --console --record run.replay"));
    for _ in 0..3 {
        game.run("require('engine.input').press('add')");
        game.wait_ticks(3);
    }
    let total = |game: &mut Live| {
        game.wait_for("not require('engine.rewind').is_playing()");
        game.ask("main.total, main.version")
    };
    assert_has(&game.enter("rewind_loop 100"), "each save plays them again");
    assert_eq!(total(&mut game), "3 old");
    game.edit("main", "STEP = 1", "STEP = 1.0");
    assert_eq!(total(&mut game), "3 old");
    game.quit();
    assert_has(&project.run("--headless --replay run.replay").stderr, "no divergence");
}

#[test]
fn a_loop_has_the_constants_the_module_data_and_the_functions_of_each_save() {
    let project = counter();
    let mut game = Live::start(&project);
    game.run("require('engine.input').press('add')");
    game.wait_ticks(10);
    game.enter("rewind_loop 100");
    for (from, to, expected) in
        [("STEP = 1", "STEP = 5", "5 old"), ("= 0, 0", "= 0, 10", "15 old"), ("'old'", "'new'", "15 new")]
    {
        game.edit("main", from, to);
        game.wait_for("not require('engine.rewind').is_playing()");
        assert_eq!(game.ask("main.total, main.version"), expected);
    }
    game.enter("rewind_stop");
    game.edit("main", "STEP = 5", "STEP = 7");
    assert_eq!(game.ask("main.total, require('engine.rewind').is_playing()"), "15 false");
}

#[test]
fn the_past_keeps_within_its_memory() {
    let project = Project::with_main(
        "local rewind = require('engine.rewind')
        function Main:start() self.heavy = table.create(20000, 1) end
        function Main:update()
            if time.ticks() == 6000 and not _G.is_done then
                _G.is_done = true
                collectgarbage()
                print(collectgarbage('count') < 12 * 1024, rewind.back(10) >= 10)
            end
        end",
    );
    project.write("scripts/conf.lua", "return { rewind_megabytes = 16 }");
    assert_eq!(project.run("--headless --frames 6001").succeeds(), "true\ttrue\n");
}

#[test]
fn what_a_file_puts_in_a_registry_follows_the_file_through_rewinds_and_saved_games() {
    let project = Project::with_main("Main.spells = require('spells'); require('fire')");
    project.script("spells", "local all = {}; return { all = all, add = function(name, it) all[name] = it end }");
    project.script("fire", "require('spells').add('fire', { damage = 5, cast = function() return 'whoosh' end })");
    let spell = "main.spells.all.fire.damage, main.spells.all.fire.cast(), main.spells.all.ice";
    let mut game = Live::start(&project);
    assert_eq!(game.ask("#require('engine.saves').write('slot')"), "0");
    game.enter("rewind_loop 100");
    game.edit("fire", "5, cast = function() return 'whoosh'", "50, cast = function() return 'boom'");
    assert_eq!(game.ask(spell), "50 boom nil");
    game.run("main.spells.all.fire.uses = 2; require('engine.saves').write('slot')");
    game.quit();

    project.edit("scripts/fire.lua", "require('spells')", "require('spells').add('ice', 1); require('spells')");
    let mut game = Live::start_with(&project, project.command("--headless --console --load slot"));
    assert_eq!(game.ask(&format!("{spell}, main.spells.all.fire.uses")), "50 boom 1 2");
}

#[test]
fn a_module_that_was_first_required_later_starts_at_the_same_tick_again() {
    let project = Project::with_main(
        "local rewind, log = require('engine.rewind'), require('log')
        events.on('rewound', function() _G.is_back = true end)
        function Main:update()
            if time.ticks() == 30 then require('boss') end
            if time.ticks() % 40 == 20 then print(time.ticks(), log.boss) end
            if time.ticks() == 70 and not _G.is_back then rewind.back(100) end
        end",
    );
    project.script("log", "return {}");
    project.script("boss", "require('log').boss = true; task.every(0.3, function() print('wave', time.ticks()) end)");
    let said = project.run("--headless --frames 141").succeeds();
    let (first, second) = said.split_at(said.len() / 2);
    assert_has(first, "20\tnil\nwave");
    assert_eq!(first, second);
}

#[test]
fn a_start_that_fails_is_taken_back_by_each_rewind() {
    let project = Project::with_main(
        "function Main:start() self.coins = (self.coins or 0) + 10; world.spawn({ tags = { 'pet' } }); error('boom') end",
    );
    let mut game = Live::start(&project);
    game.wait_ticks(40);
    game.enter("rewind 0.2");
    game.wait_ticks(2);
    game.save(|it| it.edit("scripts/main.lua", "error('boom')", ""));
    game.wait_ticks(2);
    assert_eq!(game.ask("main.coins, #world.tagged('pet')"), "10 1");
}

#[test]
fn a_local_table_goes_back_after_a_reload_has_made_it_anew() {
    let project = Project::with_main(
        "local stats = { inner = { ticks = 0 }, jump = 1 }
        function Main:start() self.old = stats.inner end
        function Main:update() stats.inner.ticks += 1; if self.old ~= stats.inner then self.old.ticks += 1 end end
        function Main:lags() return time.ticks() - stats.inner.ticks, time.ticks() - self.old.ticks, stats.jump end",
    );
    let mut game = Live::start(&project);
    game.wait_ticks(50);
    game.enter("rewind_loop 0.3");
    for jump in 2..=3 {
        game.edit("main", &format!("jump = {}", jump - 1), &format!("jump = {jump}"));
        assert_eq!(game.ask("main:lags()"), format!("0 0 {jump}"));
    }
}
