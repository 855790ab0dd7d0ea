use super::{Text, remember};
use egui::{
    ComboBox, DragValue, EventFilter, FocusDirection, Key, Response, Slider, SliderClamping, TextEdit, Ui, text,
};
use glam::Vec3;
use moonseed_base::{Colour, Reflect, Result, api, fail};

const MAX_EDITED_BYTES: usize = 1 << 20;

/// How a value is shown.
#[derive(Reflect)]
pub(crate) struct FieldOptions {
    /// Of a list that drops down, or of a swatch.
    #[field(min = 10.0, max = 10000.0, unit = "points")]
    width: Option<f32>,
    /// Leaves the label out of the picture. Specs still find the widget by it.
    hides_label: bool,
}

/// How a number is edited.
#[derive(Reflect)]
pub(crate) struct NumberOptions {
    /// The least that the user can give it. For a slider it is by default 0.
    #[field(min = -1e15, max = 1e15)]
    min: Option<f64>,
    /// The most that the user can give it. For a slider it is by default 1.
    #[field(min = -1e15, max = 1e15)]
    max: Option<f64>,
    /// What it changes by; 1 keeps it whole.
    #[field(above = 0.0)]
    step: Option<f32>,
    /// Gives small numbers more of a slider.
    logarithmic: bool,
    /// Shown after the number.
    unit: String,
    /// A slider's length, or the width of each other number.
    #[field(min = 10.0, max = 10000.0, unit = "points")]
    width: Option<f32>,
    /// Leaves the label out of the picture.
    hides_label: bool,
}

/// How a text is edited.
#[derive(Reflect)]
pub(crate) struct InputOptions {
    /// Shown while it is empty.
    placeholder: String,
    /// Has Enter start a new line.
    multiline: bool,
    /// Has all letters equally wide.
    monospace: bool,
    /// Left out, it takes what there is.
    #[field(min = 10.0, max = 10000.0, unit = "points")]
    width: Option<f32>,
    /// Gives it the keyboard, with the cursor at its end.
    focus: bool,
    /// With `focus`, has all of it selected.
    selects_all: bool,
    /// Keeps the keyboard through Enter and Tab, as a prompt does.
    keeps_focus: bool,
    /// Leaves the label out of the picture.
    hides_label: bool,
}

/// Puts a label before a widget, and names the widget by it.
fn labelled(ui: &mut Ui, label: &str, hides_label: bool, add: impl FnOnce(&mut Ui) -> Response) -> Response {
    let row = ui.push_id(label, |ui| {
        ui.horizontal(|ui| {
            if !hides_label {
                ui.label(label);
            }
            add(ui)
        })
    });
    remember(row.inner.inner.accessible_name(label))
}

