//! A game in a window, with a device that ALSA plays into a pipe.

use super::game;
use crate::support::{Screen, assert_has, wait_until};
use std::{fs::File, io::Read, process::Command};

const LOOP: &str = "audio.play_music('assets/200.wav', { fade = 0 })";

/// Opening the pipe plugs the device in, and closing it pulls that out.
fn listen(pipe: &std::path::Path) {
    let (mut device, mut block) = (File::open(pipe).unwrap(), [0; 1 << 14]);
    wait_until("the tone to be heard", || {
        device.read_exact(&mut block).unwrap();
        block.iter().filter(|byte| **byte != 0).count() > block.len() / 2
    });
}

#[test]
fn the_game_goes_on_with_no_device_and_with_one_that_is_pulled_out() {
    let Some(screen) = Screen::open() else { return };
    let project = game(LOOP);
    let (pipe, conf) = (project.path("plug/pipe"), project.path("alsa.conf"));
    project
        .write("alsa.conf", format!("pcm.!default {{ type file slave.pcm {{ type null }} file {pipe:?} format raw }}"));
    let mut command = screen.command(&project, "--console");
    command.env("ALSA_CONFIG_PATH", conf);
    let (mut game, _) = screen.play_with(&project, command);
    let mut log = String::new();
    let mut wait_for = |game: &mut crate::support::Live, news: &str| {
        wait_until(news, || {
            log += &game.log();
            log.contains(news)
        });
        log.clear();
        game.wait_ticks(10);
    };
    wait_for(&mut game, "the game goes on without");
    // The pipe must be there with its folder, or ALSA would make a file.
    project.write("new/empty", "");
    assert!(Command::new("mkfifo").arg(project.path("new/pipe")).status().unwrap().success());
    std::fs::rename(project.path("new"), project.path("plug")).unwrap();
    listen(&pipe);
    wait_for(&mut game, "the sound device has gone");
    listen(&pipe);
    assert_has(&game.ask("require('engine.audio').music().source"), "assets/200.wav");
}
