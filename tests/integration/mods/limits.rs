//! A mod that throws, loops or takes too much is stopped and named, and the game goes on.

use super::{add_main, assert_stopped, game, patch_guard, script};
use crate::support::{Live, assert_has, assert_lacks};

/// Another mod must go on too.
#[track_caller]
fn assert_is_stopped(body: &str, cause: &str) {
    let project = game();
    if cause.contains("memory") || cause.contains("MiB") {
        // On a busy machine, taking that much can itself last longer than the tests' short limit.
        project.edit("scripts/conf.lua", "script_time_limit = 0.4", "script_time_limit = 60");
    }
    add_main(&project, "bad", body);
    add_main(
        &project,
        "good",
        "function Main:update() if time.ticks() == 30 then print('so does its neighbour') end end",
    );
    let outcome = assert_stopped(&project, "bad", cause);
    assert_has(&outcome.stdout, "so does its neighbour");
    assert_lacks(&outcome.stdout, "still running");
    assert_lacks(&outcome.stderr, "'good'");
}

#[track_caller]
fn assert_update_is_stopped(code: &str, cause: &str) {
    let witness = "task.after(0.5, print, 'still running')";
    assert_is_stopped(&format!("function Main:start() {witness} end function Main:update() {code} end"), cause);
}

#[test]
fn one_that_throws() {
    assert_update_is_stopped("error('oops')", "mods/bad/scripts/main.lua:1: oops");
    assert_update_is_stopped("error('scripts/guard.lua:1: not me', 0)", "not me");
    assert_update_is_stopped("local function deep() return 1 + deep() end deep()", "stack overflow");
    assert_is_stopped("error('as it loads')", "as it loads");
    assert_is_stopped("function (", "mods/bad/scripts/main.lua:");
    assert_is_stopped("task.spawn(function() task.wait(0.1) error('in a task') end)", "in a task");
    assert_is_stopped(
        "function Main:start() task.every(world.find('Guard'):get('guard'), 0.05, function() error('for the guard') end) end",
        "for the guard",
    );
}

#[test]
fn one_that_loops() {
    for code in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "local function spin() while true do xpcall(spin, function() while true do end end) end end spin()",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "error(setmetatable({}, { __tostring = function() while true do end end }))",
        "while true do require('rules').damage(1) end",
    ] {
        assert_update_is_stopped(code, "ran too long");
    }
    assert_is_stopped("while true do end", "ran too long");
}

#[test]
fn one_that_is_slow_in_a_string_pattern_or_in_many_callbacks() {
    assert_update_is_stopped(
        "while true do pcall(string.find, ('a'):rep(5000), ('.-'):rep(12) .. 'b') end",
        "ran too long",
    );
    assert_update_is_stopped("(('a'):rep(8e6)):find(('a'):rep(4e6) .. 'b', 1, true)", "could run too long");
    assert_update_is_stopped("(('a'):rep(8e6)):split(('a'):rep(4e6) .. 'b')", "could run too long");
    assert_update_is_stopped(
        "for _ = 1, 5000 do task.after(0, function() for _ = 1, 3e7 do end end) end",
        "ran too long",
    );
}

#[test]
fn one_that_passes_its_memory_budget() {
    let hoard = "self[#self + 1] = buffer.create(1e6)";
    assert_update_is_stopped(hoard, "over their budget of 16 MiB");
    assert_update_is_stopped(&format!("while true do {hoard} end"), "memory");
    assert_update_is_stopped(&format!("pcall(function() while true do {hoard} end end)"), "memory");
    assert_is_stopped("Main.hoard = ('x'):rep(3e7)", "over their budget of 16 MiB");
    let project = game();
    project.edit("scripts/conf.lua", "script_time_limit = 0.4", "script_time_limit = 60");
    add_main(
        &project,
        "bad",
        "function Main:update() local name = ('x'):rep(4e6) while true do world.spawn().name = name end end",
    );
    assert_stopped(&project, "bad", "memory");
}

#[test]
fn of_many_that_fill_the_memory_between_them_the_largest() {
    let project = game();
    project.edit("scripts/conf.lua", "0.4, modding = { megabytes = 16", "60, modding = { megabytes = 256");
    project.edit(
        "scripts/rules.lua",
        "return n + 1",
        "rules.own = time.ticks() == 5 and buffer.create(1e8) return n + 1",
    );
    add_main(&project, "large", "function Main:start() self.hoard = buffer.create(2.2e8) end");
    add_main(&project, "larger", "function Main:start() self.hoard = buffer.create(2.5e8) end");
    assert_lacks(&assert_stopped(&project, "larger", "memory").stderr, "'large'");
}

