//! Commands of this same executable that run beside the editor.

use crossbeam_channel::{Receiver, TryRecvError};
use moonseed_base::{Error, Reflect, Result, fail};
use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

const COMMANDS: [&str; 7] = ["bake", "check", "cook", "mod", "new", "pack", "test"];

/// How a job is getting on.
#[derive(Reflect)]
pub(crate) struct JobNews {
    /// What it has written since the last call.
    lines: Vec<String>,
    /// Its exit status, once it has ended.
    status: Option<u32>,
}

pub(super) struct Job {
    child: Child,
    lines: Receiver<String>,
}

impl Job {
    pub fn start(folder: &Path, arguments: &[String]) -> Result<Self> {
        if arguments.first().is_none_or(|command| !COMMANDS.contains(&command.as_str())) {
            fail!("a job is one of the commands {}", COMMANDS.join(", "));
        }
        let spawn = || {
            let ((reader, writer), mut command) = (std::io::pipe()?, Command::new(std::env::current_exe()?));
            command.args(arguments).current_dir(folder).env("MOONSEED_PROGRESS", "1").stdin(Stdio::null());
            command.stdout(writer.try_clone()?).stderr(writer).spawn().map(|child| (child, reader))
        };
        let (child, reader) = spawn().map_err(|error| Error::new(format!("cannot start the job: {error}")))?;
        let (sender, lines) = crossbeam_channel::unbounded();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(std::io::Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().to_owned()))
        });
        Ok(Self { child, lines })
    }

    pub fn news(&mut self) -> JobNews {
        let mut lines = Vec::new();
        let has_said_all = loop {
            match self.lines.try_recv() {
                Ok(line) => lines.push(line),
                Err(error) => break error == TryRecvError::Disconnected,
            }
        };
        let status = self.child.try_wait().ok().flatten().filter(|_| has_said_all);
        JobNews { lines, status: status.map(|status| status.code().map_or(1, i32::unsigned_abs)) }
    }

    pub fn cancel(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}
