//! A script debugger that speaks the Debug Adapter Protocol. This is what outlasts a VM, since each spec file has its
//! own: the connection and the breakpoints.

mod debuggee;
mod wire;

pub(crate) use debuggee::Debuggee;

use crate::{
    compiler::{Purpose, to_bytecode},
    raw,
};
use crossbeam_channel::Receiver;
use moonseed_diagnostics::terminal::{self, Stream};
use serde_json::{Value as Json, json};
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    io,
    path::{Path, PathBuf},
    rc::Rc,
};
use wire::Messenger;

/// All scripts show as one thread, whose stack is that of the task that has stopped.
const THREAD: u32 = 1;
const MAX_LINE: u64 = 100_000_000;

#[derive(Clone)]
struct Breakpoint {
    id: u32,
    line: u32,
    condition: String,
    /// If it has one, it logs that and does not stop.
    message: String,
}

pub struct Debugger {
    messenger: Messenger,
    requests: Receiver<Json>,
    /// Whether the client has started this process, which then ends with it.
    is_launched: bool,
    /// By each file's canonical path.
    breakpoints: RefCell<HashMap<PathBuf, Vec<Breakpoint>>>,
    count: Cell<u32>,
    breaks_on_error: Cell<bool>,
    /// What the client calls a file's first line.
    first_line: Cell<u32>,
}

/// Why a request that needs no VM is of interest to one.
#[derive(PartialEq)]
enum Handled {
    No,
    Fully,
    BreakpointsChanged,
    Disconnected,
}

impl Debugger {
    fn new(messenger: Messenger, requests: Receiver<Json>, is_launched: bool) -> Rc<Self> {
        let (breakpoints, count, breaks_on_error) = Default::default();
        Rc::new(Self { messenger, requests, is_launched, breakpoints, count, breaks_on_error, first_line: 1.into() })
    }

    /// Takes standard input and output for itself. What would have gone to the terminal goes to the client.
    pub fn over_standard_streams() -> Rc<Self> {
        let (messenger, requests) = wire::over_standard_streams();
        let teller = messenger.clone();
        terminal::divert(move |stream, bytes| {
            let category = if stream == Stream::Output { "stdout" } else { "stderr" };
            teller.event("output", json!({ "category": category, "output": String::from_utf8_lossy(bytes) }));
        });
        Self::new(messenger, requests, true)
    }

    /// Listens on the loopback address alone. With 0 the system chooses the port, which is returned.
    pub fn listen(port: u16) -> io::Result<(Rc<Self>, u16)> {
        wire::listen(port).map(|(messenger, requests, port)| (Self::new(messenger, requests, false), port))
    }

    /// Waits until a client has set its breakpoints, and has asked for a start whose arguments `accept` takes.
    pub fn wait_for_start<T>(&self, accept: impl Fn(&Json) -> Result<T, String>) -> Option<T> {
        let (mut accepted, mut is_configured) = (None, false);
        while accepted.is_none() || !is_configured {
            let request = self.requests.recv().ok()?;
            match request["command"].as_str() {
                Some("launch" | "attach") => {
                    let outcome = accept(&request["arguments"]).map(|it| accepted = Some(it));
                    self.messenger.respond(&request, outcome.map(|()| json!({})));
                }
                command => match self.handle(&request) {
                    Handled::No => self.messenger.respond(&request, Err("nothing is running yet".into())),
                    Handled::Disconnected => (accepted, is_configured) = (None, false),
                    _ => is_configured |= command == Some("configurationDone"),
                },
            }
        }
        accepted
    }

    /// Tells the client that all is over, and gives it a moment to take its leave.
    pub fn finish(&self, exit_code: u8) {
        self.messenger.event("exited", json!({ "exitCode": exit_code }));
        self.messenger.event("terminated", json!({}));
        while let Ok(request) = self.requests.recv_timeout(std::time::Duration::from_secs(1)) {
            self.messenger.respond(&request, Ok(json!({})));
            if request["command"] == "disconnect" {
                break;
            }
        }
    }

