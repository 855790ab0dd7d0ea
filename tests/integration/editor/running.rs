//! The editor in a process that keeps running: beside its game, through reloads, and until it is killed.

use super::{assert_passes, new_project};
use crate::support::{Live, Project, assert_has, wait_until};

const LEVEL: &str = "prefabs/level.prefab";
const POPUP: &str = "require('editor.core.popups').waiting[1]";

fn edit(project: &Project) -> Live<'_> {
    let mut live = Live::spawn(project, project.command("edit --headless --console"));
    live.wait_for_editor("editor.path()");
    live
}

fn rename_stairs(live: &mut Live) {
    live.run_in_editor(
        "editor.select({ 'stairs' }) editor.edit('Rename', function() editor.set('stairs', 'name', 'Steps') end)",
    );
}

#[test]
fn the_start_after_a_kill_offers_the_unsaved_work() {
    let project = new_project();
    let (mut live, before) = (edit(&project), project.read(LEVEL));
    rename_stairs(&mut live);
    wait_until("the autosave", || {
        let mut files = project.path(".moonseed/autosave").read_dir().into_iter().flatten().flatten();
        files.any(|file| file.path().extension().is_some_and(|it| it == "data"))
    });
    live.end_by("KILL");
    assert_eq!(project.read(LEVEL), before);
    assert_passes(
        &project,
        r#"local driver, ui_test = require("driver"), require("engine.ui_test")
        it("recovers it", function()
            driver.start()
            assert.is_true(driver.shows("prefabs/level.prefab"))
            ui_test.click("Recover")
            ui_test.press("ctrl+s")
            driver.reopen()
            assert.is_false(driver.shows("Unsaved work"))
            driver.stop()
        end)"#,
    );
    assert_eq!(project.read(LEVEL), before.replace("\"Stairs\"", "\"Steps\""));
}

#[test]
fn a_panel_that_throws_in_an_edit_is_rolled_back() {
    let project = new_project();
    project.script(
        "editor/panels/clumsy",
        "local editor, clumsy = require('editor'), { title = 'Clumsy' }
        function clumsy.draw()
            if clumsy.is_due then
                clumsy.is_due = false
                editor.edit('Break', function()
                    editor.set('ground', 'name', 'Lost') editor.delete('player') editor.add({ name = 'Stray' })
                    assert(editor.find('Stray') and not editor.find('Player'))
                    error('half-way')
                end)
            end
        end
        return clumsy",
    );
    let mut live = edit(&project);
    rename_stairs(&mut live);
    live.run_in_editor("editor.run('panel.clumsy') require('editor.panels.clumsy').is_due = true");
    live.wait_for_line(|line| line.contains("half-way"));
    assert_eq!(
        live.ask_editor("editor.find('Ground'), editor.find('Player'), editor.find('Stray')"),
        "ground player nil"
    );
    live.run_in_editor("editor.run('edit.undo')");
    assert_eq!(
        live.ask_editor("editor.find('Stairs'), editor.run('edit.undo'), editor.run('file.revert')"),
        "stairs false false"
    );
}

#[test]
fn a_reload_of_the_editor_keeps_the_selection_the_layout_and_the_history() {
    let project = new_project();
    let own = ["core/history", "core/workspaces", "core/documents", "level/tree", "views/window", "frame"];
    for path in own.map(|name| format!("scripts/editor/{name}.lua")) {
        project.copy(&crate::support::repository().join(&path), &path);
    }
    let mut live = edit(&project);
    rename_stairs(&mut live);
    live.run_in_editor("editor.run('panel.keys')");
    for name in own {
        let (module, path) = (name.rsplit('/').next().unwrap(), format!("scripts/editor/{name}.lua"));
        project.edit(
            &path,
            &format!("\nreturn {module}\n"),
            &format!("\nfunction {module}.is_new() end\nreturn {module}\n"),
        );
        live.wait_for_editor(&format!("require('editor.{}').is_new", name.replace('/', ".")));
    }
    assert_eq!(
        live.ask_editor("editor.selection()[1], require('engine.ui_test').find('Search the keys') ~= nil"),
        "stairs true"
    );
    live.run_in_editor("editor.run('edit.undo')");
    assert_eq!(live.ask_editor("editor.get('stairs', 'name')"), "Stairs");
    assert!(!live.log().contains("warning"), "{}", live.log());
}

