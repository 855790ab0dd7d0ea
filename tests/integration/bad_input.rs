//! Each mistake gets one clear message, and never a panic.

use crate::support::{Outcome, Project, assert_has};

#[test]
fn a_folder_that_is_no_project() {
    let folder = Project::empty();
    folder.run("--headless").fails_with(". is not a project: it has no scripts/main.lua; `moonseed new DIR` makes one");
    folder.run("run missing").fails_with("missing: there is no such folder");
    assert_eq!(folder.root().read_dir().unwrap().count(), 0, "nothing is left in it");
}

#[test]
fn bad_usage_has_status_two() {
    for arguments in
        ["--frames many", "--size 0x0", "--threads 0", "test --shard 3/2", "bench nothing", "--no-such-flag"]
    {
        assert_eq!(Project::with_main("").run(arguments).code, 2, "{arguments}");
    }
}

#[test]
fn mistakes_in_a_script() {
    for (code, message) in [
        ("local = 1", "Expected identifier"),
        (
            "local e = world.spawn({ name = 'Ghost' }); e:destroy(); print(e.position)",
            "Entity.position: the entity 'Ghost' has been destroyed",
        ),
        (
            "self.entity.position = vector.create(0 / 0, 0, 0)",
            "Entity.position: expected a finite vector, got { NaN, 0, 0 }",
        ),
        ("self.entity:look_at('north')", "Entity:look_at: argument 'target': expected vector, got string"),
        ("print(self.entity.postion)", "Entity has no field 'postion'; did you mean 'position'?"),
        ("require('engine.wrld')", "there is no module 'engine.wrld'"),
    ] {
        let project = Project::with_main(&format!("function Main:update()\n{code}\nend"));
        project.run("--headless --frames 5").fails_with(&format!("error: scripts/main.lua:2: {message}"));
        assert_has(&project.read(".moonseed/log.txt"), message);
    }
}

#[test]
fn a_main_script_that_returns_no_behaviour() {
    let project = Project::empty();
    project.write("scripts/main.lua", "");
    project.run("--headless --frames 1").fails_with("scripts/main.lua must return what behaviour.define gave it");
}

#[test]
fn a_wrong_setting() {
    let project = Project::with_main("");
    project.write("scripts/conf.lua", "return { input = { actions = { jump = { 'spcae' } } } }");
    let message = "scripts/conf.lua: input.actions.jump[1]: there is no key or button 'spcae'; did you mean 'space'?";
    project.run("--headless --frames 1").fails_with(message);
}

#[test]
fn a_missing_or_damaged_model_is_reported_once_and_the_game_goes_on() {
    for (source, message) in [
        ("assets/crat.glb", "assets/crat.glb: no such file; did you mean 'crate.glb'?"),
        ("assets/crate.glb", "assets/crate.glb: "),
    ] {
        let project = Project::with_main(&format!(
            "function Main:update() world.spawn({{ components = {{ Model = {{ source = '{source}' }}, Collider = {{}} }} }}) end"
        ));
        project.write("assets/crate.glb", "glTF and then nonsense");
        let outcome = project.run("--headless --frames 5");
        assert_has(&outcome.stderr, message);
        assert_eq!((outcome.code, outcome.stderr.lines().count()), (0, 1), "{}", outcome.stderr);
    }
}

#[test]
fn no_display() {
    Project::with_main("").run("").fails_with("there is no display to open it on; --headless needs none");
}

#[test]
fn without_a_driver_all_but_drawing_works() {
    let project = Project::sample();
    project.spec("game", "it('starts', function() world.start_game(); assert.truthy(world.find('Player')) end)");
    let run = |arguments| Outcome::of(project.command(arguments).env("VK_DRIVER_FILES", project.path("none.json")));
    run("run --headless --frames 600").succeeds();
    assert_has(&run("test").succeeds(), "1 passed, 0 failed");
    run("--headless --frames 1 --screenshot shot.png").fails_with("Moonseed needs a Vulkan 1.3 driver");
}
