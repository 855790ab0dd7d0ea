//! The game in a real window, with a real keyboard and mouse.

use crate::support::{Live, Project, Screen, assert_has, assert_lacks, wait_until};

const PLAYER: &str = "world.find('Player')";

/// Waits until the player's last tick of walking was at this speed.
fn wait_for_speed(game: &mut Live, speed: f64) {
    game.wait_for(&format!("math.abs(_G.speed - {speed}) < 0.05"));
}

#[test]
fn the_character_walks_and_is_faster_at_once_where_it_stood() {
    let Some(screen) = Screen::open() else { return };
    let project = Project::sample();
    let (mut game, _) = screen.play(&project, "--record walk.replay");
    // The fastest that the player has really moved, measured in the game since ticks outrun these questions.
    game.run(&format!(
        "local player, task = {PLAYER}, require('engine.task'); local last = player.position; _G.speed = 0; \
         task.every(0, function() _G.speed = math.max(_G.speed, math.abs(player.position.x - last.x) * 60); last = player.position end)"
    ));
    let walk = |game: &mut Live, key: &str, speed: f64| {
        screen.xdotool(&format!("keydown {key}"));
        wait_for_speed(game, speed);
        screen.xdotool(&format!("keyup {key}"));
        game.wait_for(&format!("vector.magnitude({PLAYER}:get('game.motor').velocity) == 0"));
        game.number(&format!("{PLAYER}.position.x"))
    };
    let stood = walk(&mut game, "a", 5.0);
    assert!(stood < -0.2, "{stood}");

    game.edit("game/player", "speed = 5", "speed = 8");
    assert!((game.number(&format!("{PLAYER}.position.x")) - stood).abs() < 0.001);
    assert!(walk(&mut game, "d", 8.0) > stood + 0.5);
    game.quit();

    // Up to the save, a headless run of the old code follows what was played in the window; then it falls behind.
    project.edit("scripts/game/player.lua", "speed = 8", "speed = 5");
    let report = project.run("--headless --replay walk.replay").fails_with("'Player' differs").stderr;
    let tick = report.split("at tick ").nth(1).unwrap().split(':').next().unwrap();
    assert_has(&report, &format!("noted at tick {tick}, reload: reloaded scripts/game/player.lua"));
}

#[test]
fn keys_and_the_mouse_arrive_as_actions_and_axes_and_replay_in_a_window() {
    let Some(screen) = Screen::open() else { return };
    let project = Project::with_main(
        "Main.jumps, Main.shots, Main.zoom = 0, 0, 0
        function Main:update()
            Main.jumps += input.was_pressed('jump') and 1 or 0
            Main.shots += input.was_pressed('fire') and 1 or 0
            Main.zoom += input.axis('zoom')
            self.x, self.y = input.pointer()
        end",
    );
    let input = "actions = { jump = { 'space' }, fire = { 'mouse_left' } }, axes = { zoom = { mouse = 'wheel' } }";
    project.write("scripts/conf.lua", format!("return {{ input = {{ {input} }} }}"));
    let (mut game, window) = screen.play(&project, "--record input.replay");
    screen.xdotool(&format!("key --delay 0 space mousemove --window {window} 50 70 click 1 click 4"));
    game.wait_for("main.zoom > 0");
    assert_eq!(game.ask("main.jumps, main.shots, main.x, main.y"), "1 1 50 70");
    game.quit();
    assert_has(&screen.run(&project, "--replay input.replay").stderr, "ticks with no divergence");
}

#[test]
fn a_broken_save_shows_over_the_game_until_it_is_mended() {
    let Some(screen) = Screen::open() else { return };
    let project = Project::with_main("function Main:update() self.ticks = time.ticks() end");
    let (mut game, window) = screen.play(&project, "");
    assert_eq!(screen.picture(&window).share_of_errors(), 0.0);
    assert_has(&game.save(|project| project.edit("scripts/main.lua", " end", " ned")), "error: scripts/main.lua:");
    wait_until("the error to show", || screen.picture(&window).share_of_errors() > 0.05);
    let ticks = game.ask("main.ticks");
    game.wait_for(&format!("main.ticks > {ticks}"));
    game.save(|project| project.edit("scripts/main.lua", " ned", " end"));
    wait_until("the error to go", || screen.picture(&window).share_of_errors() == 0.0);
    game.quit();
}

#[test]
fn a_files_panel_is_there_once_after_reloads_and_goes_with_its_line() {
    let Some(screen) = Screen::open() else { return };
    let panel = "panels.add('Panel', function() print('panel') end)";
    let project = Project::with_main(&format!("{panel}\nfunction Main:frame() print('frame') end -- 0"));
    let (mut game, _) = screen.play(&project, "");
    let between_frames = |game: &mut Live| {
        game.wait_for_line(|line| line == "frame");
        game.wait_for_line(|line| line == "frame");
        game.log().rsplit("frame\n").nth(1).unwrap().to_owned()
    };
    for version in 0..10 {
        game.edit("main", &format!("-- {version}"), &format!("-- {}", version + 1));
    }
    assert_eq!(between_frames(&mut game), "panel\n");
    game.edit("main", panel, "");
    assert_eq!(between_frames(&mut game), "");
}

#[test]
fn resizing_and_minimising_quickly_work() {
    let Some(screen) = Screen::open() else { return };
    let project =
        Project::with_main("function Main:start() world.spawn({ components = { Shape = {}, Sun = {} } }) end");
    let (mut game, window) = screen.play(&project, "");
    for round in 0..30 {
        screen.xdotool(&format!("windowsize {window} {} {}", 1 + round * 97 % 500, 1 + round * 61 % 400));
        if round % 5 == 0 {
            screen.xdotool(&format!("windowminimize {window} windowactivate {window}"));
        }
    }
    screen.xdotool(&format!("windowminimize --sync {window}"));
    game.wait_ticks(10);
    screen.xdotool(&format!("windowactivate --sync {window} windowsize {window} 400 300"));
    game.wait_for("require('engine.camera').screen_size() == 400");
    wait_until("the sky to fill the window", || {
        let picture = screen.picture(&window);
        picture.0.dimensions() == (400, 300) && picture.brightness(398, 1) > 100
    });
    assert_lacks(&game.quit(), "error");
}

#[test]
fn a_key_rewinds_the_game_and_its_picture() {
    let Some(screen) = Screen::open() else { return };
    let project = Project::with_main(
        "function Main:start() world.spawn({ position = { 0, 0, 3 }, components = { Camera = {} } }) end
        events.on('rewound', function() _G.has_rewound = true end)",
    );
    let (mut game, window) = screen.play(&project, "");
    let green = || screen.picture(&window).share(|[red, green, blue]| green > 150 && red < 110 && blue < 110);
    // What is typed into the console is not played again. In slow motion, five seconds outlast the test.
    game.run("require('engine.time').set_scale(0.01)");
    game.run("world.spawn({ name = 'Box', components = { Shape = { colour = { 0, 1, 0 }, glow = 0.5 } } })");
    wait_until("the box to show", || green() > 0.02);
    screen.xdotool("key F6");
    game.wait_for("_G.has_rewound and not world.find('Box')");
    wait_until("the box to go", || green() == 0.0);
    game.quit();
}