#[test]
fn garbage_and_the_games_own_memory_do_not_count() {
    let project = game();
    project.edit("scripts/rules.lua", "return rules", "rules.hoard = ('x'):rep(4e7) return rules");
    add_main(
        &project,
        "messy",
        "require('rules') function Main:update() for _ = 1, 20 do self.last = buffer.create(1e6) end end",
    );
    assert_eq!(super::play(&project).stderr, "");
}

#[test]
fn the_collections_that_weigh_one_do_not_count_against_its_callers_time() {
    let project = game();
    project.edit(
        "scripts/conf.lua",
        "0.4, modding = { megabytes = 16",
        "60, rewind_seconds = 0, modding = { megabytes = 1",
    );
    add_main(&project, "messy", "events.on('litter', function() Main.size = buffer.len(buffer.create(2e6)) end)");
    let mut live = Live::start(&project);
    live.run("main.heap = {} for index = 1, 2e6 do main.heap[index] = {} end");
    live.save(|project| project.edit("scripts/conf.lua", "= 60", "= 0.2"));
    let caller = "function() for _ = 1, 4 do require('engine.events').emit('litter') end end";
    live.run(&format!("require('engine.task').after(0, {caller})"));
    live.wait_ticks(2);
    assert_eq!(live.number("world.root():get('mods.messy.main').size"), 2e6);
    assert_lacks(&live.log(), "error");
}

#[test]
fn one_that_passes_its_entity_budget_loses_them_all() {
    assert_update_is_stopped("while true do pcall(world.spawn) end", "over their budget of 500 entities");
    let project = game();
    add_main(
        &project,
        "tidy",
        "function Main:update() for _ = 1, 100 do world.instantiate('prefabs/guard.prefab'):destroy() end end",
    );
    add_main(&project, "bad", "function Main:update() for _ = 1, 100 do world.spawn({ tags = { 'litter' } }) end end");
    let mut live = Live::start(&project);
    live.wait_ticks(12);
    assert_eq!(live.ask("#world.tagged('litter'), require('engine.mods').list()[2].problem"), "0 nil");
    assert_has(&live.ask("require('engine.mods').list()[1].problem"), "500 entities");
}

#[test]
fn one_that_breaks_what_the_game_needs_is_taken_out_of_it() {
    let cases = [
        (
            "main",
            "setmetatable(require('rules'), { __index = function() error('in a metatable') end })",
            "in a metatable",
        ),
        (
            "main",
            "task.after(0, function() table.insert(require('rules').listeners, 1, function() error('in a list') end) end)",
            "in a list",
        ),
        ("rules", "return { damage = function() error('replaced') end }", "replaced"),
        ("guard", "error('as it loads')", "as it loads"),
        ("main", "require('rules').damage = function() error('written over') end", "written over"),
        (
            "main",
            "local Main = behaviour.define() function Main:start() require('rules').damage = function() while true do end end end return Main",
            "ran too long",
        ),
        (
            "main",
            "local Main = behaviour.define() function Main:start() setmetatable(Main, { __index = function() error('in the engine') end }) end return Main",
            "in the engine",
        ),
    ];
    for (path, source, cause) in cases {
        let project = game();
        let listen = "rules.listeners = { type } function rules.damage(n) for _, each in ipairs(rules.listeners) do each(rules.absent) end assert(rules.listeners[1])";
        project.edit("scripts/rules.lua", "function rules.damage(n)", listen);
        script(&project, "bad", path, source);
        assert_stopped(&project, "bad", cause);
    }
    let project = game();
    patch_guard(&project, "bad", "health = 'much'");
    assert_stopped(&project, "bad", "health");
}

#[test]
fn an_error_in_the_games_own_script_lists_the_mods() {
    let project = game();
    script(&project, "outdated", "rules", "return {}");
    project.run("--headless --frames 5").fails_with("these mods are on, and may be the cause: outdated");
}

#[test]
fn a_save_gives_it_another_chance() {
    let project = game();
    add_main(&project, "bad", "function Main:update() self.count = (self.count or 0) + 1 assert(self.count < 3) end");
    script(&project, "worse", "rules", "return { damage = function() return nil + 7 end }");
    let mut live = Live::start(&project);
    let list = "require('engine.mods').list()";
    live.wait_for(&format!("{list}[1].problem and not {list}[2].is_active"));
    project.edit("mods/bad/scripts/main.lua", "assert(self.count < 3)", "");
    live.wait_for(&format!("world.root():get('mods.bad.main').count > 10 and not {list}[1].problem"));
    project.edit("mods/worse/scripts/rules.lua", "nil + 7", "7");
    live.wait_for("world.find('Guard'):get('guard').damage == 7");
}
