//! Gives each of the window's events to the panels, the editor or the game.

use super::{WindowedGame, keys};
use crate::display::Display;
use glam::{DVec2, Vec2};
use moonseed_bindings::Vm;
use winit::{
    event::{KeyEvent, MouseScrollDelta, WindowEvent},
    event_loop::ActiveEventLoop,
    keyboard::{KeyCode, PhysicalKey},
};

const PIXELS_PER_WHEEL_NOTCH: f64 = 50.0;

impl WindowedGame<'_> {
    pub(super) fn hear(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) {
        match event {
            _ if self.offer_to_panels(&event) => {}
            WindowEvent::CloseRequested if self.ask_editor_to_close() => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::DroppedFile(file) => {
                self.game.tools.iter().for_each(|tools| tools.host().editing.dropped_files.push(file.clone()));
            }
            WindowEvent::Focused(has_focus) => {
                self.has_focus = has_focus;
                (!has_focus).then(|| self.devices.release_all());
            }
            WindowEvent::KeyboardInput { event, .. } => self.key(&event),
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::Ime(event) => {
                let composed = self.keyboard.compose(event, &mut self.game.vm.host().typing);
                composed.into_iter().for_each(|keystroke| self.devices.add_keystroke(keystroke));
            }
            WindowEvent::MouseInput { button, state, .. } => {
                keys::from_mouse(button).inspect(|&button| self.devices.set_button(button, state.is_pressed()));
            }
            WindowEvent::CursorMoved { .. } if self.fittings.is_cursor_captured => self.pointer = None,
            WindowEvent::CursorMoved { position, .. } => {
                let position = DVec2::new(position.x, position.y).as_vec2();
                self.devices.add_motion(position - self.pointer.replace(position).unwrap_or(position));
                let shown = self.open.as_ref().and_then(|(_, it)| {
                    Some(it.interface.viewport?.rect.min * it.interface.context.pixels_per_point())
                });
                self.devices.set_pointer(position - shown.map_or(Vec2::ZERO, |corner| Vec2::new(corner.x, corner.y)));
            }
            WindowEvent::CursorLeft { .. } => self.pointer = None,
            WindowEvent::MouseWheel { delta, .. } => self.devices.add_wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => notches,
                MouseScrollDelta::PixelDelta(pixels) => (pixels.y / PIXELS_PER_WHEEL_NOTCH) as f32,
            }),
            _ => {}
        }
    }

    /// Passes an event to the panels, and returns whether the game is to go without it. It always gets releases.
    fn offer_to_panels(&mut self, event: &WindowEvent) -> bool {
        let (Some((window, Display { interface, .. })), Some(egui)) = (&self.open, &mut self.egui) else {
            return false;
        };
        let (context, played) = (egui.egui_ctx().clone(), interface.viewport.filter(|it| it.options.takes_input));
        let has_pointer = match interface.is_editing {
            true => !played.is_some_and(|it| it.is_hovered),
            false => context.is_pointer_over_egui() || context.egui_is_using_pointer(),
        };
        let (is_offered, is_taken) = match event {
            WindowEvent::KeyboardInput { event, .. } => {
                // Tab would give a button the keyboard, and the player's next jump would then click it.
                let is_tab = event.physical_key == KeyCode::Tab && event.state.is_pressed();
                let is_function_key =
                    matches!(event.physical_key, PhysicalKey::Code(KeyCode::F5 | KeyCode::F6 | KeyCode::F7));
                let has_keys = context.egui_wants_keyboard_input();
                let is_taken = has_keys && !is_function_key || interface.is_editing && played.is_none();
                (!is_tab || has_keys, is_taken && event.state.is_pressed())
            }
            WindowEvent::MouseInput { state, .. } => (true, has_pointer && state.is_pressed()),
            WindowEvent::MouseWheel { .. } => (true, has_pointer),
            _ => (true, false),
        };
        if is_offered {
            let _ = egui.on_window_event(window, event);
        }
        is_taken
    }

    fn key(&mut self, event: &KeyEvent) {
        let is_typing = event.state.is_pressed() && self.game.vm.host().world.input.taken.typing;
        let paste = || self.egui.as_mut()?.clipboard_text();
        if let Some(keystroke) = is_typing.then(|| self.keyboard.read(event, paste)).flatten() {
            return self.devices.add_keystroke(keystroke);
        }
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let Some(button) = keys::from_key(code) else { return };
        let is_free = !self.game.vm.host().world.input.map().binds(button);
        let command = match code {
            _ if !event.state.is_pressed() || event.repeat => None,
            KeyCode::F5 if self.game.vm.has_stale_tasks() => Some("restart_tasks"),
            KeyCode::F6 if is_free => Some("rewind_loop 5"),
            KeyCode::F7 if is_free => Some("rewind_stop"),
            _ => None,
        };
        match command {
            Some(command) => self.game.vm.run_console_line(command),
            None => self.devices.set_button(button, event.state.is_pressed()),
        }
    }

    /// Returns whether it will see to that. One that has not taken the last request is broken, and is not asked again.
    fn ask_editor_to_close(&mut self) -> bool {
        let Some(mut host) = self.game.tools.as_ref().map(Vm::host) else { return false };
        host.editing.mode.stays_open && !std::mem::replace(&mut host.editing.is_asked_to_close, true)
    }
}
