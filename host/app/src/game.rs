//! A running game, with or without a window: its pace, its saves and its end.

use crate::{
    asset_news::AssetNews,
    code_editor,
    launch::{Home, Launcher},
    mod_watch::ModWatch,
    sound::SoundOutput,
};
use anyhow::{Result, anyhow};
use crossbeam_channel::Receiver;
use moonseed_assets::{AssetKind, Assets, Watcher};
use moonseed_base::Table;
use moonseed_bindings::{Debugger, EditorMode, GameRequest, Vm, VmOptions};
use moonseed_world::{input::InputFrame, recording::Playback};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
    time::{Duration, Instant},
};

/// After a longer stall the game goes on from where it was, and does not race to catch up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct GameOptions<'a> {
    pub seed: Option<u32>,
    /// Serves if neither `seed` nor the project gives one.
    pub default_seed: u32,
    pub playback: Option<Playback>,
    pub record_to: Option<&'a Path>,
    pub watcher: Option<Watcher>,
    pub mods: Option<ModWatch>,
    pub console: Option<Receiver<String>>,
    pub tick_limit: Option<u64>,
    /// Whether someone is at the window or the console.
    pub is_attended: bool,
    /// Without one, what the game keeps for its player stays in memory.
    pub home: Option<Home>,
    pub level: Option<String>,
    /// The name or the file of a saved game to start from.
    pub load: Option<&'a str>,
    /// By default `main`, with no properties.
    pub main: Option<(&'a str, Table)>,
    pub debugger: Option<Rc<Debugger>>,
    /// The game waits for the editor to play it.
    pub starts_editing: bool,
}

pub struct Game {
    pub vm: Rc<Vm>,
    launcher: Launcher,
    /// False while the editor has no game.
    pub is_running: bool,
    /// The panels of `scripts/editor/`, where there is a picture to show them in.
    pub tools: Option<Vm>,
    /// Whether F10 opens the editor.
    pub has_editor: bool,
    /// A player gets no debugging panels, unless they ask.
    pub is_for_player: bool,
    pub assets: Rc<Assets>,
    pub sound: SoundOutput,
    asset_news: AssetNews,
    /// Set by a save among the shaders, for whoever draws to clear.
    pub shaders_changed: bool,
    /// Files that were saved together count as one.
    pub saves_applied: u64,
    pub ticks: u64,
    tick_limit: Option<u64>,
    watcher: Option<Watcher>,
    mod_watch: Option<ModWatch>,
    console: Option<Receiver<String>>,
    /// The ticks that real time has earned and that have not run; its fraction is how far a frame lies into the next.
    owed_ticks: f64,
    paced_at: Instant,
}

impl Game {
    pub fn start(assets: Rc<Assets>, mut options: GameOptions) -> Result<Self> {
        let (launcher, is_running) = (Launcher::new(assets.clone(), &options), !options.starts_editing);
        let (watcher, console, tick_limit) = (options.watcher.take(), options.console.take(), options.tick_limit);
        Ok(Self {
            mod_watch: options.mods.take(),
            vm: launcher.launch(options)?,
            launcher,
            is_running,
            tools: None,
            has_editor: false,
            is_for_player: false,
            assets,
            sound: SoundOutput::default(),
            asset_news: AssetNews::default(),
            shaders_changed: false,
            saves_applied: 0,
            ticks: 0,
            tick_limit,
            watcher,
            console,
            owed_ticks: 0.0,
            paced_at: Instant::now(),
        })
    }

    /// Their settings are the user's, for all projects, and lie below `data_folder`.
    pub fn start_tools(&mut self, are_open: bool, data_folder: Option<PathBuf>) -> Result<()> {
        let options = VmOptions {
            reloads: self.launcher.reloads,
            mods: self.launcher.mods.clone(),
            tools_for: Some(self.vm.clone()),
            ..VmOptions::default()
        };
        let tools = self.tools.insert(Vm::new(self.assets.clone(), options)?);
        // No game's folder has a name that starts with a dot.
        tools.host().user_files.keep_in(data_folder.map(|folder| folder.join(".tools")));
        tools.host().tooling.starts_open = are_open;
        tools.host().editing.starts_editing = !self.is_running;
        tools.host().editing.is_game_running = self.is_running;
        tools.host().editing.has_project = self.has_editor;
        tools.host().editing.is_for_player = self.is_for_player;
        tools.start_tools();
        Ok(())
    }

