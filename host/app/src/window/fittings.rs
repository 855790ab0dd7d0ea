//! Keeps the window as scripts want it: its mode, its cursor and the pace of its frames.

use moonseed_bindings::{Cursor, WindowConfig, WindowMode};
use std::time::{Duration, Instant};
use winit::{
    dpi::PhysicalSize,
    window::{CursorGrabMode, Fullscreen, Window},
};

/// At fewer frames a second, the ticks between two would take longer than a game catches up on.
const LOWEST_LIMIT: u32 = 5;
/// Not every driver waits for the screen, so the clock does too; but a little less, or the two would beat.
const SCREEN_MARGIN: f64 = 1.1;
const USUAL_SCREEN_RATE: f64 = 60.0;
/// Asking for a screen's rate is slow, and a window seldom moves to another.
const SCREEN_CHECKS: Duration = Duration::from_secs(2);

pub struct Fittings {
    applied: WindowConfig,
    pub is_cursor_captured: bool,
    screen_rate: Option<(f64, Instant)>,
    pub next_frame: Instant,
}

pub fn title(settings: &WindowConfig, name: &str) -> String {
    settings.title.as_deref().unwrap_or(name).replace('\0', " ")
}

pub fn fullscreen(settings: &WindowConfig) -> Option<Fullscreen> {
    (settings.mode == WindowMode::Fullscreen).then_some(Fullscreen::Borderless(None))
}

impl Fittings {
    /// For a window that is opened with these.
    pub fn new(applied: WindowConfig) -> Self {
        Self { applied, is_cursor_captured: false, screen_rate: None, next_frame: Instant::now() }
    }

    /// The window as it is, under another title. The editor's does not change with the game that it plays.
    pub fn retitled(&self, title: String) -> WindowConfig {
        WindowConfig { title: Some(title), vsync: true, ..self.applied.clone() }
    }

    /// Only what has changed is set, so that a size that the player has chosen stays.
    pub fn apply(&mut self, window: &Window, wanted: &WindowConfig, name: &str, may_capture: bool) {
        let before = std::mem::replace(&mut self.applied, wanted.clone());
        (wanted.title != before.title).then(|| window.set_title(&title(wanted, name)));
        (wanted.mode != before.mode).then(|| window.set_fullscreen(fullscreen(wanted)));
        if (wanted.width, wanted.height) != (before.width, before.height) {
            let _ = window.request_inner_size(PhysicalSize::new(wanted.width, wanted.height));
        }
        let captures = may_capture && wanted.cursor == Cursor::Captured;
        if captures != self.is_cursor_captured {
            // Each system has one of the two ways. A refusal, as while the window is being dragged, is tried again.
            let mut ways = [CursorGrabMode::Locked, CursorGrabMode::Confined].into_iter();
            self.is_cursor_captured = captures && ways.any(|way| window.set_cursor_grab(way).is_ok());
            (!captures).then(|| window.set_cursor_grab(CursorGrabMode::None));
        }
    }

    /// Notes that a frame begins, and so when the next may.
    pub fn begin_frame(&mut self, window: &Window) {
        let now = Instant::now();
        let ask = || window.current_monitor()?.refresh_rate_millihertz().filter(|rate| *rate > 20_000);
        let known = self.screen_rate.filter(|(_, asked)| now - *asked < SCREEN_CHECKS);
        let (screen_rate, _) = *self
            .screen_rate
            .insert(known.unwrap_or_else(|| (ask().map_or(USUAL_SCREEN_RATE, |rate| f64::from(rate) / 1e3), now)));
        let limit = (self.applied.frame_limit > 0).then(|| f64::from(self.applied.frame_limit.max(LOWEST_LIMIT)));
        let rate = limit.into_iter().chain(self.applied.vsync.then_some(screen_rate * SCREEN_MARGIN)).reduce(f64::min);
        // From when this one was due, so that late wakings do not add up.
        self.next_frame = rate.map_or(now, |rate| (self.next_frame + Duration::from_secs_f64(1.0 / rate)).max(now));
    }
}
