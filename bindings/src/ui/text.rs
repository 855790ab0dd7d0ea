use super::{Text, remember, to_colour};
use egui::{Button, Label, ProgressBar, RichText, Ui};
use moonseed_base::{Colour, Reflect, Result, api, fail};

/// How text looks.
#[derive(Reflect)]
pub(crate) struct TextOptions {
    /// Left out, it is the theme's.
    colour: Option<Colour>,
    /// Its height.
    #[field(min = 4.0, max = 128.0, unit = "points")]
    size: Option<f32>,
    /// Has all letters equally wide.
    monospace: bool,
    /// Makes it fainter.
    weak: bool,
    /// Makes it brighter.
    strong: bool,
    /// What becomes of a text that is too long. Left out, it wraps in a column and runs on in a row.
    overflow: Option<TextOverflow>,
}

/// What becomes of a text that is too long.
#[derive(Reflect, Clone, Copy)]
enum TextOverflow {
    /// It goes on in the next line.
    Wrap,
    /// It ends in an ellipsis, and shows whole under the pointer.
    Cut,
    /// It takes the room that it needs.
    Extend,
}

impl TextOptions {
    fn dress(&self, text: Text) -> RichText {
        let mut text = RichText::new(text.0);
        text = if self.monospace { text.monospace() } else { text };
        text = if self.weak { text.weak() } else { text };
        text = if self.strong { text.strong() } else { text };
        // Each size takes room among the glyphs.
        text = self.size.iter().fold(text, |text, size| text.size(size.round()));
        self.colour.iter().fold(text, |text, &colour| text.color(to_colour(colour, 1.0)))
    }
}

/// How a button looks.
#[derive(Reflect)]
pub(crate) struct ButtonOptions {
    /// Whether it can be clicked.
    #[field(default = true)]
    enabled: bool,
    /// Shows it as switched on.
    selected: bool,
    /// Shown at its right, as the keys of a menu's item are.
    shortcut: String,
    /// The least that it takes.
    #[field(min = 0.0, max = 10000.0, unit = "points")]
    width: f32,
    /// The name of an icon, as for `icon`, to show before its label.
    icon: Option<String>,
    /// Shows just the icon, with the label as its tooltip.
    hides_label: bool,
    /// Leaves out its frame until the pointer is over it.
    flat: bool,
    /// Of its letters. Left out, it is the theme's.
    colour: Option<Colour>,
}

fn icon_named(name: &str) -> Result<char> {
    match lucide_icons::Icon::try_from(name) {
        Ok(icon) => Ok(icon.unicode()),
        Err(_) => fail!("there is no icon '{name}'; they have the names of the Lucide set, like 'folder-open'"),
    }
}

/// What a panel is filled through. It stands for the innermost container that is being filled, and can be used only
/// while a panel is drawn. Sizes are in points, and a position is a vector whose `z` is 0. An options table before a
/// function may be left out. Widgets with one label or id in one container need a `scope` each.
#[api(class = "Ui")]
impl TextWidgets {
    /// Adds text.
    fn label(ui: &mut Ui, text: Text, options: Option<TextOptions>) {
        let options = options.unwrap_or_default();
        let label = Label::new(options.dress(text));
        remember(ui.add(match options.overflow {
            None => label,
            Some(TextOverflow::Wrap) => label.wrap(),
            Some(TextOverflow::Cut) => label.truncate(),
            Some(TextOverflow::Extend) => label.extend(),
        }));
    }

    /// Adds large text.
    fn heading(ui: &mut Ui, text: Text) {
        remember(ui.label(RichText::new(text.0).heading().strong()));
    }

    /// Adds text that can be clicked, and returns whether it was.
    fn link(ui: &mut Ui, text: Text, options: Option<TextOptions>) -> bool {
        remember(ui.link(options.unwrap_or_default().dress(text))).clicked()
    }

    /// Adds a button, which in a menu is an item, and returns whether it was clicked.
    fn button(ui: &mut Ui, label: Text, options: Option<ButtonOptions>) -> Result<bool> {
        let ButtonOptions { enabled, selected, shortcut, width, icon, hides_label, flat, colour } =
            options.unwrap_or_default();
        let shown = match icon.as_deref().map(icon_named).transpose()? {
            Some(icon) if hides_label => icon.to_string(),
            Some(icon) => format!("{icon}  {}", label.0),
            None => label.0.clone(),
        };
        let shown = colour.into_iter().fold(RichText::new(shown), |text, colour| text.color(to_colour(colour, 1.0)));
        let button = Button::new(shown).min_size(egui::vec2(width, 0.0));
        let button = if flat && !selected { button.frame_when_inactive(false) } else { button };
        let button = if selected { button.selected(true) } else { button };
        let has_keys_in_tip = hides_label && !shortcut.is_empty();
        let tip = if has_keys_in_tip { format!("{} ({shortcut})", label.0) } else { label.0.clone() };
        let button = if shortcut.is_empty() || hides_label { button } else { button.shortcut_text(shortcut) };
        let response = ui.add_enabled(enabled, button).accessible_name(label.0);
        Ok(remember(if hides_label { response.on_hover_text(&tip).on_disabled_hover_text(tip) } else { response })
            .clicked())
    }

    /// The letter that shows an icon in any text. Icons have the names of the Lucide set, like `folder-open`.
    fn icon(_ui: &mut Ui, name: String) -> Result<String> {
        icon_named(&name).map(String::from)
    }

    /// Adds an item that is lit while it is selected, and returns whether it was clicked.
    fn selectable(ui: &mut Ui, label: Text, is_selected: bool, options: Option<TextOptions>) -> bool {
        remember(ui.selectable_label(is_selected, options.unwrap_or_default().dress(label))).clicked()
    }

    /// Adds a bar that is filled to a fraction from 0 to 1.
    fn progress(ui: &mut Ui, fraction: f32, text: Option<Text>) {
        let bar = ProgressBar::new(fraction.clamp(0.0, 1.0)).corner_radius(2).desired_height(16.0);
        remember(ui.add(text.into_iter().fold(bar, |bar, text| bar.text(text.0))));
    }
}
