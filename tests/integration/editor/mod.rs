//! The editor. The Lua files here are specs that work its widgets, each in a new project of its own.

mod running;
mod window;

use crate::support::{Outcome, Project, assert_has, repository, sources::Gltf};
use std::process::Command;

const DOOR: &str = r#"local Door = behaviour.define({
    properties = {
        keys = { default = {}, items = "" },
        lamp = { type = "Entity" },
        creak = { default = "", asset = "sound" },
        pace = { default = 1, widget = "pace" },
    },
    state = { is_open = false },
})
function Door:open() self.is_open = true end
return Door"#;
const PACE_WIDGET: &str = "return { draw = function(ui, field) if ui:button('Fast') then field.set(9) end end }";
const GRAPH: &str = r#"{ variables = { speed = 0 }, layers = { { name = "body", initial = "moving", states = { moving = { node = {
    type = "blend_1d", by = "speed", points = { { at = 0, clip = "Idle" }, { at = 1, clip = "Walk" } } } } } } } }"#;
const HERO: &str = r#"{ entities = { root = { components = {
    Model = { source = "assets/models/gardener.glb" }, Animator = { graph = "assets/hero.animgraph" } } } } }"#;

/// What `moonseed new` writes, with a behaviour that has every kind of property.
pub fn new_project() -> Project {
    let project = Project::empty();
    project.run("new .").succeeds();
    std::fs::remove_dir_all(project.path("tests")).unwrap();
    project.write("tests/driver.lua", include_str!("driver.lua"));
    project.script("game/door", DOOR);
    project.script("editor/widgets/pace", PACE_WIDGET);
    project
}

fn with_assets(paths: &[&str]) -> Project {
    let project = new_project();
    paths.iter().for_each(|path| project.copy(&repository().join("assets").join(path), &format!("assets/{path}")));
    project
}

#[track_caller]
pub fn assert_passes(project: &Project, spec: &str) {
    project.write("tests/editor_spec.lua", spec);
    assert_has(
        &project.run("test").succeeds(),
        &format!("\n{} passed, 0 failed", spec.matches("it(\"").count() - spec.matches("edit(\"").count()),
    );
}

#[test]
fn the_viewport_selects_moves_places_and_paints() {
    assert_passes(&with_assets(&["land/mud.material", "land/blot.png"]), include_str!("viewport.lua"));
}

#[test]
fn the_panels_edit_a_level() {
    let project = with_assets(&["sounds/knock.wav", "sounds/jump.wav"]);
    project.write("outside/Old Chest.glb", Gltf::chest(1.0).glb());
    project.write("outside/broken.glb", "glTF and no more");
    assert_passes(&project, include_str!("panels.lua"));
}

#[test]
fn each_workspace_edits_undoes_redoes_saves_and_reopens() {
    let models = ["models/gardener.glb", "models/gardener.glb.ron", "models/cape.glb"];
    let project =
        with_assets(&[&models[..], &["land/mud.material", "land/blot.png", "effects/sparkles.particles"]].concat());
    project.write("assets/hero.animgraph", GRAPH);
    project.write("prefabs/hero.prefab", HERO);
    assert_passes(&project, include_str!("workspaces.lua"));
    project.run("check").succeeds();
}

#[test]
fn nothing_is_lost() {
    let project = with_assets(&["models/gardener.glb", "models/gardener.glb.ron"]);
    let locked = project.path("prefabs/locked.prefab");
    project.write("prefabs/locked.prefab", project.read("prefabs/crate.prefab"));
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(locked, permissions).unwrap();
    assert_passes(&project, include_str!("losing_nothing.lua"));
}

#[test]
fn a_disk_with_no_room_keeps_the_file_and_the_edits() {
    let project = new_project();
    project.write(
        "tests/full_spec.lua",
        r#"local driver, editor, ui_test = require("driver"), require("editor"), require("engine.ui_test")
        it("says so", function()
            driver.start()
            editor.edit("Rename", function() editor.set("stairs", "name", "Steps") end)
            ui_test.press("ctrl+s")
            assert.is_true(driver.shows("Not saved") and driver.shows("cannot write") and driver.shows("level.prefab"))
            ui_test.click("Cancel")
            assert.is_true(editor.get("stairs", "name") == "Steps" and driver.shows("1 unsaved file"))
            driver.stop()
        end)"#,
    );
    let before = project.read("prefabs/level.prefab");
    // A write stops part of the way through, as it does on a full disk.
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" test"#, env!("CARGO_BIN_EXE_moonseed")]);
    assert_has(&Outcome::of(limited.current_dir(project.root())).succeeds(), "1 passed");
    assert_eq!(project.read("prefabs/level.prefab"), before);
    assert_eq!(project.path("prefabs").read_dir().unwrap().count(), 3);
}

#[test]
fn the_autosave_and_the_desk_of_format_one_open() {
    let project = new_project();
    project.copy(&repository().join("tests/stored/editor_1/prefabs"), "prefabs");
    project.copy(&repository().join("tests/stored/editor_1/dot-moonseed"), ".moonseed");
    assert_passes(
        &project,
        r#"local driver, editor, ui_test = require("driver"), require("editor"), require("engine.ui_test")
        it("opens them", function()
            driver.start()
            local level = require("editor.core.workspaces").current
            assert.same({ "prefabs/yard.prefab", 7, { gate = true } }, { level.path, level.camera.distance, level.locked })
            ui_test.click("Recover")
            assert.same({ { "gate", "k3x9q2fa" }, "Old gate" }, { editor.children("root"), editor.get("gate", "name") })
            driver.stop()
        end)"#,
    );
}
