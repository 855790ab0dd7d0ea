//! How the interface looks.

use egui::{Color32, Context, CornerRadius, FontData, FontId, Stroke, TextStyle, Theme, vec2};

const ACCENT: Color32 = Color32::from_rgb(48, 82, 134);

pub fn new_context() -> Context {
    let context = Context::default();
    context.set_theme(Theme::Dark);
    // Icons share their codes with those of egui's last font, so they go before that, and after its letters.
    let (mut fonts, name) = (egui::FontDefinitions::default(), "icons".to_owned());
    let tweak = egui::FontTweak { y_offset_factor: 0.03, ..Default::default() };
    fonts.font_data.insert(name.clone(), FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(tweak).into());
    fonts.families.values_mut().for_each(|family| family.insert(1, name.clone()));
    context.set_fonts(fonts);
    // The game may want those keys, and the var engine.ui_scale does their job.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.5));
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(16.0));
        style.interaction.selectable_labels = false;
        (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(8.0, 4.0), vec2(7.0, 2.0));
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (Color32::from_rgb(28, 30, 37), Color32::from_rgb(33, 36, 44));
        (visuals.extreme_bg_color, visuals.faint_bg_color) =
            (Color32::from_rgb(18, 19, 24), Color32::from_additive_luminance(6));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (ACCENT, Color32::from_rgb(232, 240, 255));
        (visuals.error_fg_color, visuals.hyperlink_color) =
            (Color32::from_rgb(255, 122, 115), Color32::from_rgb(122, 178, 255));
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_rgb(205, 208, 216);
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, Color32::from_rgb(54, 58, 70));
        widgets.inactive.fg_stroke.color = Color32::from_rgb(214, 217, 224);
        for (state, grey) in [(&mut widgets.inactive, 52), (&mut widgets.hovered, 68), (&mut widgets.active, 80)] {
            let fill = Color32::from_rgb(grey, grey + 4, grey + 16);
            (state.bg_fill, state.weak_bg_fill, state.corner_radius) = (fill, fill, CornerRadius::same(3));
        }
    });
    context
}
