//! From winit's keys and buttons to the names that `scripts/conf.lua` uses.

use moonseed_world::input::Button;
use winit::{event::MouseButton, keyboard::KeyCode};

/// winit names keys as the web does, and ours follow from those names by a few rules.
pub fn from_key(code: KeyCode) -> Option<Button> {
    let web_name = format!("{code:?}");
    let bare = ["Key", "Digit", "Arrow"].iter().find_map(|prefix| web_name.strip_prefix(prefix)).unwrap_or(&web_name);
    let sided = ["Left", "Right"].iter().find_map(|side| Some(format!("{side}{}", bare.strip_suffix(side)?)));
    let letters = sided.as_deref().unwrap_or(bare).to_ascii_lowercase();
    Button::names().find(|name| name.replace('_', "") == letters).and_then(Button::named)
}

pub fn from_mouse(button: MouseButton) -> Option<Button> {
    Button::named(&format!("mouse_{button:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_name_maps() {
        use KeyCode::*;
        let keys = [KeyW, Digit1, ArrowLeft, ShiftRight, BracketLeft, PageUp, Numpad0, NumpadEnter, F12, Space];
        let names = "w 1 left right_shift left_bracket page_up numpad_0 numpad_enter f12 space".split(' ');
        assert_eq!(
            keys.map(|key| from_key(key).unwrap()).to_vec(),
            names.filter_map(Button::named).collect::<Vec<_>>()
        );
        assert_eq!(from_mouse(MouseButton::Middle).unwrap(), Button::named("mouse_middle").unwrap());
        assert_eq!(from_key(AudioVolumeUp), None);
    }
}
