//! Turns keys into typing, while one of the game's text fields has the keyboard.

use moonseed_bindings::Typing;
use moonseed_world::input::{EditingKey, Keystroke};
use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event::{Ime, KeyEvent},
    keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey},
    window::Window,
};

/// A field takes less, and a recording need not hold a book.
const MAX_PASTED_LETTERS: usize = 1 << 14;

#[derive(Default)]
pub struct Keyboard {
    pub modifiers: ModifiersState,
    /// Where the input method has been told that the caret is, while it is on.
    caret: Option<[f32; 3]>,
}

fn text(text: &str) -> Keystroke {
    Keystroke { text: Some(text.chars().take(MAX_PASTED_LETTERS).collect()), ..Keystroke::default() }
}

impl Keyboard {
    /// `None` for a key that has nothing to do with typing, and so is the game's.
    pub fn read(&self, event: &KeyEvent, paste: impl FnOnce() -> Option<String>) -> Option<Keystroke> {
        // Control with Alt is how Windows spells AltGr, which types letters.
        let (selects, by_word) =
            (self.modifiers.shift_key(), self.modifiers.control_key() && !self.modifiers.alt_key());
        let key = match &event.logical_key {
            Key::Named(NamedKey::Backspace) => EditingKey::Backspace,
            Key::Named(NamedKey::Delete) => EditingKey::Delete,
            Key::Named(NamedKey::ArrowLeft) => EditingKey::Left,
            Key::Named(NamedKey::ArrowRight) => EditingKey::Right,
            Key::Named(NamedKey::Home) => EditingKey::Home,
            Key::Named(NamedKey::End) => EditingKey::End,
            Key::Dead(_) => return Some(text("")),
            Key::Character(letter) if by_word => {
                // On a keyboard with no Latin letters, shortcuts go by where those would be.
                let places = [(KeyCode::KeyA, "a"), (KeyCode::KeyC, "c"), (KeyCode::KeyV, "v"), (KeyCode::KeyX, "x")];
                let by_place =
                    places.iter().find(|it| !letter.is_ascii() && event.physical_key == PhysicalKey::Code(it.0));
                match by_place.map_or(letter.to_lowercase().as_str(), |it| it.1) {
                    "a" => EditingKey::SelectAll,
                    "c" => EditingKey::Copy,
                    "x" => EditingKey::Cut,
                    "v" => return Some(text(&paste().unwrap_or_default())),
                    _ => return Some(text("")),
                }
            }
            _ => return event.text.as_deref().filter(|typed| !typed.contains(char::is_control)).map(text),
        };
        Some(Keystroke { text: None, key: Some(key), selects, by_word })
    }

    pub fn compose(&self, event: Ime, typing: &mut Typing) -> Option<Keystroke> {
        typing.composing.clear();
        self.caret?;
        match event {
            Ime::Preedit(composing, _) => typing.composing = composing,
            Ime::Commit(composed) => return Some(text(&composed)),
            Ime::Enabled | Ime::Disabled => {}
        }
        None
    }

    /// A panel's field has the input method, and turns it off when it is done.
    pub fn leave_to_panels(&mut self) {
        self.caret = None;
    }

    /// An input method is on only while it is wanted, or it would swallow the keys that the game is played with.
    pub fn place_caret(&mut self, window: &Window, caret: Option<[f32; 3]>) {
        let before = std::mem::replace(&mut self.caret, caret);
        (before.is_some() != caret.is_some()).then(|| window.set_ime_allowed(caret.is_some()));
        if let Some([x, y, height]) = caret.filter(|_| before != caret) {
            window.set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(1.0, height));
        }
    }
}
