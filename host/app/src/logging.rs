//! Sends the log to standard error, and to a file once there is a project to keep it in.

use log::{Level, LevelFilter};
use std::{
    fs::{self, File},
    io::Write,
    path::Path,
    sync::OnceLock,
};

static LOG_FILE: OnceLock<File> = OnceLock::new();

pub fn start() {
    let write = |record: &log::Record| {
        let prefix = match record.level() {
            Level::Error => "error: ",
            Level::Warn => "warning: ",
            _ => "",
        };
        // In one write, so that lines from two threads do not mix; and a closed stream is no reason to stop the game.
        let line = format!("{prefix}{}\n", record.args());
        let _ = std::io::stderr().write_all(line.as_bytes());
        let _ = LOG_FILE.get().map(|mut file| file.write_all(line.as_bytes()));
    };
    let is_worth_saying = |it: &log::Metadata| it.target().starts_with("moonseed") || it.level() == Level::Error;
    let dispatch = fern::Dispatch::new().level(LevelFilter::Info).filter(is_worth_saying);
    dispatch.chain(fern::Output::call(write)).apply().expect("logging starts once");
}

/// A project that cannot be written to still plays, with no log file.
pub fn also_write_to(folder: &Path) {
    if let Ok(file) = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("log.txt"))) {
        let _ = LOG_FILE.set(file);
    }
}
