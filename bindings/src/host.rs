//! All that bound functions can reach: one world, and what scripts have to tell the program round it.

use crate::{
    Config, Editing, Tape, WindowConfig,
    api::{Held, HostVars, Mods, Notice, Pace, Past, Reloading, Tooling, source_of},
    raw::Watchdog,
    user_files::UserFiles,
};
use moonseed_assets::Assets;
use moonseed_base::Reflect;
use moonseed_canvas::Canvas;
use moonseed_diagnostics::logging;
use moonseed_scene::Drawing;
use moonseed_world::{Happening, Random, World, WorldSettings, prefab::Library};
use std::{collections::HashSet, rc::Rc};

/// Of errors and of warnings, so that each is said once.
const MAX_REMEMBERED: usize = 1000;

/// What scripts are being run for.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    /// A tick, or anything else that may change the world.
    Simulating,
    /// A file's body, which must be able to fail without a trace.
    Loading,
    /// A frame, which a headless run does not have.
    Drawing,
}

/// An error that stands until the next good save.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// Starts with the file and line.
    pub message: String,
    pub details: String,
}

/// How a spec ended.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum SpecStatus {
    /// It ran to its end.
    Passed,
    /// An assertion failed, or something threw.
    Failed,
    /// It is yet to be written.
    Pending,
}

/// The outcome of one spec.
#[derive(Reflect, Clone, Debug)]
pub struct SpecResult {
    /// The names of its blocks and its own.
    pub name: String,
    /// How it ended.
    pub status: SpecStatus,
    /// Where it is declared.
    pub file: String,
    /// Where it is declared.
    pub line: u32,
    /// Why it failed.
    pub message: String,
    /// The calls that led to the failure.
    pub trace: String,
    /// How long it ran.
    pub seconds: f64,
}

/// What passes between a text field and the window, beside the simulation.
#[derive(Default)]
pub struct Typing {
    /// For the window to put on the clipboard.
    pub copied: Option<String>,
    /// What an input method has yet to commit.
    pub composing: String,
    /// Its x, y and height in pixels.
    pub caret: [f32; 3],
}

pub struct Host {
    pub world: World,
    pub config: Config,
    pub tape: Tape,
    pub user_files: UserFiles,
    /// Whether someone is at the window or the console, and so may want to rewind.
    pub is_attended: bool,
    /// Whether nothing will ever be drawn, so that what only shows can be left out.
    pub is_unseen: bool,
    /// For a VM that only reads what another is about to: it prints nothing, and logs no errors.
    pub is_silent: bool,
    pub problems: Vec<Problem>,
    /// Counts every problem there has been.
    pub error_count: usize,
    pub pace: Pace,
    pub vars: HostVars,
    pub drawing: Drawing,
    pub canvas: Canvas,
    pub typing: Typing,
    /// What the window is to be like, if there is one.
    pub window: WindowConfig,
    pub tooling: Tooling,
    pub editing: Editing,
    /// Without it, the mods that lie over the files stay as they are.
    pub mods: Option<Rc<Mods>>,
    pub spec_results: Vec<SpecResult>,
    /// Set once a script has asked to quit.
    pub exit_code: Option<u8>,
    /// How fast ticks follow one another in real time.
    pub time_scale: f64,
    /// News, such as a reload's report. The tools take them.
    pub(crate) notices: Vec<Notice>,
    pub(crate) prefabs: Library,
    pub(crate) held_assets: Held,
    pub(crate) reloading: Reloading,
    pub(crate) past: Past,
    /// Those that Lua is delivering.
    pub(crate) happenings: Vec<Happening>,
    /// What has been warned of since the last good save.
    pub(crate) warnings: HashSet<String>,
    pub(crate) is_paused: bool,
    /// While a frame's callbacks run.
    pub(crate) is_canvas_open: bool,
    pub(crate) phase: Phase,
    /// Stands in for the world's stream wherever the world must not change.
    pub(crate) scratch_random: Random,
    pub(crate) watchdog: Watchdog,
}

