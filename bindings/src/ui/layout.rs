use super::{Contents, Numbered, Text, from_points, remember, to_colour};
use crate::raw::Callback;
use egui::{Align, Frame, Grid, Layout, Role, ScrollArea, Sense, TextStyle, Ui, UiBuilder, WidgetInfo};
use glam::Vec3;
use moonseed_base::{Colour, Reflect, Result, api, fail};

const MAX_COLUMNS: u32 = 64;

/// How a row is laid out.
#[derive(Reflect)]
pub(crate) struct RowOptions {
    /// Goes on in the next line when it is full.
    wraps: bool,
    /// Fills it from the right end.
    from_right: bool,
    /// Between its widgets.
    #[field(min = 0.0, max = 1000.0, unit = "points")]
    gap: Option<f32>,
}

/// What holds for the widgets in a scope.
#[derive(Reflect)]
pub(crate) struct ScopeOptions {
    /// Tells them from others with the same labels.
    id: Option<Text>,
    /// Whether they can be used.
    #[field(default = true)]
    enabled: bool,
    /// How well they show.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    opacity: f32,
    /// Left out, they take what they need of what there is.
    #[field(min = 1.0, max = 10000.0, unit = "points")]
    width: Option<f32>,
    /// Before them.
    #[field(min = 0.0, max = 10000.0, unit = "points")]
    indent: f32,
}

/// How a group looks.
#[derive(Reflect)]
pub(crate) struct GroupOptions {
    /// Its heading.
    title: Option<Text>,
    /// Left out, it has an outline instead.
    fill: Option<Colour>,
    /// Of the fill.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    opacity: f32,
    /// Leaves it out when nothing is put in it.
    hides_empty: bool,
}

/// How an area scrolls.
#[derive(Reflect)]
pub(crate) struct ScrollOptions {
    /// The most that it takes. Left out, it takes all that there is.
    #[field(min = 1.0, max = 10000.0, unit = "points")]
    height: Option<f32>,
    /// Scrolls sideways too.
    sideways: bool,
}

/// These arrange widgets.
#[api(class = "Ui")]
impl LayoutWidgets {
    /// Puts widgets side by side.
    fn row(ui: &mut Ui, options: Option<RowOptions>, contents: &Callback<Contents>) {
        let RowOptions { wraps, from_right, gap } = options.unwrap_or_default();
        let layout = if from_right { Layout::right_to_left } else { Layout::left_to_right };
        let size = egui::vec2(ui.available_size_before_wrap().x, ui.spacing().interact_size.y);
        let row = ui.allocate_ui_with_layout(size, layout(Align::Center).with_main_wrap(wraps), |ui| {
            gap.inspect(|&gap| ui.spacing_mut().item_spacing.x = gap);
            contents.fill(ui, &[]);
        });
        remember(row.response);
    }

    /// Puts widgets one below another, with something that holds for them all.
    fn scope(ui: &mut Ui, options: Option<ScopeOptions>, contents: &Callback<Contents>) {
        let ScopeOptions { id, enabled, opacity, width, indent } = options.unwrap_or_default();
        let mut room = ui.available_rect_before_wrap();
        room.min.x += indent;
        room.set_width(width.unwrap_or(room.width()).max(0.0));
        let builder = UiBuilder::new().layout(Layout::top_down(Align::Min)).max_rect(room);
        let scope = ui.scope_builder(id.into_iter().fold(builder, |builder, id| builder.id_salt(id.0)), |ui| {
            width.inspect(|&width| ui.set_width(width));
            ui.multiply_opacity(opacity);
            if !enabled {
                ui.disable();
            }
            contents.fill(ui, &[]);
        });
        remember(scope.response);
    }

    /// Splits the width into equal columns, and has each filled.
    fn columns(ui: &mut Ui, count: u32, contents: &Callback<Numbered>) -> Result<()> {
        if !(1..=MAX_COLUMNS).contains(&count) {
            fail!("argument 'count': must be from 1 to {MAX_COLUMNS}, got {count}");
        }
        ui.columns(count as usize, |columns| {
            for (column, index) in columns.iter_mut().zip(1_u32..) {
                column.with_layout(Layout::top_down(Align::Min), |ui| contents.fill(ui, &[index.to_value()]));
            }
        });
        Ok(())
    }

    /// Lines widgets up in rows and columns, each widget in a cell. `end_row` starts the next row.
    fn grid(ui: &mut Ui, id: Text, contents: &Callback<Contents>) {
        remember(Grid::new(id.0).striped(true).show(ui, |ui| contents.fill(ui, &[])).response);
    }

    /// Ends a row of a grid, or a line of a row that wraps.
    fn end_row(ui: &mut Ui) {
        ui.end_row();
    }

    /// Puts widgets in a box.
    fn group(ui: &mut Ui, options: Option<GroupOptions>, contents: &Callback<Contents>) {
        let GroupOptions { title, fill, opacity, hides_empty } = options.unwrap_or_default();
        let filled =
            |fill| Frame::new().fill(to_colour(fill, opacity)).corner_radius(6).inner_margin(egui::vec2(11.0, 8.0));
        let mut frame = fill.map_or(Frame::group(ui.style()), filled).begin(ui);
        let is_shown = frame.content_ui.vertical(|ui| {
            // It is painted last, when it is known whether the group shows.
            let heading = title.map(|title| {
                let (font, colour) = (TextStyle::Heading.resolve(ui.style()), ui.visuals().strong_text_color());
                let galley = ui.painter().layout(title.0, font, colour, ui.available_width());
                let response = ui.allocate_response(galley.size(), Sense::hover());
                // Keeps its place before the contents, for those who read the screen.
                ui.ctx().accesskit_node_builder(response.id, |_| ());
                (response, galley)
            });
            let start = ui.cursor();
            contents.fill(ui, &[]);
            let is_shown = !hides_empty || ui.cursor() != start;
            if let Some((response, galley)) = heading.filter(|_| is_shown) {
                response.widget_info(|| WidgetInfo::labeled(Role::Label, true, galley.text()));
                ui.painter().galley(response.rect.min, galley, ui.visuals().text_color());
            }
            is_shown
        });
        if is_shown.inner {
            remember(frame.end(ui));
        }
    }

    /// Puts widgets in an area that scrolls.
    fn scroll(ui: &mut Ui, id: Text, options: Option<ScrollOptions>, contents: &Callback<Contents>) {
        let ScrollOptions { height, sideways } = options.unwrap_or_default();
        let area = ScrollArea::new([sideways, true]).id_salt(id.0).auto_shrink([false, height.is_some()]);
        area.max_height(height.unwrap_or(f32::INFINITY)).show(ui, |ui| ui.vertical(|ui| contents.fill(ui, &[])));
    }

    /// Adds a line across a column, or down a row.
    fn separator(ui: &mut Ui) {
        ui.separator();
    }

    /// Leaves some points empty, by default 8.
    fn space(ui: &mut Ui, points: Option<f32>) {
        let points = points.unwrap_or(8.0).clamp(0.0, super::MAX_EXTENT);
        ui.allocate_space(if ui.layout().is_horizontal() { egui::vec2(points, 0.0) } else { egui::vec2(0.0, points) });
    }

    /// The room that is left in the container.
    fn available_size(ui: &mut Ui) -> Vec3 {
        from_points(ui.available_size_before_wrap())
    }
}