    fn handle(&self, request: &Json) -> Handled {
        let (arguments, command) = (&request["arguments"], request["command"].as_str().unwrap_or_default());
        let (body, handled) = match command {
            "initialize" => (capabilities(), Handled::Fully),
            "launch" | "attach" | "configurationDone" => (json!({}), Handled::Fully),
            "threads" => (json!({ "threads": [{ "id": THREAD, "name": "scripts" }] }), Handled::Fully),
            "setBreakpoints" => {
                (json!({ "breakpoints": self.set_breakpoints(arguments) }), Handled::BreakpointsChanged)
            }
            "setExceptionBreakpoints" => {
                self.breaks_on_error.set(arguments["filters"].as_array().is_some_and(|it| !it.is_empty()));
                (json!({}), Handled::Fully)
            }
            "disconnect" | "terminate" => {
                self.breakpoints.take();
                self.breaks_on_error.set(false);
                (json!({}), Handled::Disconnected)
            }
            _ => return Handled::No,
        };
        self.messenger.respond(request, Ok(body));
        if command == "initialize" {
            self.first_line.set(u32::from(arguments["linesStartAt1"] != false));
            self.messenger.event("initialized", json!({}));
        } else if handled == Handled::Disconnected && (self.is_launched || arguments["terminateDebuggee"] == true) {
            // A script may be stopped in mid-tick, from where there is no orderly way out.
            std::process::exit(0);
        }
        handled
    }

    fn set_breakpoints(&self, arguments: &Json) -> Vec<Json> {
        let file = canonical(Path::new(arguments["source"]["path"].as_str().unwrap_or_default()));
        let read = |given: &Json| {
            self.count.set(self.count.get() + 1);
            let [condition, message] =
                ["condition", "logMessage"].map(|it| given[it].as_str().unwrap_or_default().to_owned());
            let line = given["line"].as_u64().unwrap_or(0).min(MAX_LINE) as u32 + 1 - self.first_line.get();
            Breakpoint { id: self.count.get(), line, condition, message }
        };
        let breakpoints: Vec<Breakpoint> =
            arguments["breakpoints"].as_array().into_iter().flatten().map(read).collect();
        let lines: Vec<u32> = breakpoints.iter().map(|it| it.line).collect();
        let places = find_code(&file, &lines);
        let describe = |(index, it): (usize, &Breakpoint)| match places.as_ref().map(|places| places[index]) {
            Ok(Some(line)) => json!({ "id": it.id, "verified": true, "line": self.line_for_client(line) }),
            Ok(None) => json!({ "id": it.id, "verified": false, "message": "no code follows this line" }),
            Err(message) => json!({ "id": it.id, "verified": false, "message": message }),
        };
        let described = breakpoints.iter().enumerate().map(describe).collect();
        self.breakpoints.borrow_mut().insert(file, breakpoints);
        described
    }

    fn line_for_client(&self, line: u32) -> u32 {
        (line + self.first_line.get()).saturating_sub(1)
    }
}

fn canonical(file: &Path) -> PathBuf {
    file.canonicalize().unwrap_or(file.to_owned())
}

/// The file need not have been loaded yet, so it is compiled just for this.
fn find_code(file: &Path, lines: &[u32]) -> Result<Vec<Option<u32>>, String> {
    let name = file.display().to_string();
    if file.extension().is_none_or(|it| it != "lua") || name.replace('\\', "/").contains("/scripts/engine/") {
        return Err("the debugger stops only in a project's own scripts and specs".into());
    }
    let source = std::fs::read(file).map_err(|error| format!("cannot read {name}: {error}"))?;
    let bytecode = to_bytecode(&name, &source, Purpose { is_debugged: true, ..Purpose::default() });
    bytecode.and_then(|bytecode| raw::lines_with_code(&bytecode, lines)).map_err(|error| error.to_string())
}

fn capabilities() -> Json {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportTerminateDebuggee": true,
        "exceptionBreakpointFilters": [{ "filter": "error", "label": "Errors that no script catches", "default": true }],
    })
}
