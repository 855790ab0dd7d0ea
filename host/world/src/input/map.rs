//! Says which keys and buttons mean which actions and axes.

use super::MenuMap;
use moonseed_base::{Reflect, Result, Type, Value, did_you_mean, fail};
use std::collections::BTreeMap;

/// Keys are named by where they lie on a US keyboard, so that `w`, `a`, `s` and `d` keep their shape on any layout.
const BUTTON_NAMES: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 \
    f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 up down left right space enter escape tab backspace \
    left_shift right_shift left_control right_control left_alt right_alt caps_lock \
    insert delete home end page_up page_down pause \
    minus equal left_bracket right_bracket backslash semicolon quote backquote comma period slash \
    numpad_0 numpad_1 numpad_2 numpad_3 numpad_4 numpad_5 numpad_6 numpad_7 numpad_8 numpad_9 \
    numpad_add numpad_subtract numpad_multiply numpad_divide numpad_decimal numpad_enter \
    mouse_left mouse_right mouse_middle mouse_back mouse_forward \
    pad_south pad_east pad_west pad_north pad_up pad_down pad_left pad_right pad_select pad_start pad_guide \
    pad_left_bumper pad_right_bumper pad_left_trigger pad_right_trigger pad_left_stick pad_right_stick \
    pad_left_stick_up pad_left_stick_down pad_left_stick_left pad_left_stick_right \
    pad_right_stick_up pad_right_stick_down pad_right_stick_left pad_right_stick_right";

/// A key, or a button of the mouse or of a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Button(&'static str);

impl Button {
    pub(super) const MOUSE_LEFT: Self = Self("mouse_left");
    pub(super) const SHIFTS: [Self; 2] = [Self("left_shift"), Self("right_shift")];

    pub fn names() -> impl Iterator<Item = &'static str> {
        BUTTON_NAMES.split_whitespace()
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::names().find(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn is_of_gamepad(self) -> bool {
        self.0.starts_with("pad_")
    }
}

impl Reflect for Button {
    const TYPE: Type = Type::String;

    fn to_value(&self) -> Value {
        Value::String(self.0.to_owned())
    }

    fn from_value(value: &Value) -> Result<Self> {
        let name = String::from_value(value)?;
        match Self::named(&name) {
            Some(button) => Ok(button),
            None => fail!("there is no key or button '{name}'{}", did_you_mean(&name, Self::names())),
        }
    }
}

/// A movement of the mouse that can drive an axis.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum MouseAxis {
    /// Pixels to the right since the last tick.
    X,
    /// Pixels down since the last tick.
    Y,
    /// Notches of the wheel away from the player since the last tick.
    Wheel,
}

/// A part of a gamepad that can drive an axis.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Stick {
    /// The left stick, from -1 at the left to 1.
    LeftX,
    /// The left stick, from -1 towards the player to 1.
    LeftY,
    /// The right stick, from -1 at the left to 1.
    RightX,
    /// The right stick, from -1 towards the player to 1.
    RightY,
    /// From 0 to 1.
    LeftTrigger,
    /// From 0 to 1.
    RightTrigger,
}

/// What drives one axis. Its keys give -1, 0 or 1, its stick counts while they give 0, and the mouse adds to either.
#[derive(Reflect, Clone, Debug)]
pub struct AxisBinding {
    /// The keys and buttons that give -1.
    pub negative: Vec<Button>,
    /// The keys and buttons that give 1.
    pub positive: Vec<Button>,
    /// A movement of the mouse.
    pub mouse: Option<MouseAxis>,
    /// Multiplies the mouse's movement.
    #[field(default = 1.0)]
    pub mouse_scale: f32,
    /// A stick or a trigger of a gamepad.
    pub stick: Option<Stick>,
    /// Multiplies the stick. Below 0 it inverts.
    #[field(default = 1.0)]
    pub stick_scale: f32,
}

/// Names the game's actions and axes, and binds keys and buttons to them.
#[derive(Reflect, Clone, Debug)]
pub struct InputMap {
    /// For each action, the keys and buttons that hold it down.
    pub actions: BTreeMap<String, Vec<Button>>,
    /// For each axis, what drives it.
    pub axes: BTreeMap<String, AxisBinding>,
    /// The share of its way that a stick or a trigger goes before it drives an axis. The rest is spread from 0 to 1.
    #[field(default = 0.15, min = 0.0, max = 0.9)]
    pub dead_zone: f32,
    /// What works the game's UI.
    pub menu: MenuMap,
}

impl InputMap {
    pub fn binds(&self, button: Button) -> bool {
        let of_axes = self.axes.values().flat_map(|axis| [&axis.negative, &axis.positive]);
        self.actions.values().chain(of_axes).any(|buttons| buttons.contains(&button))
    }
}