    pub fn editor_mode(&self) -> EditorMode {
        self.tools.as_ref().map(|tools| tools.host().editing.mode.clone()).unwrap_or_default()
    }

    /// Starts and stops the game as the editor has asked, and shows it the editor's drafts.
    fn serve_editor(&mut self) {
        let Some(tools) = &self.tools else { return };
        let mut host = tools.host();
        let has_quit = host.editing.mode.stays_open && self.vm.host().exit_code.is_some();
        let request = host.editing.game_request.take().or(has_quit.then_some(GameRequest::Stop));
        let mut drafted = std::mem::take(&mut host.editing.drafted);
        drop(host);
        drafted.retain(|path| AssetKind::of(path).is_none() && !path.ends_with(".ron"));
        let Some(request) = request else {
            (self.is_running && !drafted.is_empty()).then(|| self.vm.reload(&drafted));
            return;
        };
        self.vm.host().tape.finish();
        let (starts_editing, level) =
            if let GameRequest::Play(level) = request { (false, level) } else { (true, None) };
        match self.launcher.launch(GameOptions { starts_editing, level, ..GameOptions::default() }) {
            Ok(vm) => {
                vm.host().error_count += self.vm.host().error_count;
                (self.vm, self.is_running, self.owed_ticks, self.paced_at) = (vm, !starts_editing, 0.0, Instant::now());
            }
            Err(error) => tools.host().complain(format!("{error:#}")),
        }
        self.sound.follow(&self.vm.host());
        tools.host().tooling.grant(false, Some(self.vm.clone()));
        tools.host().editing.is_game_running = self.is_running;
    }

    fn is_held_by_editor(&self) -> bool {
        !self.is_running || self.tools.as_ref().is_some_and(|tools| tools.host().editing.mode.holds_game)
    }

    /// Applies the files that have been saved. In a frame with none, it is one look at a channel.
    pub fn apply_saves(&mut self) {
        self.follow_mods();
        while let Some(paths) = self.watcher.as_ref().and_then(Watcher::poll) {
            self.apply(&paths, false);
        }
    }

    fn follow_mods(&mut self) {
        // Following one change may stop a mod, which is another.
        while let Some(paths) = self.mod_watch.as_mut().and_then(ModWatch::take_changes) {
            self.apply(&paths, true);
        }
    }

    fn apply(&mut self, paths: &[String], is_of_mods: bool) {
        self.saves_applied += 1;
        self.assets.files_changed(paths);
        self.shaders_changed |= paths.iter().any(|path| path.starts_with("shaders/") || path.ends_with(".glsl"));
        // The game hears of those that are cooked when that is done.
        let is_cooked = |path: &str| AssetKind::of(path).is_some_and(|kind| kind != AssetKind::Material);
        let texts: Vec<String> =
            paths.iter().filter(|it| !it.starts_with("scripts/editor/") && !is_cooked(it)).cloned().collect();
        if is_of_mods && self.is_running {
            self.vm.follow_mods(&texts);
        } else if !texts.is_empty() && self.is_running {
            self.vm.reload(&texts);
        }
        let mut editor = self.tools.as_ref().map(Vm::host).filter(|host| host.editing.mode.stays_open);
        editor.iter_mut().for_each(|host| host.editing.changed_files.extend_from_slice(paths));
        drop(editor);
        let scripts: Vec<String> = paths.iter().filter(|path| path.starts_with("scripts/")).cloned().collect();
        self.tools.as_ref().filter(|_| !scripts.is_empty()).map(|tools| tools.reload(&scripts));
    }

