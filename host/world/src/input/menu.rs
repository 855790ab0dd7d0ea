//! What the game's UI hears of the player. It has buttons of its own, so that it works before a game names any.

use super::Button;
use moonseed_base::Reflect;
use serde::{Deserialize, Serialize};

fn buttons(names: &str) -> Vec<Button> {
    names.split(' ').filter_map(Button::named).collect()
}

/// The keys and buttons that work `engine.gui`.
#[derive(Reflect, Clone, Debug)]
pub struct MenuMap {
    /// Moves the focus.
    #[field(default = buttons("up w pad_up pad_left_stick_up"))]
    pub up: Vec<Button>,
    /// Moves the focus.
    #[field(default = buttons("down s pad_down pad_left_stick_down"))]
    pub down: Vec<Button>,
    /// Moves the focus, or lowers a value.
    #[field(default = buttons("left a pad_left pad_left_stick_left"))]
    pub left: Vec<Button>,
    /// Moves the focus, or raises a value.
    #[field(default = buttons("right d pad_right pad_left_stick_right"))]
    pub right: Vec<Button>,
    /// Presses what has the focus.
    #[field(default = buttons("enter numpad_enter space pad_south"))]
    pub accept: Vec<Button>,
    /// Leaves a text field or a menu.
    #[field(default = buttons("escape pad_east"))]
    pub back: Vec<Button>,
    /// Moves the focus on in the order of the widgets; with Shift, back.
    #[field(default = buttons("tab"))]
    pub next: Vec<Button>,
}

impl MenuMap {
    pub const CLICK: u32 = 1 << 7;
    pub const SHIFT: u32 = 1 << 8;

    /// Each command's bit with its buttons: the fields in their order, and then the two that are fixed. Recordings hold
    /// these bits.
    pub(super) fn commands(&self) -> impl Iterator<Item = (u32, &[Button])> {
        let own = [&self.up, &self.down, &self.left, &self.right, &self.accept, &self.back, &self.next];
        let fixed: [(u32, &[Button]); 2] = [(Self::CLICK, &[Button::MOUSE_LEFT]), (Self::SHIFT, &Button::SHIFTS)];
        own.into_iter().zip(0..).map(|(buttons, place)| (1 << place, &buttons[..])).chain(fixed)
    }
}

/// What a key does to a text that is being typed.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EditingKey {
    /// Deletes before the caret.
    Backspace,
    /// Deletes after it.
    Delete,
    /// Moves it.
    Left,
    /// Moves it.
    Right,
    /// Moves it to the start.
    Home,
    /// Moves it to the end.
    End,
    /// Selects the whole text.
    SelectAll,
    /// Puts the selection on the clipboard.
    Copy,
    /// Does that, and deletes it.
    Cut,
}

/// One step of typing: a text, or a key.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keystroke {
    /// What is typed or pasted.
    pub text: Option<String>,
    /// The key.
    pub key: Option<EditingKey>,
    /// Whether a move selects, as with Shift.
    pub selects: bool,
    /// Whether it goes by words, as with Control.
    pub by_word: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MenuInput {
    /// The bits of commands.
    pub held: u32,
    /// Those that began since the last tick.
    pub pressed: u32,
    pub wheel: f32,
    /// Only while a text field has the keyboard.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub typed: Vec<Keystroke>,
}
