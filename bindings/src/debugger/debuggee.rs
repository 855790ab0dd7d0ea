//! One VM under the debugger: where it stops, and what it does while it is stopped. What there is to see in it is up to
//! `scripts/engine/internal/debugger.lua`.

use super::{Breakpoint, Debugger, Handled, THREAD, canonical, wire};
use crate::raw::{Halt, Kept, Watchdog};
use moonseed_base::{Reflect, Value};
use serde_json::{Value as Json, json};
use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    path::PathBuf,
    rc::Rc,
};

/// A task or a closure may still be in an older version of its file.
const KEPT_VERSIONS: usize = 8;
/// How many time limits a script gets for a step, during which it runs far slower.
const STEP_LIMITS: f64 = 20.0;

struct Script {
    file: PathBuf,
    /// Oldest first.
    versions: Vec<Version>,
}

struct Version {
    chunk: Kept,
    /// Each with the line that it has gone to.
    armed: Vec<(u32, Breakpoint)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Until {
    AnyLine,
    OtherLine,
    NextLineHere,
    Return,
}

struct Step {
    until: Until,
    reason: &'static str,
    thread: Kept,
    depth: u32,
    line: u32,
}

pub(crate) struct Debuggee {
    debugger: Rc<Debugger>,
    /// By their paths in the project.
    scripts: RefCell<HashMap<String, Script>>,
    step: RefCell<Option<Step>>,
    /// What the debugger itself runs must not stop.
    is_inspecting: Cell<bool>,
}

impl Debuggee {
    pub fn new(debugger: Rc<Debugger>) -> Self {
        Self { debugger, scripts: RefCell::default(), step: RefCell::default(), is_inspecting: Cell::default() }
    }

    pub fn add_chunk(&self, halt: Halt, path: String, chunk: Kept) {
        let Ok(file) = halt.context.host.borrow().world.assets().files().writable_place(&path) else {
            return halt.release(chunk);
        };
        let mut scripts = self.scripts.borrow_mut();
        let script = scripts.entry(path).or_insert(Script { file: canonical(&file), versions: Vec::new() });
        script.versions.push(Version { chunk, armed: Vec::new() });
        if script.versions.len() > KEPT_VERSIONS {
            let mut oldest = script.versions.remove(0);
            oldest.arm(halt, &[]);
            halt.release(oldest.chunk);
        }
        self.arm(halt, script);
    }

    fn arm(&self, halt: Halt, script: &mut Script) {
        let breakpoints = self.debugger.breakpoints.borrow();
        let wanted = breakpoints.get(&script.file).map_or(&[][..], Vec::as_slice);
        script.versions.iter_mut().for_each(|version| version.arm(halt, wanted));
    }

    fn inspect(&self, halt: Halt, command: &str, arguments: Value) -> Result<Value, String> {
        let was_inspecting = self.is_inspecting.replace(true);
        let answer =
            halt.inspect(&Value::table([("command", Value::String(command.into())), ("arguments", arguments)]));
        self.is_inspecting.set(was_inspecting);
        answer.map_err(|error| error.to_string())
    }

    pub fn reach_breakpoint(&self, halt: Halt, line: u32) {
        if self.is_inspecting.get() {
            return;
        }
        let find = |script: &Script| {
            let mut armed = script.versions.iter().rev().flat_map(|version| &version.armed);
            armed.find(|(at, _)| *at == line).map(|(_, breakpoint)| breakpoint.clone())
        };
        let found = self.scripts.borrow().get(&halt.file()).and_then(find);
        match found.filter(|breakpoint| self.must_stop_at(halt, breakpoint)) {
            Some(it) => self.stop(halt, line, json!({ "reason": "breakpoint", "hitBreakpointIds": [it.id] })),
            // An instruction with a breakpoint gets no hook for its step.
            None => self.reach_instruction(halt, line),
        }
    }

    /// A condition that cannot be evaluated stops, so that the mistake is seen.
    fn must_stop_at(&self, halt: Halt, Breakpoint { condition, message, .. }: &Breakpoint) -> bool {
        let say = |text: String| {
            self.debugger.messenger.event("output", json!({ "category": "console", "output": text + "\n" }))
        };
        let holds = match condition.trim().is_empty() {
            true => Ok(true),
            false => self.inspect(halt, "holds", condition.to_value()).map(|it| it == Value::Bool(true)),
        };
        let holds =
            holds.map_err(|error| say(format!("the breakpoint's condition has failed: {error}"))).unwrap_or(true);
        if holds && !message.is_empty() {
            let filled = self.inspect(halt, "fill_in", message.to_value());
            say(filled.map_or_else(|error| error, |text| text.as_str().unwrap_or_default().into()));
        }
        holds && message.is_empty()
    }

