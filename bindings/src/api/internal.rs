use crate::{Config, Host, SpecResult, host::Phase};
use moonseed_base::{Entity, Result, Value, api, fail};
use moonseed_diagnostics::profile;
use moonseed_world::{Random, World, WorldSettings};
use std::{sync::LazyLock, time::Instant};

fn stream(host: &mut Host) -> &mut Random {
    if host.phase == Phase::Simulating { &mut host.world.random } else { &mut host.scratch_random }
}

/// What the engine's Lua runs the game with.
#[api(module = "engine.internal.host")]
impl HostModule {
    /// Applies what `scripts/conf.lua` returned, and returns its `systems`. The world keeps its seed and tick rate.
    fn configure(host: &mut Host, config: Value) -> Result<Vec<String>> {
        let before = std::mem::replace(&mut host.config, Config::read(&config, !host.is_silent)?);
        if host.config.window != before.window {
            host.window = host.config.window.clone();
        }
        host.drawing.graphics = host.config.graphics.clone();
        host.watchdog.set_limit(host.config.script_time_limit);
        host.configure_world();
        Ok(host.config.systems.clone())
    }

    /// Raises if `configure` would.
    fn check_config(config: Value) -> Result<()> {
        Config::read(&config, false).map(drop)
    }

    /// Replaces the world with an empty one. Without a seed it takes the configured one, or 0.
    fn reset_world(host: &mut Host, seed: Option<u32>) {
        let configured =
            WorldSettings { seed: seed.or(host.config.seed).unwrap_or(0), tick_rate: host.config.tick_rate };
        host.reset_world(host.tape.playback.as_ref().map_or(configured, |playback| playback.settings));
    }

    /// The language that `scripts/conf.lua` names.
    fn language(host: &Host) -> String {
        host.config.language.clone()
    }

    /// The world's seed.
    fn seed(world: &World) -> u32 {
        world.settings().seed
    }

    /// Says what scripts are being run for, and returns what that was before.
    fn set_phase(host: &mut Host, phase: Phase) -> Phase {
        std::mem::replace(&mut host.phase, phase)
    }

    /// Samples the input and advances the clock. Returns whether the game is paused.
    fn begin_tick(host: &mut Host) -> bool {
        if let Some(input) = host.tape.playback.as_mut().and_then(|playback| playback.advance()) {
            host.world.input.next.clone_from(input);
        }
        host.world.begin_tick(host.is_paused);
        host.past.input.iter_mut().for_each(|history| history.pass(&mut host.world.input));
        host.world.input.give_back();
        host.is_paused
    }

    /// Steers agents, steps the animation graphs, and moves characters by both.
    fn advance_characters(world: &mut World) {
        world.steer_agents();
        world.advance_animation();
    }

    /// Poses the characters, and moves what hangs on their joints.
    fn pose_characters(world: &mut World) {
        world.pose_characters();
    }

    /// Ends the tick for all that sounds.
    fn step_sounds(host: &mut Host) {
        host.world.step_sounds(host.real_tick_length() as f32, host.is_paused);
    }

    /// Advances the physical world by one tick.
    fn step_physics(world: &mut World) {
        world.step_physics();
    }

    /// Moves cloth and plants by one tick.
    fn step_cloth(host: &mut Host) {
        if !host.is_unseen {
            host.world.step_cloth();
        }
    }

    /// Takes the events that the world has queued, and returns how many there are.
    fn take_happenings(host: &mut Host) -> u32 {
        host.happenings = host.world.take_happenings();
        host.happenings.len() as u32
    }

    /// The entity and the name of one of those.
    fn happening(host: &Host, number: u32) -> Result<(Entity, String)> {
        match host.happenings.get((number as usize).wrapping_sub(1)) {
            Some(happening) => Ok((happening.entity, happening.name.to_owned())),
            None => fail!("there is no such event"),
        }
    }

    /// Its arguments, or nil if it is to be passed over.
    fn happening_arguments(host: &mut Host, number: u32) -> Option<Vec<Value>> {
        host.world.arguments_of(host.happenings.get((number as usize).wrapping_sub(1))?)
    }

    /// Brings transforms, physics and the scene up to date with what scripts have done.
    fn settle(host: &mut Host) {
        host.world.settle();
        host.report_problems();
    }

    /// The next fraction of the world's stream, or of a stand-in while the world must not change.
    fn random(host: &mut Host) -> f64 {
        stream(host).fraction()
    }

    /// Restarts the stream that `random` would use now.
    fn seed_random(host: &mut Host, seed: f64) {
        *stream(host) = Random::new(seed.to_bits());
    }

    /// Real seconds since some moment. Never for the simulation.
    fn real_time() -> f64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().as_secs_f64()
    }

    /// Gives the scripts that run from now on this many times the time limit, and ends a stop.
    fn grant_time(host: &Host, limits: f64) {
        host.watchdog.grant(limits);
    }

    /// The watchdog's clock, in time limits.
    fn watchdog_clock(host: &Host) -> f64 {
        host.watchdog.clock()
    }

    /// Whether the watchdog is stopping the game's scripts.
    fn is_overrun(host: &Host) -> bool {
        host.watchdog.is_tripped()
    }

    /// Whether the project has a file.
    fn file_exists(world: &World, path: String) -> bool {
        world.assets().files().exists(&path)
    }

    /// Whether a file is the project's own, and not just the engine's.
    fn is_own_file(world: &World, path: String) -> bool {
        world.assets().files().is_own(&path)
    }

    /// The paths of the files below a folder.
    fn list_files(world: &World, folder: String) -> Vec<String> {
        world.assets().files().list(&folder)
    }

    /// The end of a message about a wrong name, or an empty string.
    fn did_you_mean(wrong: String, candidates: Vec<String>) -> String {
        moonseed_base::did_you_mean(&wrong, candidates.iter().map(String::as_str))
    }

    /// Shows an error until the next good save. One with the same message is shown once.
    fn report_error(host: &mut Host, message: String, details: String) {
        host.report(message, details);
    }

    /// Takes down the errors that are showing.
    fn clear_errors(host: &mut Host) {
        host.problems.clear();
        host.warnings.clear();
    }

    /// Logs and shows something that the game goes on without, unless that has been said since the last good save.
    fn warn(host: &mut Host, warning: String) {
        host.warn(warning);
    }

    /// Logs and shows a warning, however often it has been given before.
    fn complain(host: &mut Host, warning: String) {
        host.complain(warning);
    }

    /// Gives the game an empty data folder that is only in memory.
    fn forget_user_files(host: &mut Host) {
        host.user_files.keep_in(None);
        host.window = host.config.window.clone();
        host.bind_input();
    }

    /// Logs news and shows it for a moment.
    fn announce(host: &mut Host, news: String) {
        host.announce(news);
    }

    /// Whether someone wants to know where the time goes.
    fn is_profiling() -> bool {
        profile::is_on()
    }

    /// Adds the time of a behaviour or a module to this frame's profile.
    fn add_script_time(name: String, seconds: f64, calls: f64) {
        profile::add(profile::Kind::Script, &name, seconds, calls);
    }

    /// Hands over the outcome of a spec.
    fn report_spec(host: &mut Host, result: SpecResult) {
        host.spec_results.push(result);
    }
}
