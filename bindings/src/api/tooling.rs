use crate::{Host, Vm, binding::HostPart};
use moonseed_base::{Result, Value, fail};
use moonseed_diagnostics::view::View;
use std::{path::PathBuf, rc::Rc};

const MAX_QUEUED: usize = 1000;

/// What joins a VM to the tools, or the tools to their game and their program.
pub struct Tooling {
    /// Console lines that panels have asked for. Whoever runs the game takes them, after the frame.
    pub queued_lines: Vec<String>,
    /// A file and a line for the user's code editor.
    pub wanted_in_editor: Option<(PathBuf, u32)>,
    pub gpu_memory: Vec<(&'static str, u64)>,
    /// Whether the tools show from the start.
    pub starts_open: bool,
    /// Carries a question into the game's VM, and its answer out.
    pub(crate) mailbox: Value,
    pub(super) game: Option<Rc<Vm>>,
    is_granted: bool,
    pub(super) view: View,
}

impl Default for Tooling {
    fn default() -> Self {
        let (queued_lines, wanted_in_editor, gpu_memory, starts_open, game, is_granted, view) = Default::default();
        Self { queued_lines, wanted_in_editor, gpu_memory, starts_open, mailbox: Value::Nil, game, is_granted, view }
    }
}

impl Tooling {
    /// A spec is its own game.
    pub fn grant(&mut self, runs_specs: bool, game: Option<Rc<Vm>>) {
        (self.is_granted, self.game) = (runs_specs || game.is_some(), game);
    }

    /// Whether these scripts are tools or specs, and not a game.
    pub(crate) fn is_granted(&self) -> bool {
        self.is_granted
    }

    pub(super) fn queue(&mut self, line: String) -> Result<()> {
        if self.queued_lines.len() >= MAX_QUEUED {
            fail!("at most {MAX_QUEUED} commands can wait for the end of a frame");
        }
        self.queued_lines.push(line);
        Ok(())
    }
}

impl HostPart for Tooling {
    fn read(host: &mut Host) -> &Self {
        &host.tooling
    }

    fn write(host: &mut Host) -> Result<&mut Self> {
        if !host.tooling.is_granted {
            fail!("only the tools in scripts/editor/ and specs may call this, and not the game");
        }
        Ok(&mut host.tooling)
    }
}
