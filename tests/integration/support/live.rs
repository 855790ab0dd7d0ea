//! A game that keeps running while a test saves files and types into its console.

use super::{Project, assert_lacks};
use crossbeam_channel::Receiver;
use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

/// Only ends a test that would hang: no test depends on how fast the machine is.
const PATIENCE: Duration = Duration::from_secs(120);

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Live<'a> {
    project: &'a Project,
    child: Child,
    /// Standard output and error are one pipe, so that their lines keep their order.
    lines: Receiver<String>,
    /// All that the game has said, apart from answers.
    transcript: String,
}

impl<'a> Live<'a> {
    pub fn start(project: &'a Project) -> Self {
        Self::start_with(project, project.command("--headless --console"))
    }

    /// `command` must have `--console`.
    pub fn start_with(project: &'a Project, command: Command) -> Self {
        let mut live = Self::spawn(project, command);
        live.wait_ticks(2);
        live
    }

    pub fn spawn(project: &'a Project, mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = crossbeam_channel::unbounded();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { project, child, lines, transcript: String::new() }
    }

    #[track_caller]
    pub fn wait_for_line(&mut self, is_wanted: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self.lines.recv_deadline(deadline);
            let line = line.unwrap_or_else(|error| panic!("{error}; the game had said:\n{}", self.transcript));
            if !line.starts_with("answer\t") {
                self.transcript += &format!("{line}\n");
            }
            assert!(!line.contains("panicked") && !line.contains("engine's scripts failed"), "{}", self.transcript);
            if is_wanted(&line) {
                return line;
            }
        }
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    /// Sends a signal, and returns how the game ended and all that it had said.
    pub fn end_by(mut self, signal: &str) -> (std::process::ExitStatus, String) {
        Command::new("sh").args(["-c", &format!("kill -s {signal} {}", self.child.id())]).status().unwrap();
        let status = self.child.wait().unwrap();
        (status, self.lines.iter().map(|line| line + "\n").collect())
    }

    fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// The values of Lua expressions, with spaces between them. They can use `world` and `main`, the main script.
    #[track_caller]
    pub fn ask(&mut self, expressions: &str) -> String {
        self.type_line(&format!(
            "local world = require('engine.world'); local main = world.root():get('main'); print('answer', {expressions})"
        ));
        self.answer_to(expressions)
    }

    /// Likewise in the VM of the tools, where they can use `editor`.
    #[track_caller]
    pub fn ask_editor(&mut self, expressions: &str) -> String {
        self.type_line(&format!("@local editor = require('editor'); print('answer', {expressions})"));
        self.answer_to(expressions)
    }

    #[track_caller]
    pub fn run_in_editor(&mut self, statements: &str) {
        self.ask_editor(&format!("(function() {statements} end)() or 'done'"));
    }

    #[track_caller]
    pub fn wait_for_editor(&mut self, condition: &str) {
        wait_until(condition, || self.ask_editor(&format!("not not ({condition})")) == "true");
    }

    #[track_caller]
    fn answer_to(&mut self, expressions: &str) -> String {
        let line = self.wait_for_line(|line| line.starts_with("answer\t") || line.starts_with("console:"));
        line.strip_prefix("answer\t").unwrap_or_else(|| panic!("{expressions}: {line}")).replace('\t', " ")
    }

    #[track_caller]
    pub fn number(&mut self, expression: &str) -> f64 {
        self.ask(expression).parse().unwrap()
    }

    /// Runs Lua statements, which can use what `ask` can.
    #[track_caller]
    pub fn run(&mut self, statements: &str) {
        self.ask(&format!("(function() {statements} end)() or 'done'"));
    }

    /// Types a line as it is, and returns all that the game said until it was done.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> String {
        let start = self.transcript.len();
        self.type_line(line);
        self.log()[start..].to_owned()
    }

    #[track_caller]
    pub fn wait_for(&mut self, condition: &str) {
        wait_until(condition, || self.ask(&format!("not not ({condition})")) == "true");
    }

    #[track_caller]
    pub fn wait_ticks(&mut self, count: u32) {
        let now = self.number("require('engine.time').ticks()");
        self.wait_for(&format!("require('engine.time').ticks() >= {now} + {count}"));
    }

    /// All that the game has said up to now.
    #[track_caller]
    pub fn log(&mut self) -> String {
        self.ask("0");
        self.transcript.clone()
    }

    /// Does something to the project's files, waits for the game to apply or refuse it, and returns the report.
    #[track_caller]
    pub fn save(&mut self, change: impl FnOnce(&Project)) -> String {
        let start = self.log().len();
        change(self.project);
        self.wait_for_line(|line| line.starts_with("reloaded ") || line.starts_with("error: "));
        self.log()[start..].to_owned()
    }

    /// Saves `scripts/NAME.lua` with one replacement made, and expects that to apply.
    #[track_caller]
    pub fn edit(&mut self, name: &str, from: &str, to: &str) -> String {
        let report = self.save(|project| project.edit(&format!("scripts/{name}.lua"), from, to));
        assert_lacks(&report, "error: ");
        report
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Returns its exit status.
    #[track_caller]
    pub fn wait_for_end(&mut self) -> i32 {
        wait_until("the game's end", || self.has_ended());
        self.transcript.extend(self.lines.iter().map(|line| line + "\n"));
        self.child.wait().unwrap().code().unwrap_or(-1)
    }

    /// Has the game quit, and expects it to end well.
    #[track_caller]
    pub fn quit(mut self) -> String {
        self.type_line("require('engine.app').quit()");
        assert_eq!(self.wait_for_end(), 0, "{}", self.transcript);
        std::mem::take(&mut self.transcript)
    }
}

impl Drop for Live<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
