//! Two copies of the engine on one project at the same time.

use crate::{
    editor::new_project,
    support::{Live, Outcome, Picture, Project, assert_has, assert_lacks, has_gpu, repository, running, wait_until},
};
use moonseed_base::FileLock;
use std::{
    fs::File,
    process::Command,
    time::{Duration, SystemTime},
};

/// Runs them all at once, and expects each to succeed.
fn together<const N: usize>(commands: [Command; N]) {
    std::thread::scope(|scope| {
        for mut command in commands {
            scope.spawn(move || Outcome::of(&mut command).succeeds());
        }
    });
}

fn with_models() -> Project {
    let project = Project::with_main(
        "function Main:start() world.spawn({ components = { Model = { source = 'assets/gardener.glb' } } }) end",
    );
    for name in ["gardener.glb", "beetle.glb", "cape.glb"] {
        project.copy(&repository().join("assets/models").join(name), &format!("assets/{name}"));
    }
    project
}

#[test]
fn a_cold_cache_that_several_fill_is_whole() {
    let project = with_models();
    together(["cook", "cook", "check", "--headless --frames 5"].map(|arguments| project.command(arguments)));
    assert_has(&project.run("cook").succeeds(), "0 cooked, 3 up to date, 0 failed");
    let mut entries = project.path(".moonseed/cooked").read_dir().unwrap().flatten();
    assert!(entries.all(|entry| entry.path().extension().is_none()), "a draft is left");
}

#[test]
fn two_packs_to_one_file_give_a_game() {
    let project = with_models();
    together(["pack --out out/game", "pack --out out/game", "cook"].map(|arguments| project.command(arguments)));
    assert_eq!(project.path("out").read_dir().unwrap().count(), 1);
    Outcome::of(&mut running(&project.path("out/game"), &project.path("out"), "--headless --frames 2")).succeeds();
}

#[test]
fn the_cache_is_not_tidied_under_a_pack() {
    let (project, entry) = (Project::with_main(""), ".moonseed/cooked/unused");
    project.write(entry, "");
    let last_week = SystemTime::now() - Duration::from_secs(7 * 24 * 3600);
    File::options().write(true).open(project.path(entry)).unwrap().set_modified(last_week).unwrap();
    let pack = FileLock::wait(&project.path(".moonseed/export.lock"));
    project.run("cook").succeeds();
    assert!(project.path(entry).exists());
    drop(pack);
    wait_until("the tidying", || project.run("cook").code == 0 && !project.path(entry).exists());
}

#[test]
fn cold_shader_caches_that_two_fill_draw_the_same() {
    if !has_gpu() {
        return;
    }
    let project = Project::with_main("");
    let shot = |name: &str| {
        let mut command = project.command(&format!("--headless --frames 1 --size 16x16 --screenshot {name}"));
        command.env("XDG_CACHE_HOME", project.path("кэш 1"));
        command
    };
    together(["a.png", "b.png"].map(shot));
    assert!(project.path("кэш 1/moonseed/shaders").read_dir().unwrap().count() > 1);
    together([shot("warm.png")]);
    let [a, b, warm] = ["a.png", "b.png", "warm.png"].map(|name| Picture::open(&project.path(name)));
    assert!(a == warm && b == warm);
}

#[test]
fn each_has_a_log_of_its_own_which_no_later_start_moves() {
    let project = Project::with_main("print('a start')");
    let mut games = [Live::start(&project), Live::start(&project)];
    for _ in 0..2 {
        project.run("--headless --frames 1").succeeds();
    }
    games[0].run("print('the first')");
    games[1].run("print('the second')");
    let logs = [("log", "the first"), ("log.2", "the second"), ("log.3", "a start"), ("log.3.previous", "a start")];
    for (name, line) in logs {
        assert_has(&project.read(&format!(".moonseed/{name}.txt")), line);
    }
    drop(games);
    project.run("--headless --frames 1").succeeds();
    assert_has(&project.read(".moonseed/log.previous.txt"), "the first");
    assert_lacks(&project.read(".moonseed/log.txt"), "the first");
}

