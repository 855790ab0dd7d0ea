use crate::Host;
use moonseed_base::{Result, api, fail};
use moonseed_diagnostics::{
    memory::{self, Category},
    profile,
};
use moonseed_world::{World, input::InputHistory};
use std::collections::HashMap;

/// The host's halves of the snapshots that Lua holds, and the input since the oldest.
#[derive(Default)]
pub(crate) struct Past {
    worlds: HashMap<u32, Kept>,
    count: u32,
    pub input: Option<InputHistory>,
}

struct Kept {
    world: World,
    is_paused: bool,
    time_scale: f64,
}

fn history(host: &mut Host) -> &mut InputHistory {
    host.past.input.get_or_insert_default()
}

/// The host's half of snapshots and rewinding. A position counts the ticks since the input began to be kept.
#[api(module = "engine.internal.past")]
impl PastModule {
    /// Keeps a copy of the world, and returns its number and roughly how many bytes it takes.
    fn keep_world(host: &mut Host) -> (u32, f64) {
        host.world.settle();
        let _measured = (profile::scope("copy the world"), memory::charge(Category::Snapshots));
        let kept = Kept { world: host.world.clone(), is_paused: host.is_paused, time_scale: host.time_scale };
        host.past.count += 1;
        host.past.worlds.insert(host.past.count, kept);
        (host.past.count, host.world.estimate_bytes() as f64)
    }

    /// Replaces the world with a copy of a kept one. With `keeps_holds`, what scripts hold down now stays down.
    fn restore_world(host: &mut Host, number: u32, keeps_holds: bool) -> Result<()> {
        let Some(kept) = host.past.worlds.get(&number) else { fail!("the snapshot is gone") };
        let replaced = std::mem::replace(&mut host.world, kept.world.clone());
        (host.is_paused, host.time_scale) = (kept.is_paused, kept.time_scale);
        host.world.follow_assets_now();
        host.configure_world();
        if keeps_holds {
            host.world.input.hold_as(&replaced.input);
        }
        Ok(())
    }

    /// Frees a kept world.
    fn drop_world(host: &mut Host, number: u32) {
        host.past.worlds.remove(&number);
    }

    /// How many seconds and bytes of the past `scripts/conf.lua` allows, and whether anyone outside the game may rewind.
    fn allowance(host: &Host) -> (f64, f64, bool) {
        let is_typed_into = host.tape.playback.as_ref().is_some_and(|playback| playback.has_console_lines());
        let bytes = f64::from(host.config.rewind_megabytes) * f64::from(1 << 20);
        (host.config.rewind_seconds.into(), bytes, host.is_attended || is_typed_into)
    }

    /// The position of the next tick. The input is kept from the first call on.
    fn position(host: &mut Host) -> f64 {
        history(host).position() as f64
    }

    /// Drops the input before a position; with none, drops all and keeps no more.
    fn forget_input(host: &mut Host, before: Option<f64>) {
        match before {
            Some(position) => history(host).forget_before(position as usize),
            None => host.past.input = None,
        }
    }

    /// Has the coming ticks see the input between two positions. With `keeps`, `play_again` will repeat that.
    fn play_input(host: &mut Host, from: f64, to: f64, keeps: bool) {
        history(host).play_from(from as usize, to as usize, keeps);
    }

    /// Goes back to a position, and has the coming ticks see the input that was kept.
    fn play_again(host: &mut Host, from: f64) {
        history(host).play_again(from as usize);
    }

    /// Notes that one of the game's commands has been given, to be played again with the input.
    fn note_command(host: &mut Host, line: String) {
        history(host).latest_commands().into_iter().for_each(|lines| lines.push(line.clone()));
    }

    /// The lines of the commands that were given after the latest tick.
    fn latest_commands(host: &mut Host) -> Vec<String> {
        history(host).latest_commands().cloned().unwrap_or_default()
    }

    /// Hands the input back to the player.
    fn stop_playing(host: &mut Host) {
        host.past.input.iter_mut().for_each(InputHistory::stop);
    }

    /// How many of the coming ticks see input from the past.
    fn coming(host: &Host) -> f64 {
        host.past.input.as_ref().map_or(0.0, |input| input.coming() as f64)
    }

    /// Whether the next tick sees input from the past.
    fn is_playing(host: &Host) -> bool {
        host.past.input.as_ref().is_some_and(InputHistory::is_playing)
    }
}
