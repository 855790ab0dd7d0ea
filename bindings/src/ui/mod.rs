//! egui for scripts: the class `Ui`, one file a family of widgets.
//!
//! A script has one `Ui` object, which always stands for the innermost container that is being filled. So it cannot
//! outlive one, and a nested function may use its outer function's.

pub(crate) mod collections;
pub(crate) mod containers;
pub(crate) mod dock;
pub(crate) mod driver;
pub(crate) mod interaction;
pub(crate) mod keys;
pub(crate) mod layout;
pub(crate) mod painting;
pub(crate) mod plot;
mod style;
pub(crate) mod text;
pub(crate) mod values;
pub(crate) mod viewing;

pub use driver::note_widgets;
pub use keys::wants_paste;
pub use painting::note_game_size;
pub use style::new_context;
pub use viewing::{Viewport, keep_picture, take_viewport};

use crate::raw::{Callback, Signature};
use egui::{Color32, Response, Ui};
use glam::Vec3;
use moonseed_base::{Colour, Reflect, Result, Type, Value, fail};
use std::cell::{Cell, RefCell};

/// Ends a loop that adds widgets for ever before it has filled the memory.
const MAX_CALLS: u32 = 50_000;
/// Luau would run out of C stack soon after, with no useful message.
const MAX_DEPTH: u32 = 40;
const MAX_TEXT_BYTES: usize = 64 << 10;
/// Of any position or size, in points.
const MAX_EXTENT: f32 = 1e6;

scoped_tls_hkt::scoped_thread_local!(static mut CURRENT: Ui);

thread_local! {
    static LAST: RefCell<Option<Response>> = const { RefCell::new(None) };
    static CALLS: Cell<u32> = const { Cell::new(0) };
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// Counts the widgets that take the pointer.
    static INTERACTIVE: Cell<u64> = const { Cell::new(0) };
}

/// Lets the scripts that `run` calls add to `ui`.
pub fn lend<R>(ui: &mut Ui, run: impl FnOnce() -> R) -> R {
    CALLS.set(0);
    let result = CURRENT.set(ui, run);
    LAST.take();
    result
}

pub(crate) fn with_current(draw: impl FnOnce(&mut Ui) -> Result<()>) -> Result<()> {
    if !CURRENT.is_set() {
        fail!("a Ui can be used only while its panel is being drawn");
    } else if CALLS.replace(CALLS.get() + 1) >= MAX_CALLS {
        CALLS.set(0);
        fail!("a frame takes at most {MAX_CALLS} calls of the Ui; ui:list shows any number of rows");
    } else if DEPTH.get() > MAX_DEPTH {
        fail!("containers lie at most {MAX_DEPTH} deep in one another");
    }
    CURRENT.with(draw)
}

fn inside(ui: &mut Ui, fill: impl FnOnce()) {
    let depth = DEPTH.replace(DEPTH.get() + 1);
    CURRENT.set(ui, fill);
    DEPTH.set(depth);
}

impl<S: Signature> Callback<'_, S> {
    fn fill(&self, ui: &mut Ui, values: &[Value]) {
        inside(ui, || self.call(values));
    }

    /// An error in it shows in `ui`, and goes no further.
    fn fill_alone(&self, ui: &mut Ui, title: &str) {
        inside(ui, || self.call_alone(&[Value::String(title.into())]));
    }
}

macro_rules! signatures {
    ($($name:ident = $spelling:literal),*) => {$(
        pub(crate) struct $name;

        impl Signature for $name {
            const SPELLING: &'static str = $spelling;
        }
    )*};
}

signatures!(
    Contents = "fun(ui: Ui)",
    Numbered = "fun(ui: Ui, index: integer)",
    OfCell = "fun(ui: Ui, row: integer, column: integer)",
    OfTab = "fun(ui: Ui, tab: string)",
    OfSize = "fun(ui: Ui, size: vector)"
);

/// Makes a widget the one that `ui:response` and the like are about.
fn remember(response: Response) -> Response {
    INTERACTIVE.set(INTERACTIVE.get() + u64::from(response.sense.interactive()));
    LAST.set(Some(response.clone()));
    response
}

fn last() -> Result<Response> {
    let Some(response) = LAST.with_borrow(Clone::clone) else {
        fail!("it is about the last widget, and there is none")
    };
    Ok(response)
}

/// What a widget shows. A number will do, and a huge text is cut.
#[derive(Clone, Default)]
pub(crate) struct Text(String);

impl Reflect for Text {
    const TYPE: Type = Type::Component("string|number");

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::String(text) => Ok(Self(text[..text.floor_char_boundary(MAX_TEXT_BYTES)].into())),
            Value::Number(_) => Ok(Self(value.to_string())),
            other => Err(other.mismatch("string")),
        }
    }
}

fn to_colour(colour: Colour, opacity: f32) -> Color32 {
    let [red, green, blue] = colour.0.to_array().map(|part| (part * 255.0).round() as u8);
    Color32::from_rgb(red, green, blue).gamma_multiply(opacity)
}

fn to_points(vector: Vec3) -> egui::Vec2 {
    let vector = vector.clamp(Vec3::splat(-MAX_EXTENT), Vec3::splat(MAX_EXTENT));
    egui::vec2(vector.x, vector.y)
}

fn from_points(points: egui::Vec2) -> Vec3 {
    Vec3::new(points.x, points.y, 0.0).clamp(Vec3::splat(-MAX_EXTENT), Vec3::splat(MAX_EXTENT))
}
