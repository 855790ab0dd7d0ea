//! What is handed out: the executable alone for designers, and a packed game for players.

use crate::support::{
    Live, Outcome, Picture, Project, Screen, assert_has, has_gpu, moonseed, program, repository, running, wait_until,
};
use std::{fs, process::Command};

fn new_project() -> Project {
    let project = Project::empty();
    project.run("new .").succeeds();
    project
}

/// Packs a project into an empty folder.
fn packed(project: &Project) -> Project {
    let folder = Project::empty();
    assert_has(&project.run(&format!("pack --out {}", folder.path("game").display())).succeeds(), "packed ");
    folder
}

/// With the user's folders elsewhere.
fn game(folder: &Project, user: &Project, arguments: &str) -> Command {
    let mut command = running(&folder.path("game"), user.root(), arguments);
    command.current_dir(folder.root());
    command
}

#[test]
fn the_packed_sample_plays_its_folders_recording_and_writes_nothing_beside_itself() {
    let (project, user) = (Project::sample(), Project::empty());
    let recording = user.path("run.replay").display().to_string();
    let mut live = Live::start_with(&project, project.command(&format!("--headless --console --record {recording}")));
    live.run("world.find('Player'):teleport(vector.create(2, 3, 1))");
    live.wait_ticks(120);
    live.quit();
    let folder = packed(&project);
    drop(project);
    assert_has(
        &Outcome::of(&mut game(&folder, &user, &format!("--headless --replay {recording}"))).stderr,
        "with no divergence",
    );

    let mut live = Live::start_with(&folder, game(&folder, &user, "--headless --console"));
    live.run("require('engine.saves').write('slot') require('engine.settings').set('volume', 3)");
    live.wait_ticks(2);
    live.quit();
    Outcome::of(&mut game(&folder, &user, "--headless --frames 2 --load slot")).succeeds();
    assert_eq!(folder.root().read_dir().unwrap().count(), 1);
    for name in ["log.txt", "settings.data"] {
        assert!(user.path(".player/moonseed/The Moonseed Garden").join(name).is_file(), "{name}");
    }
    if has_gpu() {
        let picture = user.path("shot.png");
        let arguments = format!("--headless --frames 2 --size 160x90 --validate --screenshot {}", picture.display());
        assert_eq!(Outcome::of(&mut game(&folder, &user, &arguments)).stderr, "");
        assert!(Picture::open(&picture).share(|[red, green, blue]| green > red && green > blue) > 0.05);
    }
}

#[test]
fn the_same_files_give_the_same_bytes_anywhere() {
    let [first, second] = [(); 2].map(|()| Project::sample());
    second.run("--headless --frames 2").succeeds();
    let bytes = |project| fs::read(packed(project).path("game")).unwrap();
    assert!(bytes(&first) == bytes(&second));
}

#[test]
fn a_damaged_game_says_so() {
    let (folder, user) = (packed(&new_project()), Project::empty());
    let whole = fs::read(folder.path("game")).unwrap();
    let host = fs::metadata(env!("CARGO_BIN_EXE_moonseed")).unwrap().len() as usize;
    let flipped = |place: usize| [&whole[..place], &[!whole[place]], &whole[place + 1..]].concat();
    let damages = [
        (whole[..host].to_vec(), "its end is missing"),
        (whole[..whole.len() - 1].to_vec(), "its end is missing"),
        ([&whole[..host], &whole[host + 1..]].concat(), "wrong length"),
        (flipped(host + 5), "has changed"),
        (flipped(whole.len() - 40), "its list of files has changed"),
        (flipped(whole.len() - 18), "wrong length"),
    ];
    for (bytes, cause) in damages {
        // Another process writes it, since a test that forks meanwhile would keep it open, and so from being run.
        user.write("damaged", bytes);
        assert!(Command::new("cp").arg(user.path("damaged")).arg(folder.path("game")).status().unwrap().success());
        let outcome =
            Outcome::of(&mut game(&folder, &user, "--headless --frames 1")).fails_with("this game is damaged");
        assert_has(&outcome.stderr, cause);
    }
    if let Some(screen) = Screen::open() {
        let mut command = game(&folder, &user, "--size 640x360");
        command.env("DISPLAY", &screen.display);
        let mut live = Live::spawn(&folder, command);
        wait_until("the window", || !screen.xdotool("getactivewindow").is_empty());
        let window = screen.xdotool("getactivewindow");
        wait_until("its text", || (0.001..0.1).contains(&screen.picture(&window).share(|[red, ..]| red > 128)));
        // On a busy machine the window manager may not be listening yet.
        wait_until("the window to close", || {
            screen.xdotool("key alt+F4");
            live.has_ended()
        });
        assert_eq!(live.wait_for_end(), 1);
    }
}

