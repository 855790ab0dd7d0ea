//! One Lua VM with its world. The game's loop is Lua; these are the calls that drive it.

use crate::{
    Debugger, Host, LineCounts, Mods,
    compiler::ScriptCompiler,
    debugger::Debuggee,
    host::Phase,
    raw::{self, Collector, Context, Ticker, Watchdog},
    ui,
};
use mlua::{FromLuaMulti, Function, IntoLua, IntoLuaMulti, Lua, Table};
use moonseed_assets::Assets;
use moonseed_base::{Error, Result, Value};
use moonseed_diagnostics::{
    memory::{self, Category},
    profile,
};
use std::{cell::RefMut, fmt::Display, rc::Rc, time::Duration};

const BOOT_SCRIPT: &str = "scripts/engine/internal/boot.lua";

#[derive(Clone, Default)]
pub struct VmOptions {
    /// Keeps what a reload needs to know of each file as it loads.
    pub reloads: bool,
    /// Runs a spec file, which may replace globals and library functions.
    pub runs_specs: bool,
    /// Counts the lines of the game's scripts that run.
    pub counts_lines: bool,
    /// Runs the tools in `scripts/editor/`, which look into this game.
    pub tools_for: Option<Rc<Vm>>,
    pub debugger: Option<Rc<Debugger>>,
    pub mods: Option<Rc<Mods>>,
}

pub struct Vm {
    lua: Lua,
    context: Rc<Context>,
    /// What `scripts/engine/internal/runtime.lua` returns.
    runtime: Table,
    ticker: Ticker,
    collector: Collector,
    compiler: Rc<ScriptCompiler>,
    /// What Lua's own memory is charged to.
    category: Category,
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.host().watchdog.close();
    }
}

impl Vm {
    pub fn new(assets: Rc<Assets>, options: VmOptions) -> Result<Self> {
        Self::boot(assets, options)
            .map_err(|error| Error::new(format!("the engine's scripts failed to start: {error}")))
    }

    fn boot(assets: Rc<Assets>, options: VmOptions) -> mlua::Result<Self> {
        let category = if options.tools_for.is_some() { Category::ToolScripts } else { Category::GameScripts };
        let (_charge, lua) = (memory::charge(category), Lua::new());
        let (runtime, compiler) = (lua.create_table()?, ScriptCompiler::new(assets.files().clone(), &options));
        let (ticker, collector) = (Ticker::new(&lua, &runtime)?, Collector::new(&lua)?);
        let watchdog = Watchdog::start(&lua, assets.blocking_flag())?;
        // Made before anything else can fail, so that dropping it closes the watchdog.
        let context = Context::new(Host::new(assets, watchdog), options.debugger.clone().map(Debuggee::new));
        let mut vm = Self { lua, context, runtime, ticker, collector, compiler, category };
        // A mod's specs are as little to be trusted as the rest of it.
        let is_trusted = vm.host().overlay().active().all(|each| each.is_trusted);
        vm.host().tooling.grant(options.runs_specs && is_trusted, options.tools_for.clone());
        vm.host().mods = options.mods.clone();
        if options.debugger.is_some() {
            raw::prepare_for_debugging(&vm.lua)?;
        }
        let (modules, methods) = raw::install(&vm.lua, &vm.context)?;
        vm.compiler.install(&vm.lua, &modules.get("engine.internal.raw")?)?;
        let boot = vm.compiler.load_file(&vm.lua, BOOT_SCRIPT)?;
        let flags = vm.lua.create_table_from([
            ("reloads", options.reloads),
            ("runs_specs", options.runs_specs),
            ("runs_tools", options.tools_for.is_some()),
            ("is_debugged", options.debugger.is_some()),
        ])?;
        vm.runtime = boot.call((modules, methods, flags))?;
        vm.ticker = Ticker::new(&vm.lua, &vm.runtime)?;
        vm.lua.set_memory_limit(raw::MEMORY_LIMIT)?;
        Ok(vm)
    }