    /// Takes in all that has happened outside the game since the last call.
    pub fn poll(&mut self) {
        self.apply_saves();
        self.serve_editor();
        self.vm.poll_debugger();
        let vms = self.tools.iter().chain([&*self.vm]);
        let queued: Vec<String> = vms.flat_map(|vm| std::mem::take(&mut vm.host().tooling.queued_lines)).collect();
        queued.iter().filter(|line| !line.trim().is_empty()).for_each(|line| self.vm.run_console_line(line.trim()));
        // Only what comes from outside the program can reach the tools.
        for line in self.console.iter().flat_map(Receiver::try_iter).filter(|line| !line.trim().is_empty()) {
            match line.trim().strip_prefix('@').zip(self.tools.as_ref()) {
                Some((line, tools)) => tools.run_console_line(line.trim()),
                None => self.vm.run_console_line(line.trim()),
            }
        }
        if let Some((file, line)) = self.tools.as_ref().and_then(|tools| tools.host().tooling.wanted_in_editor.take()) {
            code_editor::open(&file, line).unwrap_or_else(|error| self.vm.host().announce(error.to_string()));
        }
        self.asset_news.pass_on(&self.assets, &self.vm, self.tools.as_ref());
    }

    pub fn tick(&mut self, input: InputFrame) {
        if !self.is_held_by_editor() {
            self.vm.host().world.input.next = input;
            self.vm.tick();
            self.sound.follow(&self.vm.host());
        }
        self.ticks += 1;
    }

    pub fn is_over(&self) -> bool {
        let host = self.vm.host();
        let has_played_all = host.tape.playback.as_ref().is_some_and(Playback::is_over);
        let has_quit = match self.tools.as_ref().map(Vm::host) {
            Some(tools) => tools.exit_code.is_some() || host.exit_code.is_some() && !tools.editing.mode.stays_open,
            None => host.exit_code.is_some(),
        };
        has_quit || host.tape.failure.is_some() || has_played_all || self.tick_limit == Some(self.ticks)
    }

    fn ticks_per_second(&self) -> f64 {
        let host = self.vm.host();
        f64::from(host.world.settings().tick_rate) * host.time_scale * host.pace.speed
    }

    /// Runs the ticks that real time has earned. Returns how far the present lies from the last but one to the last.
    pub fn keep_pace(&mut self, mut sample_input: impl FnMut(&Vm) -> InputFrame) -> f32 {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.paced_at, now);
        while self.vm.host().pace.steps > 0 && !self.is_over() && now.elapsed() < LONGEST_CATCH_UP {
            self.vm.host().pace.steps -= 1;
            self.tick(sample_input(&self.vm));
        }
        if self.vm.host().pace.is_held || self.is_held_by_editor() {
            self.owed_ticks = 0.0;
            self.sound.hold();
            return 1.0;
        }
        self.owed_ticks += elapsed.min(LONGEST_CATCH_UP).as_secs_f64() * self.ticks_per_second();
        while self.owed_ticks >= 1.0 && !self.is_over() {
            self.tick(sample_input(&self.vm));
            // Ticks that take longer than they last must not keep frames and saves waiting.
            self.owed_ticks = if now.elapsed() < LONGEST_CATCH_UP { self.owed_ticks - 1.0 } else { 0.0 };
        }
        self.owed_ticks.min(1.0) as f32
    }

    /// Sleeps until the next tick is due, or a save has come and been applied.
    pub fn wait_for_tick(&mut self) {
        let wait = Duration::from_secs_f64((1.0 - self.owed_ticks).max(0.0) / self.ticks_per_second());
        let wait = wait.saturating_sub(self.paced_at.elapsed()).min(LONGEST_CATCH_UP / 2);
        match &self.watcher {
            Some(watcher) => watcher.wait(wait).into_iter().for_each(|paths| self.apply(&paths, false)),
            None => std::thread::sleep(wait),
        }
    }

    /// Closes the recording. Unless someone is waiting for the end, it reports the assets that were still loading if they fail.
    pub fn finish(&mut self) -> Result<()> {
        self.watcher = None;
        self.mod_watch.iter_mut().for_each(ModWatch::stop_watching);
        if !self.vm.host().is_attended {
            self.assets.wait_for_all();
        }
        self.poll();
        let (mixed, mut host) = (self.sound.finish(), self.vm.host());
        host.tape.finish();
        host.tape.failure.take().map_or(mixed, |failure| Err(anyhow!(failure)))
    }
}