/// The number that the script wrote, where an `f32` has come near it.
fn widen(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// egui would take `NaN` for the largest number.
fn parse_finite(text: &str) -> Option<f64> {
    text.replace(char::is_whitespace, "").replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

fn spell_short(number: f64, decimals: usize) -> String {
    let text = format!("{:.decimals$}", if number.abs() < 0.5 / 10_f64.powi(decimals as i32) { 0.0 } else { number });
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

impl NumberOptions {
    fn range(&self, least: f64, most: f64) -> Result<std::ops::RangeInclusive<f64>> {
        let (min, max) = (self.min.unwrap_or(least), self.max.unwrap_or(most));
        if min > max {
            fail!("argument 'options': min is {min}, which is above the max of {max}");
        }
        Ok(min..=max)
    }

    fn suffix(&self) -> String {
        if self.unit.is_empty() { String::new() } else { format!(" {}", self.unit) }
    }

    /// Returns the response, and leaves a value that the user has not changed exactly as it is.
    fn drag(&self, ui: &mut Ui, value: &mut f64, range: std::ops::RangeInclusive<f64>, width: Option<f32>) -> Response {
        let (mut edited, step) = (*value, self.step.map(widen));
        let speed = step.map_or((value.abs() * 0.005).max(0.01), |step| step / 4.0);
        let field = DragValue::new(&mut edited).range(range.clone()).clamp_existing_to_range(false);
        let field = field.speed(speed).suffix(self.suffix()).update_while_editing(false).custom_parser(parse_finite);
        let field = if step.is_some_and(|it| it.fract() == 0.0) { field.max_decimals(0) } else { field };
        let response = match width {
            Some(width) => {
                // With no more digits than it has room for, unless it is being typed into.
                let (digits, id) = (if width < 64.0 { 2 } else { 4 }, ui.next_auto_id());
                let is_typed = ui.memory(|memory| memory.has_focus(id));
                let spell = move |number: f64, _| {
                    if is_typed { widen(number as f32).to_string() } else { spell_short(number, digits) }
                };
                ui.spacing_mut().button_padding.x = 2.0;
                ui.spacing_mut().interact_size.x = width;
                ui.add_sized([width, ui.spacing().interact_size.y], field.custom_formatter(spell))
            }
            None => ui.add(field),
        };
        if response.changed() && edited.is_finite() {
            *value = step.map_or(edited, |step| (edited / step).round() * step).clamp(*range.start(), *range.end());
        }
        response
    }
}

/// Each of these shows a value, and returns it as it is now and whether the user has changed it.
#[api(class = "Ui")]
impl ValueWidgets {
    /// Adds a box to tick. Like all that edit a value, it returns the value and whether the user has changed it.
    fn checkbox(ui: &mut Ui, label: Text, value: bool, options: Option<FieldOptions>) -> (bool, bool) {
        let (mut edited, shown) = (value, if options.is_some_and(|it| it.hides_label) { "" } else { &label.0 });
        remember(ui.checkbox(&mut edited, shown).accessible_name(&label.0));
        (edited, edited != value)
    }

    /// Adds a list that drops down, to choose one of some texts.
    fn choice(
        ui: &mut Ui,
        label: Text,
        value: String,
        choices: Vec<String>,
        options: Option<FieldOptions>,
    ) -> (String, bool) {
        let mut edited = value.clone();
        let FieldOptions { width, hides_label } = options.unwrap_or_default();
        labelled(ui, &label.0, hides_label, |ui| {
            width.inspect(|&width| ui.spacing_mut().combo_width = width);
            let list = ComboBox::from_id_salt("choice").selected_text(&value).show_ui(ui, |ui| {
                choices.iter().for_each(|choice| drop(ui.selectable_value(&mut edited, choice.clone(), choice)));
            });
            list.response
        });
        let is_changed = edited != value;
        (edited, is_changed)
    }

    /// Adds a number to drag or to type.
    fn number(ui: &mut Ui, label: Text, value: f64, options: Option<NumberOptions>) -> Result<(f64, bool)> {
        let (options, mut edited) = (options.unwrap_or_default(), value);
        let range = options.range(f64::MIN, f64::MAX)?;
        labelled(ui, &label.0, options.hides_label, |ui| options.drag(ui, &mut edited, range, options.width));
        Ok((edited, edited != value))
    }

    /// Adds a slider, with its number beside it.
    fn slider(ui: &mut Ui, label: Text, value: f64, options: Option<NumberOptions>) -> Result<(f64, bool)> {
        let (options, mut edited) = (options.unwrap_or_default(), value);
        let range = options.range(0.0, 1.0)?;
        labelled(ui, &label.0, options.hides_label, |ui| {
            ui.spacing_mut().slider_width = options.width.unwrap_or(140.0);
            let mut slid = value;
            let slider = Slider::new(&mut slid, range.clone()).clamping(SliderClamping::Edits).show_value(false);
            let response = ui.add(slider.logarithmic(options.logarithmic).step_by(options.step.map_or(0.0, widen)));
            edited = if response.changed() && slid.is_finite() { slid } else { value };
            options.drag(ui, &mut edited, range, None).accessible_name(&label.0);
            response
        });
        Ok((edited, edited != value))
    }

    /// Adds the three numbers of a vector. Specs find them as `LABEL x`, `LABEL y` and `LABEL z`.
    fn vector(ui: &mut Ui, label: Text, value: Vec3, options: Option<NumberOptions>) -> Result<(Vec3, bool)> {
        let (options, mut parts) = (options.unwrap_or_default(), value.to_array().map(widen));
        let range = options.range(-1e9, 1e9)?;
        labelled(ui, &label.0, options.hides_label, |ui| {
            for (part, axis) in parts.iter_mut().zip(["x", "y", "z"]) {
                remember(
                    options.drag(ui, part, range.clone(), options.width).accessible_name(format!("{} {axis}", label.0)),
                );
            }
            ui.response()
        });
        let edited = Vec3::from_array(parts.map(|part| part.clamp(-1e9, 1e9) as f32));
        Ok((edited, edited != value))
    }

    /// Adds a swatch that opens a colour picker.
    fn colour(ui: &mut Ui, label: Text, value: Colour, options: Option<FieldOptions>) -> (Colour, bool) {
        let shown = value.0.to_array().map(|part| (part * 255.0).round() as u8);
        let mut edited = shown;
        let FieldOptions { width, hides_label } = options.unwrap_or_default();
        labelled(ui, &label.0, hides_label, |ui| {
            width.inspect(|&width| ui.spacing_mut().interact_size.x = width);
            ui.color_edit_button_srgb(&mut edited)
        });
        match edited == shown {
            true => (value, false),
            false => (Colour(Vec3::from_array(edited.map(f32::from)) / 255.0), true),
        }
    }

    /// Adds a text to edit. The third result is whether the user has just ended a single line with Enter.
    fn input(ui: &mut Ui, label: Text, value: String, options: Option<InputOptions>) -> Result<(String, bool, bool)> {
        if value.len() > MAX_EDITED_BYTES {
            fail!("argument 'value': a text to edit has at most {MAX_EDITED_BYTES} bytes");
        }
        let (options, mut edited) = (options.unwrap_or_default(), value.clone());
        let response = labelled(ui, &label.0, options.hides_label, |ui| {
            let (id, end) = (ui.scope_id().with("input"), text::CCursor::new(value.chars().count()));
            if options.focus {
                let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
                let start = if options.selects_all { text::CCursor::new(0) } else { end };
                state.cursor.set_char_range(Some(text::CCursorRange::two(start, end)));
                state.store(ui.ctx(), id);
                ui.memory_mut(|memory| (!memory.has_focus(id)).then(|| memory.request_focus(id)));
            }
            let edit = if options.multiline { TextEdit::multiline } else { TextEdit::singleline };
            let mut edit =
                edit(&mut edited).id(id).hint_text(options.placeholder.clone()).char_limit(MAX_EDITED_BYTES / 4);
            edit = if options.monospace { edit.font(egui::TextStyle::Monospace) } else { edit };
            if options.keeps_focus {
                let keys = EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: false };
                edit = if options.multiline { edit } else { edit.return_key(None) }.event_filter(keys);
                // egui heeds the filter only from the second frame of having the keyboard.
                ui.memory_mut(|memory| memory.has_focus(id).then(|| memory.move_focus(FocusDirection::None)));
            }
            ui.add(edit.desired_width(options.width.unwrap_or(f32::INFINITY)))
        });
        let has_keys = !options.multiline && (response.lost_focus() || response.has_focus());
        let is_changed = edited != value;
        Ok((edited, is_changed, has_keys && ui.input(|input| input.key_pressed(Key::Enter))))
    }
}