    /// No method of the VM may be called while this is held.
    pub fn host(&self) -> RefMut<'_, Host> {
        self.context.host.borrow_mut()
    }

    fn call<R: FromLuaMulti + Default>(&self, name: &str, arguments: impl IntoLuaMulti) -> R {
        let _charge = memory::charge(self.category);
        self.end_call(self.runtime.raw_get::<Function>(name).and_then(|function| function.call(arguments)))
    }

    /// The game's own errors are caught and reported in Lua; one that gets here is the engine's.
    fn end_call<R: Default>(&self, outcome: std::result::Result<R, impl Display>) -> R {
        let mut host = self.host();
        host.watchdog.rest();
        self.context.realms.borrow_mut().rest();
        host.phase = Phase::Simulating;
        outcome.unwrap_or_else(|error| {
            host.report(format!("the engine's scripts failed: {error}"), String::new());
            R::default()
        })
    }

    /// Reads `scripts/conf.lua` and makes an empty world. `default_seed` serves unless `seed` or the file has one.
    pub fn configure(&self, seed: Option<u32>, default_seed: u32) {
        self.call::<()>("configure", ());
        let seed = seed.or(self.host().config.seed).unwrap_or(default_seed);
        self.call("reset", seed)
    }

    /// Puts the systems and a main script on the root, and starts them. `properties` are the main script's.
    pub fn start(&self, main: &str, properties: &Value) {
        self.call::<()>("start", (main, Plain(properties)));
        // It buys the first tick its room.
        self.collector.do_share();
    }

    /// In place of `configure` and `start`, for the tools' VM.
    pub fn start_tools(&self) {
        self.call("start_tools", ())
    }

    pub fn tick(&self) {
        let _measured = (profile::scope("tick"), memory::charge(self.category));
        self.end_call(self.ticker.tick());
        let _scope = profile::scope("collect garbage");
        self.collector.do_share();
    }

    /// Runs the callbacks of a frame that lies `blend` of the way from the previous tick to the last, and has so
    /// many pixels.
    pub fn frame(&self, seconds: f64, blend: f32, pixels: [u32; 2]) {
        let mut host = self.host();
        (host.world.scene.blend, host.world.scene.camera_override) = (blend, None);
        host.world.scene.sketch.begin_frame();
        host.open_canvas(pixels);
        drop(host);
        let _scope = profile::scope("frame callbacks");
        self.call::<()>("frame", seconds);
        self.host().is_canvas_open = false;
    }

    /// Has the game's panels, or the tools, add to `ui`.
    pub fn draw_panels(&self, ui: &mut egui::Ui) {
        let _scope = profile::scope(if self.category == Category::ToolScripts { "tools" } else { "the game's panels" });
        ui::lend(ui, || self.call("draw_panels", ()))
    }

    /// Answers the tools, by the function of this name in `scripts/engine/internal/inspection.lua`.
    pub(crate) fn answer(&self, question: &str, argument: Value) -> Value {
        self.host().tooling.mailbox = argument;
        self.call::<()>("answer", question);
        std::mem::replace(&mut self.host().tooling.mailbox, Value::Nil)
    }

    /// Takes in what a debugger has asked for. Ticks do that by themselves.
    pub fn poll_debugger(&self) {
        if self.context.debuggee.is_some() {
            self.call("poll_debugger", ())
        }
    }

    /// Applies the scripts, prefabs and data among files that were saved together: all of them or none.
    /// Returns whether any was.
    pub fn reload(&self, paths: &[String]) -> bool {
        let _scope = profile::scope("reload");
        self.call("reload", paths.to_vec())
    }

    /// Likewise for the files that read otherwise now that mods have been saved, switched or stopped.
    pub fn follow_mods(&self, paths: &[String]) {
        self.call("follow_mods", paths.to_vec())
    }

    /// Tells scripts of assets that have been reloaded, or saved while they were not in use.
    pub fn announce_assets(&self, reloaded: &[String], saved: &[String]) {
        self.call("announce_assets", (reloaded.to_vec(), saved.to_vec()))
    }

    /// Lets go of the assets whose Lua handles have been collected.
    pub fn release_assets(&self) {
        if !self.host().held_assets.is_empty() {
            self.call("release_assets", ())
        }
    }

    /// Runs a command, or else a line of Lua, in the game.
    pub fn run_console_line(&self, line: &str) {
        self.call("run_console_line", line)
    }

    /// Whether a reload has left tasks in old code.
    pub fn has_stale_tasks(&self) -> bool {
        self.call("has_stale_tasks", ())
    }

    /// Loads every script, prefab and data file. Returns what is wrong with them, and how many there are.
    pub fn check_project(&self) -> (Vec<String>, usize) {
        self.call("check_project", ())
    }

    pub fn state_hash(&self) -> String {
        self.call("state_hash", ())
    }

    /// Runs the specs of a file that match `filter`, and of those every `stride`th from the `first`, counted from 0.
    /// Returns how many matched; the outcomes are in [`Host::spec_results`].
    pub fn run_spec_file(&self, path: &str, filter: Option<&str>, first: usize, stride: usize) -> usize {
        self.call("run_spec_file", (path, filter, first, stride))
    }

    /// Compiles a file without running it, so that its lines count as missed.
    pub fn count_lines_of(&self, path: &str) {
        self.call("compile", path)
    }

    pub fn add_line_counts(&self, counts: &mut LineCounts) {
        self.compiler.add_line_counts(counts);
    }

    /// The bytes that Lua holds once all its garbage is gone.
    pub fn live_bytes(&self) -> usize {
        // The second finds what only weak tables' values kept alive through the first.
        let _ = self.lua.gc_collect().and_then(|()| self.lua.gc_collect());
        self.call::<f64>("bytes_in_use", ()) as usize
    }

    /// How long Lua spends collecting garbage while `work` runs.
    pub fn time_collecting(&self, work: impl FnOnce()) -> Duration {
        self.collector.time(work)
    }

    /// The bytes that Lua allocates while `work` runs.
    pub fn measure_allocation(&self, work: impl FnOnce()) -> usize {
        // Luau's own count is exact; the allocator sees only whole pages.
        let used = || self.call::<f64>("bytes_in_use", ()) as usize;
        self.lua.gc_stop();
        let (first, before) = (used(), used());
        work();
        // Asking takes some bytes of its own.
        let allocated = used().saturating_sub(before + (before - first));
        self.lua.gc_restart();
        allocated
    }
}

/// Data with no entity or rotation in it, which only `raw` can push.
struct Plain<'a>(&'a Value);

impl IntoLua for Plain<'_> {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self.0 {
            Value::Number(number) => number.into_lua(lua),
            Value::String(text) => text.as_str().into_lua(lua),
            Value::List(items) => lua.create_sequence_from(items.iter().map(Plain))?.into_lua(lua),
            Value::Table(table) => {
                lua.create_table_from(table.iter().map(|(name, item)| (&**name, Plain(item))))?.into_lua(lua)
            }
            other => Err(mlua::Error::runtime(format!("a {} cannot be passed here", other.type_name()))),
        }
    }
}
