//! What a game's scripts can reach.

use crate::support::Project;

#[track_caller]
fn assert_refuses(code: &str, message: &str) {
    let project = Project::with_main(&format!("function Main:update()\n{code}\nend"));
    project.run("--headless --frames 3").fails_with(&format!("error: scripts/main.lua:2: {message}"));
}

#[test]
fn an_undeclared_global_is_an_error() {
    assert_refuses("print(vectr)", "'vectr' is not declared; did you mean 'vector'?");
    assert_refuses("score = 1", "'score' is not declared; write 'local score', or '_G.score' for a global");
}

#[test]
fn a_declared_global_works() {
    let project = Project::with_main("_G.score = 1; function Main:update() score += 1; print(score) end");
    assert_eq!(project.run("--headless --frames 2").succeeds(), "2\n3\n");
}

#[test]
fn builtins_and_the_engines_internals_are_out_of_reach() {
    assert_refuses("print = nil", "the built-in 'print' cannot be replaced");
    assert_refuses("math.floor = nil", "attempt to modify a readonly table");
    assert_refuses("require('engine.internal.raw')", "require: 'engine.internal.raw' is private to the engine");
    assert_refuses("require('engine/internal/raw')", "require: 'engine.internal.raw' is private to the engine");
    assert_refuses("require('../secret')", "require: '../secret' is no module name");
    let project =
        Project::with_main("print(io, getfenv, setfenv, loadstring, os.getenv, os.execute, debug.getupvalue)");
    assert_eq!(project.run("--headless --frames 1").succeeds().trim(), ["nil"; 7].join("\t"));
}

#[test]
fn chance_and_clocks_follow_from_the_seed_and_the_tick() {
    let project = Project::with_main("function Main:update() print(math.random(1e9), os.clock(), os.time()) end");
    let run = |seed| project.run(&format!("--headless --frames 2 --seed {seed}")).succeeds();
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn quit_ends_the_game_after_its_tick_with_a_status() {
    let project = Project::with_main("function Main:update() print(time.ticks()); app.quit(7) end");
    let outcome = project.run("--headless");
    assert_eq!((outcome.code, outcome.stdout.as_str()), (7, "1\n"));
}
