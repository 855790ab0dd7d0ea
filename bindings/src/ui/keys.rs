//! The keyboard, the mouse's buttons and the clipboard, whichever widget they are meant for.

use egui::{Event, Key, Modifiers, PointerButton, Ui};
use moonseed_base::{Reflect, Result, api, did_you_mean, fail};

/// What the user's hands are doing in this frame.
#[derive(Reflect)]
pub(crate) struct HeldInput {
    /// Control is down.
    ctrl: bool,
    /// Shift is down.
    shift: bool,
    /// Alt is down.
    alt: bool,
    /// The mouse's left button is down.
    left: bool,
    /// Its right one.
    right: bool,
    /// Its middle one.
    middle: bool,
    /// The keys that are down, named as for `shortcut`.
    keys: Vec<String>,
    /// The keys that have just been pressed, each with its modifiers, as in `ctrl+shift+alt+s`.
    pressed: Vec<String>,
    /// What has just been pasted.
    pasted: Option<String>,
    /// How far the wheel has just turned up, wherever the pointer is.
    #[field(unit = "points")]
    wheel: f32,
}

pub(super) fn parse_keys(keys: &str) -> Result<(Modifiers, Key)> {
    let lower = keys.to_lowercase().replace('_', "");
    let mut parts = lower.rsplit('+').map(str::trim);
    let name = parts.next().unwrap_or_default();
    let modifiers = parts.try_fold(Modifiers::NONE, |all, part| parse_modifier(part).map(|it| all | it))?;
    let Some(&key) = Key::ALL.iter().find(|key| key.name().eq_ignore_ascii_case(name)) else {
        let names: Vec<String> = Key::ALL.iter().map(|key| key.name().to_lowercase()).collect();
        fail!("argument 'keys': there is no key '{name}'{}", did_you_mean(name, names.iter().map(String::as_str)));
    };
    Ok((modifiers, key))
}

pub(super) fn parse_modifier(name: &str) -> Result<Modifiers> {
    match name {
        "ctrl" => Ok(Modifiers::CTRL | Modifiers::COMMAND),
        "shift" => Ok(Modifiers::SHIFT),
        "alt" => Ok(Modifiers::ALT),
        _ => fail!("argument 'keys': '{name}' is none of ctrl, shift and alt"),
    }
}

/// A window turns the keys that copy and cut into events of their own.
fn press_of(event: &Event) -> Option<(Modifiers, Key)> {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => Some((*modifiers, *key)),
        Event::Copy => Some((Modifiers::CTRL | Modifiers::COMMAND, Key::C)),
        Event::Cut => Some((Modifiers::CTRL | Modifiers::COMMAND, Key::X)),
        _ => None,
    }
}

fn spell((modifiers, key): (Modifiers, Key)) -> String {
    let held = [(modifiers.ctrl, "ctrl+"), (modifiers.shift, "shift+"), (modifiers.alt, "alt+")];
    held.into_iter().filter(|it| it.0).map(|it| it.1).collect::<String>() + &key.name().to_lowercase()
}

/// Keys and the clipboard.
#[api(class = "Ui")]
impl KeyWidgets {
    /// Whether keys like `f1`, `up` or `ctrl+shift+s` were just pressed. No later widget then gets them.
    fn shortcut(ui: &mut Ui, keys: String) -> Result<bool> {
        let (wanted, key) = parse_keys(&keys)?;
        let is_it = |event: &mut Event| press_of(event).is_some_and(|it| it.1 == key && it.0.matches_exact(wanted));
        Ok(ui.input_mut(|input| input.events.extract_if(.., is_it).count() > 0))
    }

    /// What is held, and what has just been pressed or pasted.
    fn held(ui: &mut Ui) -> HeldInput {
        let pasted = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
        ui.input(|input| HeldInput {
            ctrl: input.modifiers.ctrl,
            shift: input.modifiers.shift,
            alt: input.modifiers.alt,
            left: input.pointer.button_down(PointerButton::Primary),
            right: input.pointer.button_down(PointerButton::Secondary),
            middle: input.pointer.button_down(PointerButton::Middle),
            keys: input.keys_down.iter().map(|key| key.name().to_lowercase()).collect(),
            pressed: input.events.iter().filter_map(press_of).map(spell).collect(),
            pasted: input.events.iter().find_map(pasted),
            wheel: input.smooth_scroll_delta.y,
        })
    }

    /// Whether a text field has the keyboard.
    fn is_typing(ui: &mut Ui) -> bool {
        ui.ctx().text_edit_focused()
    }

    /// Puts a text on the clipboard.
    fn copy(ui: &mut Ui, text: String) {
        ui.ctx().copy_text(text);
    }

    /// Has the clipboard's text pasted in the next frame, as Ctrl+V would.
    fn paste(ui: &mut Ui) {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
    }
}

/// Whether a frame has asked for the clipboard.
pub fn wants_paste(output: &egui::FullOutput) -> bool {
    output.viewport_output.values().any(|it| it.commands.contains(&egui::ViewportCommand::RequestPaste))
}