#[test]
fn packing_refuses_a_broken_project_and_writes_over_nothing_but_a_game() {
    let project = new_project();
    project.run("pack --out scripts/main.lua").fails_with("is no packed game");
    project.run("pack --out assets/game").fails_with("would be packed into the next game");
    project.run("pack --out out/game").succeeds();
    project.run("pack --out out/game").succeeds();
    let good = fs::read(project.path("out/game")).unwrap();
    project.edit("prefabs/level.prefab", "steps = 6", "stepz = 6");
    assert_has(&project.run("pack --out out/game").fails_with("nothing was packed").stdout, "stepz");
    assert!(fs::read(project.path("out/game")).unwrap() == good);
    assert_eq!(project.path("out").read_dir().unwrap().count(), 1);
}

#[test]
fn the_editor_packs_in_the_background_and_can_cancel_that() {
    let project = new_project();
    project.copy(&repository().join("assets/models/tree.glb"), "assets/tree.glb");
    let mut live = Live::spawn(&project, project.command("edit --headless --console"));
    live.wait_for_editor("editor.path()");
    let start = "editor.run('game.pack') table.remove(require('editor.core.popups').waiting).buttons[1].action() \
        job = require('editor.core.jobs').running";
    live.run_in_editor(&format!("{start} require('editor.core.jobs').cancel()"));
    assert!(!project.path("packed").exists());
    live.run_in_editor(start);
    live.wait_for_editor("not require('editor.core.jobs').running");
    assert_eq!(live.ask_editor("job.share"), "1");
    let game = project.path("packed").read_dir().unwrap().next().unwrap().unwrap().path();
    Outcome::of(&mut running(&game, Project::empty().root(), "--headless --frames 2")).succeeds();
}

#[test]
fn with_no_project_it_offers_to_create_one_and_then_edits_that() {
    let Some(screen) = Screen::open() else { return };
    let home = Project::empty();
    home.write("Taken/notes.txt", "mine");
    let mut command = moonseed(home.root(), "--console --size 760x560");
    command.env("DISPLAY", &screen.display).env("HOME", home.root());
    let mut live = Live::spawn(&home, command);
    let create = |live: &mut Live, name: &str| {
        live.wait_for_editor("require('engine.ui_test').find('Taken')");
        live.run_in_editor(&format!("require('editor.welcome').name = '{name}'"));
        let place = "(function(it) return it.x // 1 + 9, it.y // 1 + 9 end)(require('engine.ui_test').find('Create it here').position)";
        wait_until("the window", || !screen.xdotool("getactivewindow").is_empty());
        screen.xdotool(&format!(
            "mousemove --window {} {} click 1",
            screen.xdotool("getactivewindow"),
            live.ask_editor(place)
        ));
    };
    create(&mut live, "Taken");
    live.wait_for_editor("tostring(require('editor.welcome').failure):find('is not an empty folder')");
    create(&mut live, "Mōōn game");
    wait_until("the editor", || {
        screen.xdotool("getactivewindow getwindowname") == "level.prefab - Mōōn game - Moonseed"
    });
    screen.xdotool("key alt+F4");
    assert_eq!(live.wait_for_end(), 0);
    assert_has(&home.read(".player/moonseed/.tools/settings.data"), "Mōōn game");
}

#[test]
fn a_new_project_has_git_merge_its_prefabs_by_field() {
    let Some(git) = program("git") else { return };
    let project = Project::empty();
    let git = |arguments: &str| {
        let mut command = Command::new(&git);
        command.current_dir(project.root()).args(["-c", "user.name=A", "-c", "user.email=a@example.com"]);
        Outcome::of(command.args(arguments.split(' '))).succeeds()
    };
    git("init -q -b main");
    project.run("new .").succeeds();
    git("add .");
    git("commit -qm first");
    git("checkout -qb other");
    // Neighbouring lines, which git itself would not merge.
    project.edit("prefabs/level.prefab", "steps = 6", "steps = 9");
    git("commit -qam steps");
    git("checkout -q main");
    project.edit("prefabs/level.prefab", "{ 3, 1.5, 4 }", "{ 3, 2, 4 }");
    git("commit -qam size");
    git("merge -q other -m merged");
    let level = project.read("prefabs/level.prefab");
    assert!(level.contains("steps = 9") && level.contains("{ 3, 2, 4 }"), "{level}");

    git("config merge.moonseed.driver mine");
    project.run("edit --headless --frames 1").succeeds();
    assert_eq!(git("config merge.moonseed.driver"), "mine\n");
}
