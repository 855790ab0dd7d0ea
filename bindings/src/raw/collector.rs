//! Paces Luau's garbage collector. Left alone it works as scripts allocate, so a tick that loads a level pays for
//! megabytes at once. Here each tick ends with an even share of the work, which buys scripts room to allocate without
//! any. One that uses up that room collects as it goes, as it always would.

use mlua::{Lua, ffi};
use moonseed_diagnostics::profile::thread_time;
use std::{
    cell::Cell,
    ffi::c_int,
    time::{Duration, Instant},
};

/// What scripts may allocate between two shares before they have to help.
const ROOM_KILOBYTES: c_int = 16 << 10;
/// The work of one step, in Luau's measure, which is about the kilobytes that are marked.
const STEP_WORK: c_int = 24;
/// A step cannot stop inside a table, so with much more a large one would buy room beyond the memory limit.
const ROOM_PER_WORK: c_int = 20;
/// A share has at least this many steps, if there is time.
const LEAST_STEPS: f32 = 8.0;
/// No step starts later in a share, unless the collector has fallen behind.
const LONGEST_SHARE: Duration = Duration::from_micros(200);
/// The work for each kilobyte that an average tick allocates. Below 2 a cycle might never end.
const WORK_PER_KILOBYTE: f32 = 3.0;
/// How much one tick counts in that average.
const WEIGHT_OF_TICK: f32 = 1.0 / 256.0;
/// A cycle starts when the heap has grown to this many percent of what the last one left.
const GOAL_PERCENT: c_int = 200;

pub(crate) struct Collector {
    /// Keeps the state open.
    _lua: Lua,
    main_thread: *mut ffi::lua_State,
    is_resting: Cell<bool>,
    /// The kilobytes that the last cycle found alive, roughly, and the heap's after the last share.
    left_by_cycle: Cell<c_int>,
    left_by_share: Cell<Option<c_int>>,
    kilobytes_a_tick: Cell<f32>,
    allocated_in_cycle: Cell<c_int>,
    /// What scripts may still allocate in this cycle, which Luau does not tell.
    room: Cell<c_int>,
}

thread_local! {
    static STEP_BEGAN: Cell<Option<Duration>> = const { Cell::new(None) };
    static SPENT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

impl Collector {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        let mut main_thread = std::ptr::null_mut();
        // SAFETY: only an address is taken, which lasts as long as the state.
        unsafe { lua.exec_raw::<()>((), |state| main_thread = ffi::lua_mainthread(state))? };
        let (is_resting, left_by_cycle, left_by_share, kilobytes_a_tick, allocated_in_cycle, room) = Default::default();
        Ok(Self {
            _lua: lua.clone(),
            main_thread,
            is_resting,
            left_by_cycle,
            left_by_share,
            kilobytes_a_tick,
            allocated_in_cycle,
            room,
        })
    }

    fn ask(&self, what: c_int, value: c_int) -> c_int {
        // SAFETY: the state is open. Luau has no finalisers, and its collector gives up a shrink that finds no memory,
        // so nothing is raised.
        unsafe { ffi::lua_gc(self.main_thread, what, value) }
    }

    /// For between ticks.
    pub fn do_share(&self) {
        if self.ask(ffi::LUA_GCISRUNNING, 0) == 0 {
            return;
        }
        let used = self.ask(ffi::LUA_GCCOUNT, 0);
        let allocated = (used - self.left_by_share.get().unwrap_or(used)).max(0);
        self.kilobytes_a_tick.update(|average| average + (allocated as f32 - average) * WEIGHT_OF_TICK);
        self.left_by_cycle.update(|left| if self.left_by_share.get().is_some() { left.min(used) } else { used });
        self.room.update(|room| (room - allocated).max(0));
        if self.left_by_share.get().is_some_and(|left| used < left) {
            // Someone else has collected, which takes the room away.
            self.room.set(0);
            self.is_resting.set(false);
        }
        let goal = self.left_by_cycle.get() / 100 * GOAL_PERCENT;
        if !self.is_resting.get() || used > goal {
            self.allocated_in_cycle.update(|sum| sum.saturating_add(allocated));
            let (is_behind, start) = (used > goal + ROOM_KILOBYTES, Instant::now());
            let owed = self.kilobytes_a_tick.get().max(if is_behind { allocated as f32 } else { 0.0 });
            let steps = LEAST_STEPS.max(owed * WORK_PER_KILOBYTE / STEP_WORK as f32) as u32;
            let mut in_time = (0..steps).take_while(|step| *step == 0 || is_behind || start.elapsed() < LONGEST_SHARE);
            self.is_resting.set(in_time.any(|_| self.step(used)));
            if self.is_resting.get() {
                // What came during the cycle is mostly garbage. If it counted, each slow cycle would raise the next goal.
                let survived = self.ask(ffi::LUA_GCCOUNT, 0) - self.allocated_in_cycle.take();
                self.left_by_cycle.update(|before| before.max(survived));
                self.room.set(0);
            }
        }
        self.left_by_share.set(Some(self.ask(ffi::LUA_GCCOUNT, 0)));
    }

    /// A step's work is its size times its multiplier, in percent, and it adds its size to the room. At the end of a
    /// cycle, the goal says when Luau would start another by itself. Returns whether a cycle has ended.
    fn step(&self, used: c_int) -> bool {
        let size = if self.room.get() < ROOM_KILOBYTES { STEP_WORK * ROOM_PER_WORK } else { 1 };
        let settings = [
            (ffi::LUA_GCSETSTEPSIZE, size),
            (ffi::LUA_GCSETSTEPMUL, STEP_WORK * 100 / size),
            (ffi::LUA_GCSETGOAL, GOAL_PERCENT + ROOM_KILOBYTES * 100 / (used / 2).max(1024)),
        ];
        if self.room.get() == 0 {
            // It also drops what a cycle that Luau ran by itself has left.
            self.ask(ffi::LUA_GCRESTART, 0);
        }
        self.room.update(|room| room + size);
        let usual = settings.map(|(what, value)| (what, self.ask(what, value)));
        let has_ended = self.ask(ffi::LUA_GCSTEP, 0) != 0;
        usual.into_iter().for_each(|(what, value)| _ = self.ask(what, value));
        has_ended
    }

    /// How long this thread runs the collector during `work`, by shares or as scripts allocate. It slows scripts, and
    /// takes the watchdog's place, so it is for benchmarks.
    pub fn time(&self, work: impl FnOnce()) -> Duration {
        // SAFETY: the state is open, and only a tripped watchdog also writes this aligned pointer.
        let install = |callback| unsafe { (*ffi::lua_callbacks(self.main_thread)).interrupt = callback };
        STEP_BEGAN.set(None);
        install(Some(clock_step));
        work();
        install(None);
        SPENT.take()
    }
}