#[test]
fn settings_saves_vars_and_choices_of_mods_from_both_are_kept() {
    let project = Project::with_main(
        "local settings, saves, vars = require('engine.settings'), require('engine.saves'), require('engine.vars')
        vars.define('a', { default = 0 }); vars.define('b', { default = 0 })
        function Main:update()
            if self.name and (self.count or 0) < 30 then
                self.count = (self.count or 0) + 1
                settings.set(self.name .. self.count, true)
                saves.write('both')
            end
        end",
    );
    project.write("scripts/conf.lua", "return { name = 'Game' }");
    let mut games = [("a", Live::start(&project)), ("b", Live::start(&project))];
    // Each has read the file before either writes it.
    games.iter_mut().for_each(|(_, game)| assert_eq!(game.ask("#require('engine.settings').keys()"), "0"));
    games.iter_mut().for_each(|(name, game)| game.run(&format!("main.name = '{name}'")));
    for (name, game) in &mut games {
        game.enter(&format!("set {name} 7"));
        game.wait_for("main.count == 30");
    }
    games.into_iter().for_each(|(_, game)| assert_lacks(&game.quit(), "warning"));
    let mut later = Live::start_with(&project, project.command("--headless --console --load both"));
    assert_eq!(later.ask("#require('engine.settings').keys(), main.count"), "60 30");
    assert_eq!(later.ask("require('engine.vars').get('a'), require('engine.vars').get('b')"), "7 7");
    later.quit();

    let names = ["a", "b", "c", "d"];
    names.iter().for_each(|name| project.write(&format!("mods/{name}/scripts/main.lua"), ""));
    together(names.map(|name| project.command(&format!("mod disable {name}"))));
    assert_eq!(project.run("mod list").succeeds().matches(": off").count(), names.len());
}

fn edit(project: &Project) -> Live<'_> {
    let mut live = Live::spawn(project, project.command("edit --headless --console"));
    live.wait_for_editor("editor.path()");
    live
}

#[test]
fn an_editors_unsaved_work_is_offered_to_another_only_once_it_has_ended() {
    let (project, offers) = (new_project(), "#require('editor.core.popups').waiting");
    let mut first = edit(&project);
    first.run_in_editor("editor.edit('Rename', function() editor.set('stairs', 'name', 'Steps') end)");
    first.wait_for_editor("require('engine.project').exists(require('editor.core.recovery').path)");
    assert_eq!(edit(&project).ask_editor(offers), "0");
    drop(first);
    assert_eq!(edit(&project).ask_editor(offers), "1");
}

#[test]
fn two_editors_keep_each_others_edits_and_views() {
    let project = new_project();
    let mut editors = [("crate", "stairs", edit(&project)), ("player", "ground", edit(&project))];
    for (_, id, editor) in &mut editors {
        editor.run_in_editor(&format!("editor.edit('Rename', function() editor.set('{id}', 'name', 'New {id}') end)"));
    }
    for (prefab, _, editor) in &mut editors {
        editor.run_in_editor(&format!("editor.run('file.save') editor.open('prefabs/{prefab}.prefab')"));
        editor.run_in_editor("require('editor.frame').close()");
        assert_eq!(editor.wait_for_end(), 0);
    }
    let (level, desk) = (project.read("prefabs/level.prefab"), project.read(".moonseed/editor.data"));
    for (prefab, id, _) in &editors {
        assert_has(&level, &format!("New {id}"));
        assert_has(&desk, &format!(" prefabs/{prefab}.prefab\"]"));
    }
}

#[test]
fn a_debuggers_port_that_is_taken_is_refused_and_zero_finds_another() {
    let project = Project::with_main("");
    let mut games = [(); 2].map(|()| Live::spawn(&project, project.command("--headless --debug 0")));
    let ports = games.each_mut().map(|game| {
        let line = game.wait_for_line(|line| line.starts_with("waiting for a debugger"));
        line.rsplit(':').next().unwrap().to_owned()
    });
    assert_ne!(ports[0], ports[1]);
    let taken = project.run(&format!("--headless --debug {}", ports[0]));
    taken.fails_with(&format!("cannot listen for a debugger on port {}", ports[0]));
}
