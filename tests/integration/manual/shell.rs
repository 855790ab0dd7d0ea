//! Types the commands of an `sh` block, as a reader with no display would.

use crate::support::{Outcome, Project, running};

pub fn commands(block: &str) -> impl Iterator<Item = &str> {
    block.lines().flat_map(|line| line.split('#').next().unwrap().split("&&")).map(str::trim)
}

pub struct Shell<'a> {
    project: &'a Project,
    /// Where it stands in the project: empty, or with a slash at its end.
    pub folder: String,
    /// What the last command has printed.
    pub output: String,
}

/// Has a command that plays do so with no window, and end by itself.
fn unattended(arguments: &str) -> String {
    let plays = arguments.is_empty() || arguments == "edit" || arguments.starts_with("--");
    let lacks = |flag: &str| plays && !arguments.contains(flag);
    let headless = if lacks("--headless") { "--headless" } else { "" };
    let frames = if lacks("--frames") && lacks("--replay") { "--frames 120" } else { "" };
    format!("{arguments} {headless} {frames}")
}

impl<'a> Shell<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, folder: String::new(), output: String::new() }
    }

    /// Each command must succeed.
    pub fn run(&mut self, block: &str) {
        for typed in commands(block) {
            let (program, arguments) = typed.split_once(' ').unwrap_or((typed, ""));
            let here = self.project.path(&self.folder);
            let mut command = match program {
                "cd" => {
                    self.folder += &format!("{arguments}/");
                    continue;
                }
                // It runs these very tests, so `commands.rs` just looks its commands up.
                "./dev" => continue,
                "moonseed" => self.project.command(&unattended(arguments)),
                _ => running(&here.join(program), self.project.root(), &unattended(arguments)),
            };
            self.output = Outcome::of(command.current_dir(here)).succeeds();
        }
    }
}