impl Host {
    pub(crate) fn new(assets: Rc<Assets>, watchdog: Watchdog) -> Self {
        let config = Config::default();
        watchdog.set_limit(config.script_time_limit);
        Self {
            prefabs: Library::new(assets.files().clone()),
            held_assets: Held::new(),
            reloading: Reloading::default(),
            past: Past::default(),
            happenings: Vec::new(),
            warnings: HashSet::new(),
            user_files: UserFiles::default(),
            is_attended: false,
            is_unseen: false,
            is_silent: false,
            world: World::new(WorldSettings { seed: 0, tick_rate: config.tick_rate }, config.input.clone(), assets),
            config,
            tape: Tape::default(),
            problems: Vec::new(),
            error_count: 0,
            notices: Vec::new(),
            pace: Pace::default(),
            vars: HostVars::default(),
            drawing: Drawing::default(),
            canvas: Canvas::default(),
            typing: Typing::default(),
            is_canvas_open: false,
            window: WindowConfig::default(),
            tooling: Tooling::default(),
            editing: Editing::default(),
            mods: None,
            spec_results: Vec::new(),
            exit_code: None,
            time_scale: 1.0,
            is_paused: false,
            phase: Phase::Simulating,
            scratch_random: Random::new(0),
            watchdog,
        }
    }

    /// Replaces the world with an empty one.
    pub(crate) fn reset_world(&mut self, settings: WorldSettings) {
        self.world = World::new(settings, self.config.input.clone(), self.world.assets().clone());
        self.editing.stages.clear();
        self.editing.stage = 0;
        self.configure_world();
        (self.is_paused, self.time_scale, self.exit_code, self.pace) = (false, 1.0, None, Pace::default());
    }

    /// Gives the world what `scripts/conf.lua` says now.
    pub(crate) fn configure_world(&mut self) {
        self.bind_input();
        self.world.configure_physics(&self.config.physics);
        self.world.sounds.configure(&self.config.audio);
        self.canvas.typesetter.set_fallbacks(&self.config.fallback_fonts);
    }

    /// The seconds that a tick stands for at the game's own time scale. Sounds go by these.
    pub fn real_tick_length(&self) -> f64 {
        1.0 / (f64::from(self.world.settings().tick_rate) * self.time_scale)
    }

    /// Reports the mistakes that the world has come across, each with the file and line that have it.
    pub(crate) fn report_problems(&mut self) {
        for problem in self.world.take_problems() {
            let error = match problem.source.filter(|(entity, _)| self.world.is_alive(*entity)) {
                Some((entity, kind)) => match self.world.source_of(entity) {
                    Some((_, path, id)) => self.prefabs.blame(path, id, kind.name(), problem.error),
                    None => problem.error.within(kind.name()).context(self.world.label(entity)),
                },
                None => problem.error,
            };
            self.report(error.to_string(), String::new());
        }
    }

    /// Adds to this frame's sketch what the vars ask to see.
    pub fn outline_world(&self) {
        let (physics, sketch) = (self.world.physics(), &self.world.scene.sketch);
        self.vars.show_colliders.then(|| physics.outline_colliders(sketch));
        self.vars.show_joints.then(|| physics.outline_joints(sketch));
        self.vars.show_contacts.then(|| physics.outline_contacts(sketch));
        self.vars.show_cloth.then(|| self.world.outline_cloth());
        self.vars.show_navigation.then(|| self.world.outline_navigation());
    }

    /// Logs an error and keeps it for the window to show, unless that same one stands already.
    pub fn report(&mut self, message: String, details: String) {
        if let Some((name, place)) = self.world.assets().files().mod_behind(&message) {
            return self.report_of_mod(
                &name,
                message,
                format!("{details}\n  the mod '{name}' has it, in {place}").trim_start_matches('\n').into(),
            );
        }
        self.error_count += 1;
        if !self.is_silent && self.problems.iter().all(|problem| problem.message != message) {
            let text = format!("{message}{}{details}", if details.is_empty() { "" } else { "\n" });
            logging::say(log::Level::Error, source_of(&message), "", &text);
            self.keep_problem(Problem { message, details });
        }
    }

    pub(crate) fn keep_problem(&mut self, problem: Problem) {
        self.problems.truncate(MAX_REMEMBERED - 1);
        self.problems.push(problem);
    }

    /// For what the game goes on without. It is said once.
    pub fn warn(&mut self, warning: String) {
        // A script can make each one differ.
        if self.warnings.len() >= MAX_REMEMBERED {
            self.warnings.clear();
        }
        if self.warnings.insert(warning.clone()) {
            self.complain(warning);
        }
    }

    pub fn complain(&mut self, warning: String) {
        let warning = self.world.assets().files().with_mod_behind(warning);
        log::warn!("{warning}");
        self.show(Notice { text: warning, is_warning: true });
    }

    pub fn announce(&mut self, news: String) {
        log::info!("{news}");
        self.show(Notice { text: news, is_warning: false });
    }

    pub(crate) fn show(&mut self, news: Notice) {
        const KEPT: usize = 16;
        self.notices.push(news);
        self.notices.drain(..self.notices.len().saturating_sub(KEPT));
    }
}
