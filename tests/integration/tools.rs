//! The tools in a real window, in their own VM.

use crate::support::{Project, Screen, assert_has, wait_until};
use std::os::unix::fs::PermissionsExt;

/// The shade of the tools' dock.
fn is_of_tools([red, green, blue]: [i32; 3]) -> bool {
    [red, green, blue] == [33, 36, 44]
}

#[test]
fn the_prompt_takes_the_keyboard_from_the_game_and_gives_it_back_and_its_history_lasts() {
    let Some(screen) = Screen::open() else { return };
    let project = Project::with_main(
        "Main.jumps = 0; function Main:update() Main.jumps += input.was_pressed('jump') and 1 or 0 end",
    );
    project.write("scripts/conf.lua", "return { input = { actions = { jump = { 'j' } } } }");
    let (mut game, window) = screen.play(&project, "--size 760x540");
    let open_prompt = |window: &str| {
        screen.xdotool("key grave");
        // The prompt has the keyboard once it is outlined.
        wait_until("the prompt", || screen.picture(window).share(|colour| colour == [232, 240, 255]) > 0.001);
    };
    open_prompt(&window);
    screen.xdotool("type _G.j='j'");
    screen.xdotool("key Return");
    game.wait_for("_G.j == 'j'");
    assert_eq!(game.ask("main.jumps"), "0");
    screen.xdotool("key F1");
    wait_until("the tools to hide", || screen.picture(&window).share(is_of_tools) < 0.01);
    wait_until("a jump", || screen.xdotool("key j").is_empty() && game.number("main.jumps") > 0.0);
    game.quit();

    let (mut game, window) = screen.play(&project, "--size 760x540");
    open_prompt(&window);
    screen.xdotool("key Up Return");
    game.wait_for("_G.j == 'j'");
    game.quit();
}

#[test]
fn a_click_on_a_file_and_line_starts_the_code_editor_there() {
    let Some(screen) = Screen::open() else { return };
    let project = Project::with_main("for _ = 1, 20 do print('scripts/main.lua:7', _) end");
    project.write("my editor", "#!/bin/sh\necho \"$1|$2\" > opened.part && mv opened.part opened");
    std::fs::set_permissions(project.path("my editor"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = screen.command(&project, "--console --tools --size 760x540");
    command.env("MOONSEED_EDITOR", "'./my editor' +{line} {file}");
    let (game, window) = screen.play_with(&project, command);
    wait_until("the editor", || {
        screen.xdotool(&format!("mousemove --window {window} 140 400 click 1"));
        std::thread::sleep(std::time::Duration::from_millis(300));
        project.path("opened").exists()
    });
    assert_eq!(
        project.read("opened"),
        format!("+7|{}\n", project.path("scripts/main.lua").canonicalize().unwrap().display())
    );
    game.quit();
}

#[test]
fn a_projects_own_panel_reloads_live_and_its_errors_leave_the_game_and_the_others_alone() {
    let Some(screen) = Screen::open() else { return };
    let project = Project::with_main("");
    let layout = "{ values = { layout = { parts = { { tabs = { 'Console' } }, { tabs = { 'Mine' } } } } } }";
    project.write(".player/moonseed/.tools/settings.data", layout);
    let (mut game, window) = screen.play(&project, "--tools --size 760x540");
    let shows = |colour: [i32; 3]| wait_until("the panel", || screen.picture(&window).share(|it| it == colour) > 0.01);
    let path = "scripts/editor/panels/mine.lua";
    project.write(
        path,
        "return { title = 'Mine', draw = function(ui)
            ui:paint_rectangle(vector.zero, vector.one * 99, { fill = vector.create(1, 0, 1) })
        end }",
    );
    shows([255, 0, 255]);
    assert_has(&game.save(|it| it.edit(path, "(1, 0, 1) })", "(0, 1, 0) }); error('boom')")), path);
    shows([0, 255, 0]);
    game.wait_ticks(30);
    assert_eq!(game.log().matches("error: scripts/editor/panels/mine.lua:2: boom").count(), 1);
    assert!(screen.picture(&window).share(is_of_tools) > 0.2);
    assert_has(&game.ask("pcall(require('engine.tools').run, 'pause')"), "only the tools in scripts/editor/ and specs");
    game.quit();
}
