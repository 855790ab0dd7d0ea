//! The ways in which editors save, and what only looks like a save.

use crate::support::{Live, Project, assert_has};
use std::{fs, io::Write, thread::sleep, time::Duration};

const FILE: &str = "scripts/value.lua";

fn project() -> Project {
    let project = Project::with_main("Main.value, Main.sentinel = require('value'), require('sentinel')");
    project.write(FILE, text(0));
    project.write("scripts/sentinel.lua", "return {}");
    project
}

/// Its first line alone is valid Lua.
fn text(version: u32) -> String {
    format!("local M = {{}}\nfunction M.get() return {version} end\nreturn M\n")
}

/// Saves another file. Saves arrive in order, so once that one has, the game has heard of all before it.
fn reloads_so_far(game: &mut Live) -> Vec<String> {
    game.save(|project| project.write("scripts/sentinel.lua", project.read("scripts/sentinel.lua") + "\n"));
    game.log().lines().filter(|line| *line != "reloaded scripts/sentinel.lua").map(str::to_owned).collect()
}

fn save_in_each_way(project: &Project, mut game: Live, pause: Duration) {
    let file = project.path(FILE);
    let ways: [&dyn Fn(&str); 5] = [
        &|text| fs::write(&file, text).unwrap(),
        &|text| {
            project.write("scripts/value.lua.tmp123", text);
            fs::rename(project.path("scripts/value.lua.tmp123"), &file).unwrap();
        },
        &|text| {
            fs::rename(&file, project.path("scripts/value.lua~")).unwrap();
            fs::write(&file, text).unwrap();
            fs::remove_file(project.path("scripts/value.lua~")).unwrap();
        },
        &|text| {
            fs::remove_file(&file).unwrap();
            sleep(pause);
            fs::write(&file, text).unwrap();
        },
        &|text| {
            let mut open = fs::File::create(&file).unwrap();
            let (first, rest) = text.split_at(text.find("function").unwrap());
            for half in [first, rest] {
                sleep(pause);
                open.write_all(half.as_bytes()).unwrap();
            }
        },
    ];
    for (version, save) in (1..).zip(ways) {
        game.save(|_| save(&text(version)));
        assert_eq!(game.ask("main.value.get()"), version.to_string());
        assert_eq!(reloads_so_far(&mut game), vec!["reloaded scripts/value.lua"; version as usize]);
    }
}

#[test]
fn each_way_of_saving_reloads_once() {
    let project = project();
    save_in_each_way(&project, Live::start(&project), Duration::from_millis(700));
}

#[test]
fn each_way_of_saving_reloads_once_when_polling() {
    let project = project();
    let game = Live::start_with(&project, project.command("--headless --console --poll"));
    save_in_each_way(&project, game, Duration::from_millis(50));
}

#[test]
fn a_file_that_is_closed_half_written_is_refused_and_the_whole_one_applies() {
    let project = project();
    let mut game = Live::start(&project);
    assert_has(&game.save(|project| project.write(FILE, "local M = {}\n")), "is it empty, or only half written?");
    assert_eq!(game.ask("main.value.get()"), "0");
    game.save(|project| project.write(FILE, text(1)));
    assert_eq!(game.ask("main.value.get()"), "1");
}

#[test]
fn reading_swap_files_and_the_same_content_reload_nothing() {
    let project = project();
    let mut game = Live::start(&project);
    project.write(FILE, project.read(FILE));
    for name in [".value.lua.swp", "value.lua~", "#value.lua#", ".#value.lua", "4913", "value.lua___jb_tmp___"] {
        project.write(&format!("scripts/{name}"), "this is not Lua");
    }
    assert_eq!(reloads_so_far(&mut game), [""; 0]);
}

#[test]
fn a_deleted_file_stays_loaded() {
    let project = project();
    let mut game = Live::start(&project);
    fs::remove_file(project.path(FILE)).unwrap();
    assert_eq!(reloads_so_far(&mut game), [""; 0]);
    assert_eq!(game.ask("main.value.get()"), "0");
}

#[test]
fn a_new_nested_folder_is_noticed() {
    for arguments in ["--headless --console", "--headless --console --poll"] {
        let project = project();
        let mut game = Live::start_with(&project, project.command(arguments));
        project.write("scripts/a/b/c/deep.lua", text(1));
        game.edit("main", "Main.value,", "Main.deep = require('a.b.c.deep'); Main.value,");
        game.edit("a/b/c/deep", "return 1", "return 2");
        assert_eq!(game.ask("main.deep.get()"), "2");
    }
}

#[test]
fn a_script_reads_however_it_was_encoded() {
    let project = project();
    let mut game = Live::start(&project);
    let utf16 = |text: String| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let encodings =
        [format!("\u{feff}{}", text(1)).into_bytes(), text(2).replace('\n', "\r\n").into_bytes(), utf16(text(3))];
    for (version, bytes) in (1..).zip(encodings) {
        game.save(|project| project.write(FILE, bytes));
        assert_eq!(game.ask("main.value.get()"), version.to_string());
    }
}
