//! The ways in which editors save, and what only looks like a save.

use crate::support::{Live, Project, assert_has};
use moonseed_assets::{WatchMode, Watcher};
use std::{collections::BTreeSet, fs, io::Write, thread::sleep, time::Duration};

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

/// Waits until a watcher has told of all these paths, and returns all that it has told of.
#[track_caller]
fn hear_of(watcher: &Watcher, paths: &[&str]) -> BTreeSet<String> {
    let mut heard = BTreeSet::new();
    while !paths.iter().all(|path| heard.contains(*path)) {
        heard.extend(watcher.wait(Duration::from_secs(120)).unwrap_or_else(|| panic!("heard only of {heard:?}")));
    }
    heard
}

/// One that has taken stock of the project.
fn watch(project: &Project) -> Watcher {
    let watcher = Watcher::new(project.root(), WatchMode::Native).unwrap();
    project.write("scripts/sentinel.lua", "return {}");
    hear_of(&watcher, &["scripts/sentinel.lua"]);
    watcher
}

#[test]
fn a_file_that_is_written_to_be_renamed_is_no_part_of_a_save() {
    let project = project();
    let watcher = watch(&project);
    let mut open = fs::File::create(project.path("scripts/sedAbC123")).unwrap();
    open.write_all(text(1).as_bytes()).unwrap();
    fs::rename(project.path("scripts/sedAbC123"), project.path(FILE)).unwrap();
    drop(open);
    assert_eq!(hear_of(&watcher, &[FILE]), BTreeSet::from([FILE.to_owned()]));
}

#[test]
fn the_files_of_a_renamed_folder_are_told_of_by_both_names() {
    let project = project();
    project.write("data/old/deep/items.data", "{}");
    let watcher = watch(&project);
    fs::rename(project.path("data/old"), project.path("data/01")).unwrap();
    hear_of(&watcher, &["data/old/deep/items.data", "data/01/deep/items.data"]);
}

#[test]
fn a_file_that_is_written_as_its_folder_is_made_is_never_missed() {
    let project = project();
    let watcher = watch(&project);
    for index in 0..50 {
        let path = format!("scripts/folder_{index}/new.lua");
        project.write(&path, text(index));
        hear_of(&watcher, &[&path]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_is_linked_in_later_is_watched() {
    let project = project();
    project.write("library/shared.lua", text(0));
    let watcher = watch(&project);
    std::os::unix::fs::symlink("../library", project.path("scripts/linked")).unwrap();
    hear_of(&watcher, &["scripts/linked/shared.lua"]);
    project.write("library/more.lua", text(1));
    hear_of(&watcher, &["scripts/linked/more.lua"]);
}

#[test]
fn a_folder_of_mods_that_is_swapped_for_another_is_still_watched() {
    let project = project();
    project.write("mods/first/scripts/main.lua", text(0));
    project.write("new/second/scripts/main.lua", text(0));
    let watcher = Watcher::of_tree(&project.path("mods"), WatchMode::Native).unwrap();
    fs::remove_dir_all(project.path("mods")).unwrap();
    fs::rename(project.path("new"), project.path("mods")).unwrap();
    hear_of(&watcher, &["."]);
    project.write("mods/second/scripts/main.lua", text(1));
    hear_of(&watcher, &["second/scripts/main.lua"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_whose_events_overflow_the_systems_queue_applies() {
    let project = project();
    let mut game = Live::start(&project);
    let room: usize = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    let [a, b] = ["a", "b"].map(|name| fs::File::create(project.path(&format!("scripts/{name}.txt"))).unwrap());
    crate::runaways::while_suspended(&game, || {
        // The same event twice in a row would count as one.
        [&a, &b].into_iter().cycle().take(room + 1).for_each(|mut file| file.write_all(b"x").unwrap());
        drop((a, b));
        project.write(FILE, text(1));
    });
    game.wait_for("main.value.get() == 1");
    assert_eq!(game.log().trim(), "reloaded scripts/value.lua");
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
