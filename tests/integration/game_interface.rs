//! The canvas's pixels, and the game's UI under a real keyboard and mouse.

use crate::support::{Live, Picture, Project, Screen, assert_has, has_gpu, sources::png, wait_until};

fn drawing(body: &str) -> Project {
    Project::with_main(&format!(
        "local canvas = require('engine.canvas')
        function Main:start() require('engine.window').configure({{ scaling = 'pixels' }}) end
        function Main:frame() canvas.rectangle(0, 0, 1e4, 1e4, {{ 0, 0, 0 }}); {body} end"
    ))
}

#[test]
fn shapes_have_their_exact_colours_order_and_clips() {
    if !has_gpu() {
        return;
    }
    let project = drawing(
        "canvas.rectangle(10, 10, 20, 20, { 1, 0.5, 0 }); canvas.rectangle(20, 20, 20, 20, { 0, 0, 1 })
        canvas.push_clip(50, 10, 20, 20); canvas.push_clip(60, 0, 99, 99); canvas.rectangle(0, 0, 160, 120); canvas.pop_clip(); canvas.pop_clip()
        canvas.sprite(canvas.cut('assets/quarters.png', { x = 8, width = 8, height = 8, pixelated = true }), 80, 10, 20, 20)
        canvas.nine_slice('assets/quarters.png', 10, 60, 100, 40, { border = 6 })",
    );
    let quarter =
        |x: u32, y: u32| [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]][(x / 8 + y / 8 * 2) as usize];
    project.write("assets/quarters.png", png(16, 16, quarter));
    let picture = Picture::of(&project);
    let expected = [
        ((9, 10), [0, 0, 0]),
        ((10, 10), [255, 128, 0]),
        ((25, 25), [0, 0, 255]),
        ((59, 15), [0, 0, 0]),
        ((60, 15), [255; 3]),
        ((69, 29), [255; 3]),
        ((70, 15), [0, 0, 0]),
        ((80, 10), [0, 255, 0]),
        ((99, 29), [0, 255, 0]),
        ((11, 61), [255, 0, 0]),
        ((108, 98), [255; 3]),
    ];
    for ((x, y), colour) in expected {
        assert!(
            picture.at(x, y).iter().zip(colour).all(|(a, b)| (a - b).abs() <= 4),
            "{x} {y}: {:?}",
            picture.at(x, y)
        );
    }
}

#[test]
fn the_canvas_stays_over_a_scene_in_which_nothing_new_comes_into_view() {
    if !has_gpu() {
        return;
    }
    let project = drawing("canvas.rectangle(0, 0, 8, 8, { 0, 1, 0 })");
    project.write("a.prefab", "{ entities = { root = { components = { Shape = {} } } } }");
    project.run("--headless --level a.prefab --frames 4 --size 64x36 --film film --validate").succeeds();
    assert_eq!(Picture::open(&project.path("film/00004.png")).at(4, 4), [0, 255, 0]);
}

#[test]
fn a_text_lies_in_the_room_that_it_was_measured_to_have() {
    if !has_gpu() {
        return;
    }
    for text in ["Hello, World", "Привет, мир", "مرحبا بالعالم", "שלום עולם"] {
        let project = drawing(&format!(
            "local width, height = canvas.text('{text}', 20, 40); canvas.rectangle(20, 40, width, height, {{ 1, 0, 0 }}, 0.5)"
        ));
        let picture = Picture::of(&project);
        let (inside, outside) =
            (picture.share(|[r, g, _]| g > 60 && r > g + 30), picture.share(|[r, g, _]| g > 60 && r == g));
        assert!(inside > 0.01 && outside < 0.0005, "{text}: {inside} {outside}");
    }
}

#[test]
fn text_of_every_size_never_runs_out_of_room() {
    if !has_gpu() {
        return;
    }
    let project =
        drawing("canvas.text('ABCDEFGHIJKLMNOPQRSTUVWXYZ', 0, -40, { size = 150 + time.ticks() * 4, outline = 3 })");
    project.run("--headless --frames 70 --validate --size 160x120 --film film").succeeds();
    assert!(Picture::open(&project.path("film/00070.png")).share(|[red, ..]| red > 200) > 0.02);
}

const FORM: &str = "local gui = require('engine.gui')
    Main.name, Main.presses, Main.jumps = '', 0, 0
    gui.add(function() return gui.column({ modal = true, width = 'fill', size = 80,
        gui.text_input({ value = Main.name, on_change = function(it) Main.name = it end, on_submit = function(it) Main.sent = it end }),
        gui.button({ text = 'Go', on_press = function() Main.presses += 1 end }) }) end)
    function Main:update() Main.jumps += input.was_pressed('jump') and 1 or 0 end";

#[test]
fn real_keys_type_edit_and_paste_and_the_recording_replays_with_no_window() {
    let Some(screen) = Screen::open() else { return };
    let project = Project::with_main(FORM);
    project.write(
        "scripts/conf.lua",
        "return { window = { cursor = 'captured' }, input = { actions = { jump = { 'space' } } } }",
    );
    let (mut game, window) = screen.play(&project, "--record form.replay");
    screen.xdotool(&format!("mousemove --window {window} 100 15 click 1"));
    game.wait_ticks(10);
    screen.xdotool("key --delay 30 H i space w a s d Left BackSpace End");
    game.wait_for("main.name == 'Hi wad'");
    screen.xdotool("key ctrl+a ctrl+c End");
    game.wait_ticks(10);
    screen.xdotool("key ctrl+v");
    game.wait_for("main.name == 'Hi wadHi wad'");
    screen.xdotool("key Return");
    game.wait_for("main.sent == main.name");
    screen.xdotool(&format!("mousemove --window {window} 100 45 click 1"));
    game.wait_for("main.presses == 1");
    screen.xdotool("key space");
    game.wait_for("main.presses == 2");
    assert_eq!(game.ask("main.jumps"), "0");
    game.quit();
    assert_has(&project.run("--headless --replay form.replay").stderr, "ticks with no divergence");
}