#[test]
fn the_editor_follows_files_and_scripts_that_are_saved_elsewhere() {
    let project = new_project();
    let mut live = edit(&project);
    rename_stairs(&mut live);
    project.edit("prefabs/crate.prefab", "mass = 15", "mass = 99");
    project.edit(LEVEL, "steps = 6", "steps = 9");
    project.edit("scripts/game/player.lua", "speed = 5,", "speed = 5, luck = 7,");
    live.wait_for_editor("editor.get('crate_1', 'components/RigidBody/mass') == 99");
    live.wait_for_editor("editor.get('stairs', 'components/Shape/steps') == 9 and editor.find('Steps')");
    live.wait_for_editor("editor.get('player', 'components/game.player/luck') == 7");
}

#[test]
fn playing_runs_a_copy_and_offers_what_was_tuned() {
    let project = new_project();
    let (mut live, before) = (edit(&project), project.read(LEVEL));
    rename_stairs(&mut live);
    live.run_in_editor("editor.run('game.play')");
    live.wait_for_editor("require('engine.tools').level()");
    live.wait_ticks(2);
    live.run("world.find('Steps'):destroy() world.find('Player'):teleport(vector.create(5, 3, 5))");
    live.run_in_editor(
        "local tune = require('editor.core.playing').tune \
        tune('player', { 'components', 'game.player', 'speed' }, 11) \
        tune('crate_1', { 'components', 'RigidBody', 'mass' }, 2) \
        tune('ground', { 'position' }, { 0, -1, 0 }) \
        editor.run('game.pause')",
    );
    live.wait_for("world.find('Player'):get('game.player').speed == 11 and world.find('Ground').position.y == -1");
    let ticks = live.number("require('engine.time').ticks()");
    live.run_in_editor("editor.run('game.step')");
    live.wait_for(&format!("require('engine.time').ticks() == {ticks} + 1"));
    assert_has(
        &live.ask_editor("pcall(editor.edit, 'Add', function() editor.add({}) end)"),
        "false The game is playing",
    );

    live.run_in_editor(
        "local tuned = require('editor.core.playing').tuned \
        tuned[2].choice, tuned[3].choice = 'Keep in prefab', 'Drop' \
        editor.run('game.stop')",
    );
    live.wait_for_editor("require('engine.ui_test').find('Keep Player: speed')");
    assert_eq!(live.ask_editor("editor.find('Steps'), editor.get('player', 'position')"), "stairs 0, 0, 0");
    assert_eq!(project.read(LEVEL), before);
    live.run_in_editor(&format!("{POPUP}.buttons[1].action() editor.run('file.save')"));
    let kept = "editor.get('player', 'components/game.player/speed'), editor.get('ground', 'position').y";
    assert_eq!(live.ask_editor(kept), "11 -0.5");
    assert_has(&project.read("prefabs/crate.prefab"), "mass = 2,");
    assert!(!project.read("prefabs/player.prefab").contains("11"));
}

#[test]
fn a_level_is_baked_with_progress() {
    if !crate::support::has_gpu() {
        return;
    }
    let project = new_project();
    let mut live = edit(&project);
    live.run_in_editor(
        "editor.edit('Add', function() editor.add({ components = { ProbeVolume = { size = { 4, 2, 4 } } } }) end)",
    );
    live.run_in_editor(&format!(
        "editor.run('game.bake') {POPUP}.buttons[1].action() job = require('editor.core.jobs').running"
    ));
    live.wait_for_editor("not require('editor.core.jobs').running");
    assert!(live.ask_editor("job.share").parse::<f64>().unwrap() > 0.5);
    project.run("bake --check").succeeds();
    assert!(project.path("assets/light/level.probes").is_file());
}
