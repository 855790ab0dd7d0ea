//! Plays a game in a window.

mod events;
mod fittings;
mod gamepads;
mod keys;
mod typing;

use crate::{
    cli::RunArguments,
    display::{Display, Shot},
    game::Game,
    run,
};
use anyhow::{Context, Result};
use fittings::Fittings;
use gamepads::Gamepads;
use glam::{DVec2, Vec2};
use moonseed_audio::Speakers;
use moonseed_bindings::{Cursor, Vm};
use moonseed_world::input::{Devices, InputFrame};
use std::{rc::Rc, time::Instant};
use typing::Keyboard;
use winit::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    platform::run_on_demand::EventLoopExtRunOnDemand,
    window::{Window, WindowId},
};

/// Returns the display, with its window closed, once the game is over.
pub fn play(game: &mut Game, arguments: &RunArguments) -> Result<Display> {
    // winit panics when a library that it loads at run time is missing, having said which.
    let event_loop = std::panic::catch_unwind(EventLoop::new).ok().and_then(Result::ok);
    let mut event_loop =
        event_loop.context("cannot open a window: there is no display to open it on; --headless needs none")?;
    game.sound.speakers = Some(Speakers::open());
    let (mut devices, mut host) = (Devices::default(), game.vm.host());
    host.load_bindings().unwrap_or_else(|error| host.warn(error.to_string()));
    let (gamepads, fittings) = (Gamepads::open(&mut devices), Fittings::new(host.window.clone()));
    drop(host);
    let (keyboard, pointer, open, egui, failure) = Default::default();
    let mut windowed = WindowedGame {
        game,
        arguments,
        devices,
        gamepads,
        fittings,
        has_focus: true,
        keyboard,
        pointer,
        open,
        egui,
        failure,
    };
    event_loop.run_app_on_demand(&mut windowed)?;
    let display = windowed.open.map(|(_, mut display)| {
        display.leave_window();
        display
    });
    windowed.failure.map_or_else(|| display.context("the window never opened"), Err)
}

struct WindowedGame<'a> {
    game: &'a mut Game,
    arguments: &'a RunArguments,
    devices: Devices,
    gamepads: Gamepads,
    fittings: Fittings,
    has_focus: bool,
    keyboard: Keyboard,
    pointer: Option<Vec2>,
    open: Option<(Rc<Window>, Display)>,
    egui: Option<egui_winit::State>,
    failure: Option<anyhow::Error>,
}

impl WindowedGame<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let [width, height] = run::picture_size(self.game, self.arguments);
        let host = self.game.vm.host();
        let attributes = Window::default_attributes()
            .with_title(fittings::title(&host.window, &host.config.name))
            .with_fullscreen(fittings::fullscreen(&host.window))
            .with_maximized(!self.game.is_running && self.arguments.picture.size.is_none())
            .with_inner_size(PhysicalSize::new(width, height));
        drop(host);
        let window = Rc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let display = Display::new(self.game, &self.arguments.picture, Some(window.clone()))?;
        self.arguments.console.then(|| display.interface.context.enable_accesskit());
        let (context, scale) = (display.interface.context.clone(), Some(window.scale_factor() as f32));
        self.egui = Some(egui_winit::State::new(context, egui::ViewportId::ROOT, &*window, scale, None, None));
        self.open = Some((window, display));
        Ok(())
    }

    fn frame(&mut self) -> Result<()> {
        let (Some((window, display)), Some(egui)) = (&mut self.open, &mut self.egui) else { return Ok(()) };
        let size: [u32; 2] = window.inner_size().into();
        self.fittings.begin_frame(window);
        self.gamepads.poll(&mut self.devices, self.has_focus);
        self.game.poll();
        display.apply_saves(self.game);
        let mut sample_input = |vm: &Vm| InputFrame {
            system_scale: window.scale_factor() as f32,
            ..self.devices.sample(vm.host().world.input.map(), display.interface.room.unwrap_or(size))
        };
        let blend = match self.arguments.frames {
            Some(_) => {
                self.game.tick(sample_input(&self.game.vm));
                1.0
            }
            None => self.game.keep_pace(sample_input),
        };
        let mut input = egui.take_egui_input(window);
        input
            .events
            .extend(display.interface.wants_paste.then(|| egui.clipboard_text()).flatten().map(egui::Event::Paste));
        let shot = Shot { size, input: Some(input), blend, seconds: None };
        let is_drawn = window.is_minimized() != Some(true) && display.draw(self.game, shot)?.is_some();
        let (mode, mut host) = (self.game.editor_mode(), self.game.vm.host());
        if display.interface.is_editing && !display.interface.viewport.is_some_and(|it| it.options.takes_input) {
            self.devices.release_all();
        }
        // The tools and a modal screen both need the pointer.
        let is_played = display.interface.room.is_none() && !host.world.input.taken.axes;
        let wanted = if mode.is_shown { self.fittings.retitled(mode.title) } else { host.window.clone() };
        self.fittings.apply(window, &wanted, &host.config.name, self.has_focus && is_played);
        if self.fittings.is_cursor_captured || host.window.cursor == Cursor::Hidden && is_played {
            display.interface.wishes.cursor_icon = egui::CursorIcon::None;
        }
        host.typing.copied.take().into_iter().for_each(|text| egui.set_clipboard_text(text));
        let is_panel_typed_into = display.interface.wishes.ime.is_some();
        egui.handle_platform_output(window, std::mem::take(&mut display.interface.wishes));
        let caret = host.world.input.taken.typing.then_some(host.typing.caret);
        if is_panel_typed_into {
            self.keyboard.leave_to_panels();
        } else {
            self.keyboard.place_caret(window, caret);
        }
        drop(host);
        if !is_drawn && self.arguments.frames.is_none() {
            self.game.wait_for_tick();
        }
        Ok(())
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for WindowedGame<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let outcome = self.open(event_loop);
            self.stop_on_error(event_loop, outcome);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.hear(event_loop, event);
    }

    /// A captured pointer stays where it is, or stops at the window's edge, while the mouse goes on.
    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, true) = (event, self.fittings.is_cursor_captured) {
            self.devices.add_motion(DVec2::from(delta).as_vec2());
        }
    }

    /// Frames are drawn here and not on request, because a hidden window gets no requests and its game must go on.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let is_due = self.arguments.frames.is_some() || Instant::now() >= self.fittings.next_frame;
        if self.game.is_over() {
            event_loop.exit();
        } else if is_due && !event_loop.exiting() {
            let outcome = self.frame();
            self.stop_on_error(event_loop, outcome);
        }
        let is_paced = self.arguments.frames.is_none() && !self.game.is_over();
        event_loop.set_control_flow(if is_paced {
            ControlFlow::WaitUntil(self.fittings.next_frame)
        } else {
            ControlFlow::Poll
        });
    }
}
