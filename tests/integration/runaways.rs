//! An error, an endless loop or a runaway pauses one instance, and the next save resumes it.

use crate::support::{Live, Project, assert_has};

/// Three instances count their updates, and the middle one runs `trouble` in its own.
fn project(trouble: &str) -> Project {
    let project = Project::with_main(
        "function Main:start() for index = 1, 3 do self[index] = world.spawn({ name = 'Thing' }):add('thing') end end",
    );
    project.script(
        "thing",
        &format!(
            "local Thing = behaviour.define({{ state = {{ updates = 0 }} }})
            local function misbehave(self) {trouble} end
            function Thing:update()
                self.updates += 1
                if self.is_bad then misbehave(self) end
            end
            return Thing"
        ),
    );
    project
}

/// Returns the report.
#[track_caller]
fn assert_pauses_one(trouble: &str, message: &str) -> String {
    let project = project(trouble);
    let mut game = Live::start(&project);
    game.run("main[2].is_bad = true");
    game.wait_ticks(2);
    let stopped_at = game.ask("main[2].updates");
    game.wait_ticks(5);
    assert_eq!(game.ask("main[2].updates, main[3].updates - main[1].updates"), format!("{stopped_at} 0"));
    game.wait_for(&format!("main[1].updates > {stopped_at} + 5"));
    let report = game.log();
    assert_has(&report, message);
    assert_has(&report, "thing on entity #3 'Thing' is paused until the next save");
    assert_eq!(report.matches("error: ").count(), 1, "{report}");

    game.edit("thing", "then misbehave(self)", "then");
    game.wait_for(&format!("main[2].updates > {stopped_at} + 2"));
    report
}

const TOO_LONG: &str = "scripts/thing.lua:2: the script ran too long and was stopped";

#[test]
fn an_error_shows_once_with_its_trace() {
    let report = assert_pauses_one("return self.missing.field", "error: scripts/thing.lua:2: attempt to index nil");
    assert_has(&report, "  at scripts/thing.lua:2 in misbehave\n  at scripts/thing.lua:5 in update\n");
}

#[test]
fn an_error_in_a_task_or_a_timer_pauses_its_owner() {
    assert_pauses_one("task.spawn(function() error({}) end)", "error: scripts/thing.lua:2: table");
    assert_pauses_one("task.after(0, function() error('late') end)", "error: scripts/thing.lua:2: late");
}

#[test]
fn a_plain_endless_loop_is_stopped() {
    assert_pauses_one("while true do end", TOO_LONG);
}

#[test]
fn an_endless_loop_under_pcall_is_stopped() {
    assert_pauses_one("while true do pcall(function() while true do end end) end", TOO_LONG);
    assert_pauses_one("pcall(function() while true do end end)", TOO_LONG);
}

#[test]
fn an_endless_loop_in_a_coroutine_is_stopped() {
    assert_pauses_one("coroutine.resume(coroutine.create(function() while true do end end))", TOO_LONG);
    assert_pauses_one("task.spawn(function() while true do end end)", TOO_LONG);
}

#[test]
fn an_endless_loop_inside_a_library_function_is_stopped() {
    assert_pauses_one("return (string.rep('a', 200):find(string.rep('a*', 50) .. 'b'))", TOO_LONG);
}

#[test]
fn runaway_recursion_is_stopped() {
    assert_pauses_one("return 1 + misbehave(self)", "scripts/thing.lua:2: stack overflow");
    assert_pauses_one("return tostring(setmetatable({}, { __tostring = misbehave }))", "stack overflow");
}

#[test]
fn runaway_memory_is_stopped() {
    const TOO_BIG: &str = "the script took too much memory and was stopped";
    assert_pauses_one("local text = 'x'; while true do text ..= text end", TOO_BIG);
    assert_pauses_one(
        "self.hoard = {}; while true do table.insert(self.hoard, buffer.create(2 ^ 24)) end",
        "was stopped",
    );
}

#[cfg(unix)]
pub fn while_suspended(game: &Live, work: impl FnOnce()) {
    let send = |signal: &str| {
        let line = format!("kill -s {signal} {}", game.process_id());
        assert!(std::process::Command::new("sh").args(["-c", &line]).status().unwrap().success());
    };
    send("STOP");
    work();
    send("CONT");
}

#[test]
#[cfg(unix)]
fn time_for_which_the_process_is_suspended_stops_no_script() {
    // Nearly all of its time passes in short callbacks, so that is where it is suspended.
    let project = Project::with_main(
        "function Main:update()
            for _ = 1, 200 do task.after(0, function() for _ = 1, 1e5 do end end) end
        end",
    );
    project.write("scripts/conf.lua", "return { script_time_limit = 0.18 }");
    let mut game = Live::start(&project);
    for _ in 0..5 {
        while_suspended(&game, || std::thread::sleep(std::time::Duration::from_millis(300)));
        game.wait_ticks(2);
    }
    assert_eq!(game.log(), "");
}

#[test]
fn a_behaviour_is_not_stopped_for_the_time_that_others_took() {
    // Each takes a few milliseconds, and together they take several times the limit.
    let project = Project::with_main(
        "function Main:start()
            for index = 1, 200 do task.after(0, function() world.spawn():add('slow_' .. index) end) end
        end",
    );
    project.write("scripts/conf.lua", "return { script_time_limit = 0.4 }");
    let slow = "local Slow = behaviour.define() function Slow:update() for _ = 1, 2e6 do end end return Slow";
    (1..=200).for_each(|index| project.script(&format!("slow_{index}"), slow));
    project.run("--headless --frames 1").succeeds();
}

#[test]
fn a_file_that_loops_as_it_loads_is_refused() {
    let project = project("");
    let mut game = Live::start(&project);
    let report = game.save(|project| project.edit("scripts/thing.lua", "return Thing", "while true do end"));
    assert_has(&report, "scripts/thing.lua:7: the script ran too long");
    let updates = game.ask("main[2].updates");
    game.wait_for(&format!("main[2].updates > {updates}"));
}

#[test]
fn a_loop_in_every_instance_of_a_crowd_does_not_freeze_the_game_for_each() {
    let project = project("while true do end");
    let mut game = Live::start(&project);
    game.run("for _ = 1, 1000 do world.spawn():add('thing').is_bad = true end");
    game.wait_ticks(3);
    assert_eq!(game.log().matches("error: ").count(), 1);
}
