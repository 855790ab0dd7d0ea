//! The log's file, native output and crashes.

use crate::support::{Live, Project, assert_has, assert_lacks, has_gpu, wait_until};
use std::{io::Write, os::unix::process::ExitStatusExt};

const LOG: &str = ".moonseed/log.txt";

#[test]
fn the_file_has_each_level_and_source_and_that_of_the_last_run_is_kept() {
    let project = Project::with_main(
        "local log = require('engine.log')
        print('plain', 1); log.debug('detail'); log.warn('two\\nlines'); log.error('bad')",
    );
    let outcome = project.run("--headless --frames 1");
    assert_eq!(outcome.stderr, "warning: scripts/main.lua:2: two\nlines\nerror: scripts/main.lua:2: bad\n");
    assert_eq!(outcome.succeeds(), "plain\t1\n");
    let first = project.read(LOG);
    for line in
        ["INFO  script: plain\t1\n", "DEBUG script: detail\n", "WARN  script: two\n    lines\n", "ERROR script: bad\n"]
    {
        assert_has(&first, line);
    }
    project.edit("scripts/main.lua", "'plain'", "'second'");
    project.run("--headless --frames 1").succeeds();
    assert_eq!(project.read(".moonseed/log.previous.txt"), first);
    assert_lacks(&project.read(LOG), "plain");
}

#[test]
fn each_mod_is_a_source_of_its_own() {
    let project = Project::with_main("");
    project.write("mods/hats/scripts/speak.lua", "print('from the mod')");
    project.spec(
        "mod",
        "it('speaks', function()
            require('mods.hats.scripts.speak')
            local ui_test = require('engine.ui_test')
            ui_test.show(require('editor.panels.console').draw)
            assert.truthy(ui_test.find('I mods/hats') and ui_test.find('from the mod'))
            ui_test.click('View')
            ui_test.click('mods/hats')
            assert.is_nil(ui_test.find('from the mod'))
        end)",
    );
    assert_has(&project.run("test").succeeds(), "1 passed");
}

#[test]
fn a_script_that_logs_in_each_tick_grows_neither_the_file_nor_the_memory_without_bound() {
    let project = Project::with_main(
        "local log = require('engine.log')
        function Main:update() for line = 1, self.lines or 0 do log.debug(time.ticks(), line, ('x'):rep(2500)) end end",
    );
    let mut game = Live::start(&project);
    game.enter("pause");
    game.run("main.lines = 100");
    let megabytes_after = |game: &mut Live, ticks: u32| {
        let end = game.number("require('engine.time').ticks()") + f64::from(ticks);
        game.enter(&format!("step {ticks}"));
        game.wait_for(&format!("require('engine.time').ticks() == {end}"));
        let status = std::fs::read_to_string(format!("/proc/{}/status", game.process_id())).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse::<i64>().ok())
            .unwrap()
            / 1024
    };
    // Each time, over 200 MB of text.
    let (full, later) = (megabytes_after(&mut game, 1000), megabytes_after(&mut game, 1000));
    assert!(later - full < 30, "{full} MB, and then {later}");
    game.quit();
    let files = std::fs::read_dir(project.path(".moonseed")).unwrap();
    assert!((8 << 20..=16 << 20).contains(&files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>()));
}

#[test]
fn what_is_written_to_the_standard_streams_behind_the_engines_back_is_logged_and_passed_on_in_whole_lines() {
    let project = Project::with_main("");
    let mut game = Live::start(&project);
    for (stream, level) in [(1, "INFO "), (2, "WARN ")] {
        let mut raw =
            std::fs::File::options().write(true).open(format!("/proc/{}/fd/{stream}", game.process_id())).unwrap();
        raw.write_all(b"whole\nfrom ").unwrap();
        game.wait_for_line(|line| line == "whole");
        game.run("print('between the halves of a line')");
        raw.write_all(format!("stream {stream}\n").as_bytes()).unwrap();
        game.wait_for_line(|line| line == format!("from stream {stream}"));
        wait_until("the line", || project.read(LOG).contains(&format!("{level} native: from stream {stream}\n")));
    }
    game.quit();
}

#[test]
fn the_vulkan_loaders_own_words_reach_both_the_log_and_the_terminal() {
    if !has_gpu() {
        return;
    }
    let project = Project::with_main("");
    let mut command = project.command("--headless --frames 1 --size 8x8 --screenshot shot.png");
    let said = crate::support::Outcome::of(command.env("VK_LOADER_DEBUG", "driver")).stderr;
    let line = said.lines().find(|line| line.contains("DRIVER")).unwrap();
    assert_has(&project.read(LOG), &format!("native: {}", line.trim_end()));
}

#[test]
fn after_a_crash_the_log_has_the_last_line_and_a_backtrace() {
    for (signal, number) in [("SEGV", 11), ("ABRT", 6)] {
        let project = Project::with_main("");
        let mut game = Live::start(&project);
        game.run("require('engine.log').debug('the last words')");
        let (status, said) = game.end_by(signal);
        assert_eq!(status.signal(), Some(number));
        assert_has(&said, "log.txt has a backtrace");
        let log = project.read(LOG);
        let (before, report) = log.split_once("Moonseed crashed of ").unwrap();
        assert_has(before, "the last words");
        assert_has(report, &format!("(SIG{signal})\nbacktrace:\n"));
        assert_has(report, "play_headless");
    }
}