    pub fn reach_instruction(&self, halt: Halt, line: u32) {
        let mut slot = self.step.borrow_mut();
        let Some(step) = slot.as_mut().filter(|_| !self.is_inspecting.get()) else { return };
        let (depth, is_same_thread) = halt.depth_of(&step.thread);
        if depth < step.depth {
            step.until = Until::AnyLine;
        }
        let is_here = is_same_thread && depth == step.depth;
        let has_arrived = match step.until {
            Until::AnyLine => true,
            Until::OtherLine => !is_here || line != step.line,
            Until::NextLineHere => is_here && line != step.line,
            Until::Return => false,
        };
        let reason = step.reason;
        drop(slot);
        if has_arrived && self.scripts.borrow().contains_key(&halt.file()) {
            self.stop(halt, line, json!({ "reason": reason }));
        }
    }

    pub fn reach_error(&self, halt: Halt, message: &str) {
        if self.debugger.breaks_on_error.get() && !self.is_inspecting.get() {
            self.stop(halt, 0, json!({ "reason": "exception", "description": "Stopped by an error", "text": message }));
        }
    }

    /// `line` is 0 where no script goes on from.
    fn start_step(&self, halt: Halt, step: Option<(Until, &'static str)>, line: u32) {
        let step = step.map(|(until, reason)| {
            let thread = halt.keep_thread();
            Step {
                until: if line == 0 { Until::AnyLine } else { until },
                reason,
                depth: halt.depth_of(&thread).0,
                thread,
                line,
            }
        });
        halt.set_stepping(step.is_some());
        if let Some(old) = self.step.replace(step) {
            halt.release(old.thread);
        }
    }

    fn stop(&self, halt: Halt, line: u32, mut news: Json) {
        self.start_step(halt, None, line);
        (news["threadId"], news["allThreadsStopped"]) = (THREAD.into(), true.into());
        let mut until = None;
        Watchdog::suspend(&halt.context.host, || {
            let _ = self.inspect(halt, "stop", Value::Nil);
            self.debugger.messenger.event("stopped", news);
            until = self.wait_until_resumed(halt);
            let _ = self.inspect(halt, "resume", Value::Nil);
        });
        if until.is_some() && line != 0 {
            halt.context.host.borrow().watchdog.grant(STEP_LIMITS);
        }
        self.start_step(halt, until.map(|until| (until, "step")), line);
    }

    fn wait_until_resumed(&self, halt: Halt) -> Option<Until> {
        loop {
            let request = self.debugger.requests.recv().ok()?;
            let until = match request["command"].as_str() {
                Some("continue") => None,
                Some("next") => Some(Until::NextLineHere),
                Some("stepIn") => Some(Until::OtherLine),
                Some("stepOut") => Some(Until::Return),
                _ if self.serve(halt, &request) == Handled::Disconnected => return None,
                _ => continue,
            };
            self.debugger.messenger.respond(&request, Ok(json!({ "allThreadsContinued": true })));
            return until;
        }
    }

    /// For while no script is stopped.
    pub fn poll(&self, halt: Halt) {
        while !self.is_inspecting.get()
            && let Ok(request) = self.debugger.requests.try_recv()
        {
            match request["command"].as_str() {
                Some("pause") => self.start_step(halt, Some((Until::AnyLine, "pause")), 0),
                Some("continue") => self.start_step(halt, None, 0),
                _ => {
                    self.serve(halt, &request);
                    continue;
                }
            }
            self.debugger.messenger.respond(&request, Ok(json!({})));
        }
    }

    fn serve(&self, halt: Halt, request: &Json) -> Handled {
        let handled = self.debugger.handle(request);
        match handled {
            Handled::Fully => {}
            Handled::No => Watchdog::suspend(&halt.context.host, || {
                halt.context.host.borrow().watchdog.grant(1.0);
                let command = request["command"].as_str().unwrap_or_default();
                let answer = self.inspect(halt, command, wire::to_value(&request["arguments"]));
                self.debugger.messenger.respond(request, answer.map(|body| self.for_client(wire::to_json(&body))));
            }),
            _ => self.scripts.borrow_mut().values_mut().for_each(|script| self.arm(halt, script)),
        }
        if handled == Handled::Disconnected {
            self.start_step(halt, None, 0);
        }
        handled
    }

    /// Gives the frames of a stack their files, and lines as the client counts them.
    fn for_client(&self, mut body: Json) -> Json {
        for frame in body.get_mut("stackFrames").and_then(Json::as_array_mut).into_iter().flatten() {
            let file = self
                .scripts
                .borrow()
                .get(frame["source"]["name"].as_str().unwrap_or_default())
                .map(|it| it.file.clone());
            frame["source"]["path"] = file.map(|file| file.display().to_string()).into();
            frame["line"] = self.debugger.line_for_client(frame["line"].as_u64().unwrap_or(1) as u32).into();
        }
        body
    }
}

impl Version {
    fn arm(&mut self, halt: Halt, wanted: &[Breakpoint]) {
        for (line, _) in std::mem::take(&mut self.armed) {
            halt.set_breakpoint(&self.chunk, line, false);
        }
        self.armed = wanted
            .iter()
            .filter_map(|it| Some((halt.set_breakpoint(&self.chunk, it.line, true)?, it.clone())))
            .collect();
    }
}
