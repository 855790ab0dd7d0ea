//! A project in a temporary folder, and runs of the executable that end by themselves.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

/// Starts the first line of each test script, so that its line numbers are those of its text.
const REQUIRES: &str = "local app, behaviour, commands, events, hfsm, input, panels, quat, random, task, time, world = \
    require('engine.app'), require('engine.behaviour'), require('engine.commands'), require('engine.events'), \
    require('engine.hfsm'), require('engine.input'), require('engine.panels'), require('engine.quat'), \
    require('engine.random'), require('engine.task'), require('engine.time'), require('engine.world'); ";

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// Where Vulkan's drivers and layers are looked for, the user's own folder included.
fn data_folders() -> String {
    let own = env::var("XDG_DATA_HOME").unwrap_or(format!("{}/.local/share", env::var("HOME").unwrap_or_default()));
    format!("{own}:{}", env::var("XDG_DATA_DIRS").unwrap_or("/usr/local/share:/usr/share".into()))
}

/// The executable, with no display. The arguments are split at spaces.
pub fn moonseed(folder: &Path, arguments: &str) -> Command {
    running(Path::new(env!("CARGO_BIN_EXE_moonseed")), folder, arguments)
}

/// Likewise another, such as a packed game.
pub fn running(program: &Path, folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).args(arguments.split_whitespace());
    // No test may touch the saved games of whoever runs it.
    command.env("XDG_DATA_HOME", folder.join(".player")).env("XDG_DATA_DIRS", data_folders());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Fails on a panic or a signal, whatever the test expects.
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        super::assert_lacks(&stderr, "panicked");
        Self { code: output.status.code().unwrap_or_else(|| panic!("{}:\n{stderr}", output.status)), stdout, stderr }
    }

    /// Returns the standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Expects status 1 and just one error, which has this text.
    #[track_caller]
    pub fn fails_with(self, message: &str) -> Self {
        super::assert_has(&self.stderr, message);
        let errors = self.stderr.lines().filter(|line| line.starts_with("error: ")).count();
        assert_eq!((self.code, errors), (1, 1), "{}", self.stderr);
        self
    }
}

pub struct Project(TempDir);

impl Project {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A project whose main script has this between defining `Main` and returning it.
    pub fn with_main(body: &str) -> Self {
        let project = Self::empty();
        project.script("main", &format!("local Main = behaviour.define(); {body}\nreturn Main\n"));
        project
    }

    /// A copy of the sample game.
    pub fn sample() -> Self {
        let project = Self::empty();
        for path in ["scripts/main.lua", "scripts/conf.lua", "scripts/game", "assets", "prefabs", "shaders/game"] {
            project.copy(&repository().join(path), path);
        }
        // Past the title, where there is something to play.
        project.write("scripts/conf.lua", project.read("scripts/conf.lua").replace("/title.", "/garden."));
        project
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn copy(&self, source: &Path, path: &str) {
        if source.is_file() {
            return self.write(path, fs::read(source).unwrap());
        }
        for entry in fs::read_dir(source).unwrap().map(Result::unwrap) {
            self.copy(&entry.path(), &format!("{path}/{}", entry.file_name().display()));
        }
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Writes `scripts/NAME.lua`, with the engine's modules in locals of their names.
    pub fn script(&self, name: &str, source: &str) {
        self.write(&format!("scripts/{name}.lua"), format!("{REQUIRES}{source}"));
    }

    /// Writes `tests/NAME_spec.lua` likewise.
    pub fn spec(&self, name: &str, source: &str) {
        self.write(&format!("tests/{name}_spec.lua"), format!("{REQUIRES}{source}"));
    }

    /// The text of a file with one replacement made.
    #[track_caller]
    pub fn edited(&self, path: &str, from: &str, to: &str) -> String {
        let text = self.read(path);
        assert_eq!(text.matches(from).count(), 1, "{from:?} must occur once in:\n{text}");
        text.replace(from, to)
    }

    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        self.write(path, self.edited(path, from, to));
    }

    pub fn command(&self, arguments: &str) -> Command {
        moonseed(self.root(), arguments)
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }
}