/// Luau calls it before and after each step of the collector, and with -1 from running code.
unsafe extern "C-unwind" fn clock_step(_: *mut ffi::lua_State, collector_state: c_int) {
    if collector_state >= 0 {
        match STEP_BEGAN.take() {
            Some(began) => SPENT.set(SPENT.get() + thread_time() - began),
            None => STEP_BEGAN.set(Some(thread_time())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Holds about four megabytes, and makes so many tables of garbage in each call.
    fn littering() -> (Lua, mlua::Function) {
        let lua = Lua::new();
        let source = "held = {} for index = 1, 50000 do held[index] = { index } end
            return function(count) for index = 1, count do last = { index } end end";
        let litter = lua.load(source).eval().unwrap();
        (lua, litter)
    }

    #[test]
    fn a_burst_between_shares_collects_nothing_and_is_collected_later() {
        let (lua, litter) = littering();
        let collector = Collector::new(&lua).unwrap();
        for ticks_before in [1, 7, 50, 400] {
            (0..ticks_before).for_each(|_| collector.do_share());
            while !collector.is_resting.get() && collector.room.get() < ROOM_KILOBYTES / 2 {
                collector.do_share();
            }
            assert_eq!(collector.time(|| litter.call(40_000).unwrap()), Duration::ZERO, "{ticks_before}");
        }
        (0..5000).for_each(|_| collector.do_share());
        assert!(lua.used_memory() < 10 << 20, "{}", lua.used_memory());
    }

    #[test]
    fn the_heap_stays_bounded_under_much_garbage_in_each_tick_or_in_one() {
        let (lua, litter) = littering();
        let collector = Collector::new(&lua).unwrap();
        lua.set_memory_limit(64 << 20).unwrap();
        for _ in 0..600 {
            litter.call::<()>(10_000).unwrap();
            collector.do_share();
        }
        // A gigabyte of garbage. What fills the room may outlive one cycle, and Luau lets the heap double from there.
        lua.set_memory_limit(256 << 20).unwrap();
        assert!(collector.time(|| litter.call(16_000_000).unwrap()) > Duration::ZERO);
    }
}
