//! Bindings that outlast a run, and what scripts ask of a real window.

use crate::support::{Live, Project, Screen, assert_has, wait_until};
use std::time::Instant;

const SETTINGS: &str = ".player/moonseed/Bound/settings.data";

fn project(body: &str) -> Project {
    let project = Project::with_main(&format!(
        "Main.jumps, Main.turned = 0, 0
        function Main:update()
            Main.jumps += input.was_pressed('jump') and 1 or 0
            Main.turned += input.axis('turn')
            self.button = input.pressed_button() or self.button
        end
        {body}"
    ));
    let input = "actions = { jump = { 'space' }, duck = { 'c' } }, axes = { turn = { mouse = 'x' } }";
    project.write("scripts/conf.lua", format!("return {{ name = 'Bound', input = {{ {input} }} }}"));
    project
}

#[test]
fn a_binding_outlasts_the_run_and_the_raw_key_is_in_the_recording() {
    let Some(screen) = Screen::open() else { return };
    let project = project("");
    let mut first = Live::start(&project);
    first.run("require('engine.input').rebind('jump', { 'j' })");
    first.quit();

    let (mut game, _) = screen.play(&project, "--record run.replay");
    screen.xdotool("key space");
    game.wait_for("main.button == 'space'");
    assert_eq!(game.ask("main.jumps"), "0");
    screen.xdotool("key j");
    game.wait_for("main.jumps == 1");
    game.quit();
    std::fs::remove_file(project.path(SETTINGS)).unwrap();
    assert_has(&project.run("--headless --replay run.replay").stderr, "ticks with no divergence");
}

#[test]
fn a_stored_binding_that_is_wrong_or_not_the_games_is_passed_over_and_kept() {
    let project = project(
        "function Main:start()
            input.rebind_axis('turn', { stick = 'right_x' })
            print(input.bindings().actions.jump[1], input.bindings().actions.duck[1])
        end",
    );
    let actions = "jump = { 'pedal' }, duck = { 'pad_east' }, fly = { 'f' }";
    project.write(SETTINGS, format!("{{ format = 1, bindings = {{ actions = {{ {actions} }} }} }}"));
    let outcome = project.run("--headless --frames 1");
    assert_has(&outcome.stderr, "bindings.actions.jump");
    assert_eq!(outcome.succeeds(), "space\tpad_east\n");
    ["pedal", "fly", "right_x"].into_iter().for_each(|word| assert_has(&project.read(SETTINGS), word));
}

#[test]
fn a_captured_cursor_stays_in_the_window_while_the_mouse_turns_on() {
    let Some(screen) = Screen::open() else { return };
    let project = project("");
    let (mut game, window) = screen.play(&project, "");
    let figure = |command: &str, name: &str| -> i32 {
        screen.xdotool(command).lines().find_map(|line| line.strip_prefix(name)).unwrap().parse().unwrap()
    };
    let geometry = format!("getwindowgeometry --shell {window}");
    let right_edge = figure(&geometry, "X=") + figure(&geometry, "WIDTH=");
    let is_inside = || figure("getmouselocation --shell", "X=") < right_edge;
    let configure = |game: &mut Live, cursor: &str| {
        game.run(&format!("require('engine.window').configure({{ cursor = '{cursor}' }})"));
        game.wait_ticks(3);
    };
    screen.xdotool(&format!("mousemove --window {window} 50 50"));
    configure(&mut game, "captured");
    (0..5).for_each(|_| drop(screen.xdotool("mousemove_relative 1000 0")));
    game.wait_for("main.turned >= 4900");
    assert!(is_inside());
    configure(&mut game, "free");
    screen.xdotool("mousemove_relative 1000 0");
    assert!(!is_inside());
    game.quit();
}

#[test]
fn a_script_renames_and_resizes_the_window() {
    let Some(screen) = Screen::open() else { return };
    let project = project("");
    let (mut game, window) = screen.play(&project, "");
    let settings = "title = 'Öde', width = 96, height = 64, vsync = false";
    game.run(&format!("require('engine.window').configure({{ {settings} }})"));
    wait_until("the new size", || screen.xdotool(&format!("getwindowgeometry {window}")).contains("96x64"));
    assert_eq!(screen.xdotool(&format!("getwindowname {window}")).trim(), "Öde");
    game.wait_ticks(3);
    game.quit();
}

#[test]
fn frames_keep_to_the_limit_and_without_one_to_the_screen() {
    let Some(screen) = Screen::open() else { return };
    for (setting, most) in [("frame_limit = 10", 10.0), ("vsync = true", 67.0)] {
        let project = project(&format!(
            "function Main:start() require('engine.window').configure({{ {setting} }}) end
            function Main:frame() print('frame') end
            function Main:late_update() if time.ticks() == 90 then require('engine.app').quit() end end"
        ));
        let began = Instant::now();
        let frames = screen.run(&project, "--size 32x32").succeeds().lines().count() as f64;
        // A slow machine can only draw fewer.
        assert!(frames > 1.0 && frames <= began.elapsed().as_secs_f64() * most + 2.0, "{frames} with {setting}");
    }
}
