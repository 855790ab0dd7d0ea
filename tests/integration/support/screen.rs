//! An X server of the test's own, with a window manager, a keyboard and a mouse.

use super::{Live, Outcome, Picture, Project, has_gpu, program, wait_until};
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

pub struct Screen {
    pub display: String,
    /// The window manager, and then the server.
    programs: [Child; 2],
}

impl Screen {
    pub fn open() -> Option<Self> {
        Self::with_size("800x600")
    }

    pub fn with_size(size: &str) -> Option<Self> {
        if !has_gpu() || ["Xvfb", "openbox", "xdotool", "xwd"].into_iter().any(|name| program(name).is_none()) {
            return None;
        }
        let mut server = Command::new("Xvfb");
        server.args(format!("-displayfd 1 -screen 0 {size}x24 -nolisten tcp -noreset").split(' '));
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let display = format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let mut manager = Command::new("openbox");
        manager.args(["--startup", "echo started"]).env("DISPLAY", &display);
        let mut manager = manager.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        assert!(BufReader::new(manager.stdout.take().unwrap()).lines().any(|line| line.unwrap() == "started"));
        Some(Self { display, programs: [manager, server] })
    }

    pub fn command(&self, project: &Project, arguments: &str) -> Command {
        let size = if arguments.contains("--size") { "" } else { "--size 320x240" };
        let mut command = project.command(&format!("--validate {size} {arguments}"));
        command.env("DISPLAY", &self.display);
        command
    }

    /// Plays a project in a window until it ends by itself.
    pub fn run(&self, project: &Project, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(project, arguments))
    }

    /// Plays a project in a window that has the focus, under the validation layer. Also returns the window's id.
    pub fn play<'a>(&self, project: &'a Project, arguments: &str) -> (Live<'a>, String) {
        self.play_with(project, self.command(project, &format!("--console {arguments}")))
    }

    pub fn play_with<'a>(&self, project: &'a Project, command: Command) -> (Live<'a>, String) {
        let game = Live::start_with(project, command);
        wait_until("the window to get the focus", || !self.xdotool("getactivewindow").is_empty());
        (game, self.xdotool("getactivewindow"))
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.unwrap().stdout).unwrap().trim().to_owned()
    }

    /// What the X server has in a window.
    pub fn picture(&self, window: &str) -> Picture {
        let mut dump = Vec::new();
        // A window that is on its way back from being minimised has no picture.
        wait_until("the window to be shown", || {
            let output = Command::new("xwd").args(["-silent", "-id", window, "-display", &self.display]).output();
            dump = output.unwrap().stdout;
            !dump.is_empty()
        });
        let field = |index: usize| u32::from_be_bytes(dump[index * 4..][..4].try_into().unwrap());
        let (header_bytes, width, height, line_bytes, colours) = (field(0), field(4), field(5), field(12), field(19));
        Picture(image::RgbImage::from_fn(width, height, |x, y| {
            let at = (header_bytes + colours * 12 + y * line_bytes + x * field(11) / 8) as usize;
            [dump[at + 2], dump[at + 1], dump[at]].into()
        }))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        for program in &mut self.programs {
            // Asked and not killed, so that the server removes its socket.
            let _ = Command::new("sh").args(["-c", &format!("kill {}", program.id())]).status();
            let _ = program.wait();
        }
    }
}
