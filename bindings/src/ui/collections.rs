use super::{Contents, Numbered, OfCell, Text, remember};
use crate::raw::Callback;
use egui::{Align, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, collapsing_header::CollapsingState, vec2};
use egui_extras::{Column, TableBuilder};
use moonseed_base::{Reflect, Result, api, fail};

/// How a node of a tree behaves.
#[derive(Reflect)]
pub(crate) struct TreeOptions {
    /// Tells it from its siblings. Left out, its label does.
    id: Option<Text>,
    /// Whether it is open at first.
    open: bool,
    /// Given, a click on its label selects it and only its arrow opens it.
    selected: Option<bool>,
}

/// What a list holds.
#[derive(Reflect)]
pub(crate) struct ListOptions {
    /// How many rows it has.
    #[field(max = 500000.0)]
    count: u32,
    /// The same for all rows.
    #[field(default = 18.0, min = 4.0, max = 1000.0, unit = "points")]
    row_height: f32,
    /// The most that it takes. Left out, it takes all that there is.
    #[field(min = 1.0, max = 10000.0, unit = "points")]
    height: Option<f32>,
    /// Keeps the last row in view as rows come, while the user has not scrolled away from it.
    follows_end: bool,
    /// How many rows have left at the top so far, so that the others can stay where they are.
    #[field(min = 0.0)]
    dropped: f64,
    /// A row to bring into view.
    scroll_to: Option<u32>,
}

/// A column of a table.
#[derive(Reflect)]
struct TableColumn {
    /// Its heading.
    title: Text,
    /// At first. Those without one share what is left.
    #[field(min = 1.0, max = 10000.0, unit = "points")]
    width: Option<f32>,
    /// Fills its cells from the right, as suits numbers.
    from_right: bool,
}

/// What a table holds.
#[derive(Reflect)]
pub(crate) struct TableOptions {
    /// From the left.
    columns: Vec<TableColumn>,
    /// How many rows it has.
    #[field(max = 500000.0)]
    count: u32,
    /// The same for all rows.
    #[field(default = 18.0, min = 4.0, max = 1000.0, unit = "points")]
    row_height: f32,
    /// The most that it takes. Left out, it takes all that there is.
    #[field(min = 1.0, max = 10000.0, unit = "points")]
    height: Option<f32>,
}

/// What a list has to know of its last frame.
#[derive(Clone, Copy, Default)]
struct Scrolled {
    offset: f32,
    is_away_from_end: bool,
    dropped: f64,
    height: f32,
}

impl ListOptions {
    /// Where the list has to be scrolled to, unless that is up to the user.
    fn offset(&self, before: &Scrolled, height: f32) -> Option<f32> {
        let end = (self.count as f32 * self.row_height - height).max(0.0);
        if let Some(row) = self.scroll_to {
            let bottom = row as f32 * self.row_height;
            Some(before.offset.max(bottom - height).min(bottom - self.row_height).clamp(0.0, end))
        } else if self.follows_end && !before.is_away_from_end {
            Some(end)
        } else {
            let left = (self.dropped - before.dropped) as f32 * self.row_height;
            (left > 0.0).then(|| (before.offset - left).max(0.0))
        }
    }
}