#[test]
fn a_menu_that_looks_at_saved_games_replays_with_frames_or_without() {
    let Some(screen) = Screen::open() else { return };
    let project = Project::sample();
    let (mut game, _) = screen.play(&project, "--record menu.replay");
    let (keys, focus) = ("Escape Down Return Escape Down Down Return", "Resume Save none Resume Save Load none");
    for (key, text) in keys.split(' ').zip(focus.split(' ')) {
        screen.xdotool(&format!("key {key}"));
        game.wait_for(&format!("(require('engine.gui_test').focused() or {{ text = 'none' }}).text == '{text}'"));
    }
    game.quit();
    assert!(project.read("menu.replay").matches("after").count() <= 6);
    std::fs::remove_dir_all(project.path(".player")).unwrap();
    assert_has(&project.run("--headless --replay menu.replay").stderr, "ticks with no divergence");
}

#[test]
fn translations_and_screens_reload_live_and_the_focus_stays() {
    let project = Project::empty();
    project.write("assets/translations/en.data", "{ texts = { play = 'Play', quit = 'Quit' } }");
    project.script(
        "main",
        "local gui, text, Main = require('engine.gui'), require('engine.translation').text, behaviour.define()
        function Main:attach() gui.add(self, 'show') end
        function Main:show() return gui.column({ modal = true, gui.button(text('play')), gui.button(text('quit')) }) end
        return Main",
    );
    let mut game = Live::start(&project);
    let focused = "require('engine.gui_test').focused().text";
    game.run(
        "require('engine.input').simulate_button('down', true); require('engine.input').simulate_button('down', false)",
    );
    game.wait_for(&format!("{focused} == 'Quit'"));
    game.save(|project| project.edit("assets/translations/en.data", "'Quit'", "'Leave'"));
    assert_eq!(game.ask(focused), "Leave");
    assert_has(&game.save(|project| project.edit("assets/translations/en.data", "'Leave'", "'Lea")), "en.data:1:");
    assert_eq!(game.ask(focused), "Leave");
    game.save(|project| project.edit("assets/translations/en.data", "'Lea", "'Go'"));
    project.write("assets/translations/el.data", "\u{feff}{\r\n texts = { quit = 'Έξοδος' } }");
    wait_until("the new language", || game.ask("#require('engine.translation').languages()") == "2");
    game.run("require('engine.translation').set_language('el')");
    game.edit("main", "modal = true,", "modal = true, gap = 9,");
    assert_eq!(game.ask(focused), "Έξοδος");
    assert_has(&game.save(|project| project.edit("scripts/main.lua", "gap = 9", "gaps = 9")), "reloaded");
    game.wait_ticks(3);
    assert_has(&game.log(), "there is no property 'gaps'");
    game.edit("main", "gaps = 9", "gap = 3");
    assert_eq!(game.ask("table.concat(require('engine.gui_test').texts(), ' ')"), "Play Έξοδος");
}

#[test]
fn translations_fall_back_and_have_plurals() {
    let project = Project::with_main("");
    let files = [
        (
            "en",
            "hello = 'Hi, {name}! {other} 100%', bye = 'Bye', coins = { zero = 'none', one = 'a coin', other = '{count} coins' }",
        ),
        (
            "ru",
            "coins = { one = '{count} монета', few = '{count} монеты', many = '{count} монет', other = '{count} монеты' }, bad = 5",
        ),
        ("pt", "bye = 'Adeus'"),
        ("pt-BR", "hello = 'Oi'"),
    ];
    files.into_iter().for_each(|(name, texts)| {
        project.write(&format!("assets/translations/{name}.data"), format!("{{ texts = {{ {texts} }} }}"))
    });
    project.spec(
        "translation",
        "local translation = require('engine.translation'); local text = translation.text
        local function coins(...) local all = {}; for at, count in { ... } do all[at] = text('coins', { count = count }) end; return table.concat(all, ', ') end
        it('fills in', function() assert.equal('Hi, %1 {name}! {other} 100%', text('hello', { name = '%1 {name}' })) end)
        it('counts', function()
            assert.equal('none, a coin, 21 coins', coins(0, 1, 21))
            translation.set_language('ru')
            assert.equal('0 монет, 21 монета, 3 монеты, 12 монет, 111 монет', coins(0, 21, 3, 12, 111))
        end)
        it('falls back', function()
            translation.set_language('pt-BR')
            assert.same({ 'Oi', 'Adeus', 'a coin', 'nothing' }, { text('hello'), text('bye'), coins(1), text('nothing') })
            assert.same({ 'bye', 'coins' }, translation.missing('pt-BR'))
        end)
        it('refuses', function()
            assert.error_matches(function() translation.set_language('pt-br') end, 'no file assets/translations/pt%-br.data.*pt%-BR')
            assert.error_matches(function() text('coins') end, 'needs a number')
            translation.set_language('ru')
            assert.error_matches(function() text('bad') end, 'ru.data: texts.bad')
        end)",
    );
    assert_has(&project.run("test").succeeds(), "4 passed, 0 failed");
}