/// These show many things.
#[api(class = "Ui")]
impl CollectionWidgets {
    /// Adds a node whose contents show while it is open, and returns whether its label was clicked.
    fn tree(ui: &mut Ui, label: Text, options: Option<TreeOptions>, contents: &Callback<Contents>) -> bool {
        let TreeOptions { id, open, selected } = options.unwrap_or_default();
        let id = ui.make_persistent_id(id.unwrap_or(label.clone()).0);
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, open);
        // egui indents only in a column, and this may be in a row or a cell.
        let node = ui.vertical(|ui| {
            let header = ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let arrow = state.show_toggle_button(ui, egui::collapsing_header::paint_default_icon);
                arrow.accessible_name(format!("{} arrow", label.0));
                ui.selectable_label(selected == Some(true), &label.0)
            });
            if header.inner.clicked() && selected.is_none() {
                state.toggle(ui);
            }
            state.show_body_indented(&header.response, ui, |ui| contents.fill(ui, &[]));
            header.inner
        });
        remember(node.inner).clicked()
    }

    /// Adds a list that scrolls, and has just the rows in view filled, each as by `row`. Returns whether its end is in view.
    fn list(ui: &mut Ui, id: Text, options: ListOptions, contents: &Callback<Numbered>) -> bool {
        let (key, row_height) = (ui.make_persistent_id(("list", &id.0)), options.row_height);
        let before: Scrolled = ui.data(|data| data.get_temp(key)).unwrap_or_default();
        let area = ScrollArea::vertical().id_salt(id.0).auto_shrink([false, options.height.is_some()]).animated(false);
        let area = area.max_height(options.height.unwrap_or(f32::INFINITY)).min_scrolled_height(row_height);
        let may_have_scrolled = ui.input(|input| input.smooth_scroll_delta().y != 0.0 || input.pointer.any_down());
        let offset = options.offset(&before, before.height);
        let shown = offset.into_iter().fold(area, ScrollArea::vertical_scroll_offset).show_viewport(ui, |ui, view| {
            let whole = ui.allocate_space(vec2(ui.available_width(), options.count as f32 * row_height)).1;
            for index in (view.min.y / row_height) as u32..((view.max.y / row_height).ceil() as u32).min(options.count)
            {
                let place = Rect::from_min_size(
                    whole.min + vec2(0.0, index as f32 * row_height),
                    vec2(whole.width(), row_height),
                );
                let row = UiBuilder::new().max_rect(place).layout(Layout::left_to_right(Align::Center));
                let lasting_id = key.with(u64::from(index).wrapping_add(options.dropped as u64));
                contents.fill(&mut ui.new_child(row.scope_id(lasting_id)), &[(index + 1).to_value()]);
            }
        });
        let (offset, height) = (shown.state.unclamped_offset().y, shown.inner_rect.height());
        // A change of its size or its count takes egui a frame, and must not pass for the user's doing.
        let may_be_away =
            before.is_away_from_end || may_have_scrolled || options.scroll_to.is_some() || !options.follows_end;
        let is_away_from_end = may_be_away && offset < shown.content_size.y - height.max(before.height) - 1.0;
        ui.data_mut(|data| {
            data.insert_temp(key, Scrolled { offset, is_away_from_end, dropped: options.dropped, height })
        });
        !is_away_from_end
    }

    /// Adds a table that scrolls, and has just the cells in view filled. Returns the column whose heading was clicked.
    fn table(ui: &mut Ui, id: Text, options: TableOptions, contents: &Callback<OfCell>) -> Result<Option<u32>> {
        let TableOptions { columns, count, row_height, height } = options;
        if !(1..=64).contains(&columns.len()) {
            fail!("argument 'options': columns: a table has from 1 to 64, and this one has {}", columns.len());
        }
        let layout = |column: &TableColumn| match column.from_right {
            true => Layout::right_to_left(Align::Center),
            false => Layout::left_to_right(Align::Center),
        };
        let width = |it: &TableColumn| it.width.map_or(Column::remainder(), |it| Column::initial(it).resizable(true));
        let table = TableBuilder::new(ui).id_salt((id.0, columns.len())).striped(true).min_scrolled_height(row_height);
        let table = table.max_scroll_height(height.unwrap_or(f32::INFINITY)).auto_shrink([false, true]);
        let table = columns.iter().fold(table, |table, column| table.column(width(column).at_least(20.0).clip(true)));
        let mut clicked = None;
        let table = table.header(20.0, |mut row| {
            for (column, number) in columns.iter().zip(1..) {
                row.col(|ui| {
                    let heading = egui::Label::new(RichText::new(&column.title.0).strong()).sense(Sense::click());
                    clicked = clicked.or(ui
                        .with_layout(layout(column), |ui| ui.add(heading))
                        .inner
                        .clicked()
                        .then_some(number));
                });
            }
        });
        table.body(|body| {
            body.rows(row_height, count as usize, |mut row| {
                for (column, number) in columns.iter().zip(1_u32..) {
                    let place = [(row.index() as u32 + 1).to_value(), number.to_value()];
                    row.col(|ui| drop(ui.with_layout(layout(column), |ui| contents.fill(ui, &place))));
                }
            });
        });
        Ok(clicked)
    }
}
