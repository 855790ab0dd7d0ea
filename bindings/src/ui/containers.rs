use super::{Contents, INTERACTIVE, Text, last, remember, to_points};
use crate::raw::Callback;
use egui::{Align2, Area, Frame, Id, MenuBar, Modal, Order, Panel, Ui, Window};
use glam::Vec3;
use moonseed_base::{Reflect, Result, api};

/// How a window behaves.
#[derive(Reflect)]
pub(crate) struct WindowOptions {
    /// Tells it from others. Left out, its title does.
    id: Option<Text>,
    /// Where its top left corner is at first.
    position: Option<Vec3>,
    /// How large it is at first.
    #[field(min = 0.0, max = 10000.0)]
    size: Option<Vec3>,
    /// Gives it a button to close it.
    closable: bool,
    /// Lets the user change its size.
    #[field(default = true)]
    resizable: bool,
    /// Has what does not fit scroll.
    scrolls: bool,
}

/// A side of a container.
#[derive(Reflect, Clone, Copy)]
enum Side {
    /// Above the rest.
    Top,
    /// Below the rest.
    Bottom,
    /// Left of the rest.
    Left,
    /// Right of the rest.
    Right,
}

/// How a strip along a side behaves.
#[derive(Reflect)]
pub(crate) struct SideOptions {
    /// Where it lies.
    side: Side,
    /// How thick it is at first, after which the user can drag its edge. Left out, it is as thick as its contents.
    #[field(min = 1.0, max = 10000.0, unit = "points")]
    size: Option<f32>,
    /// Round its contents.
    #[field(default = 4.0, min = 0.0, max = 100.0, unit = "points")]
    margin: f32,
}

/// Where an overlay lies.
#[derive(Reflect)]
pub(crate) struct OverlayOptions {
    /// A point of the room that is left, from (0, 0) at its top left to (1, 1). The overlay's like point goes there.
    #[field(min = 0.0, max = 1.0)]
    anchor: Vec3,
    /// Moves it from there.
    offset: Vec3,
    /// The most that it takes.
    #[field(default = 480.0, min = 1.0, max = 10000.0, unit = "points")]
    width: f32,
    /// Puts it over windows, and not under them.
    in_front: bool,
}

/// These hold widgets apart from the rest.
#[api(class = "Ui")]
impl ContainerWidgets {
    /// Shows a window, and returns false when the user closes it. An error in its contents shows in it and no further.
    fn window(ui: &mut Ui, title: Text, options: Option<WindowOptions>, contents: &Callback<Contents>) -> bool {
        let WindowOptions { id, position, size, closable, resizable, scrolls } = options.unwrap_or_default();
        let (mut is_open, id) = (true, id.unwrap_or(title.clone()).0);
        let mut window = Window::new(&title.0).id(Id::unique(("window", &id))).resizable(resizable).vscroll(scrolls);
        window = position.into_iter().fold(window, |window, at| window.default_pos(to_points(at).to_pos2()));
        window = size.into_iter().fold(window, |window, size| window.default_size(to_points(size)));
        window = if closable { window.open(&mut is_open) } else { window };
        window.show(ui.ctx(), |ui| contents.fill_alone(ui, &id));
        is_open
    }

    /// Shows a box that blocks all else, and returns false when the user dismisses it with Escape or a click outside.
    fn modal(ui: &mut Ui, id: Text, contents: &Callback<Contents>) -> bool {
        !Modal::new(Id::unique(("modal", &id.0))).show(ui.ctx(), |ui| contents.fill_alone(ui, &id.0)).should_close()
    }

    /// Takes a strip along one side of the container, and returns how thick it is. What is added later gets the rest.
    /// An error in its contents shows in it and no further.
    fn side(ui: &mut Ui, id: Text, options: Option<SideOptions>, contents: &Callback<Contents>) -> f32 {
        let SideOptions { side, size, margin } = options.unwrap_or_default();
        let (panel, axis) = match side {
            Side::Top => (Panel::top(&id.0), 1),
            Side::Bottom => (Panel::bottom(&id.0), 1),
            Side::Left => (Panel::left(&id.0), 0),
            Side::Right => (Panel::right(&id.0), 0),
        };
        let panel =
            panel.frame(Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin)).resizable(size.is_some());
        let panel = size.into_iter().fold(panel, |panel, size| panel.default_size(size).min_size(size.min(60.0)));
        let shown = panel.show(ui, |ui| {
            size.inspect(|_| ui.take_available_space());
            contents.fill_alone(ui, &id.0);
        });
        shown.response.rect.size()[axis]
    }

    /// Shows widgets with no frame over the room that is left. Unless one of them takes the pointer, the game gets it.
    /// An error in its contents shows in it and no further.
    fn overlay(ui: &mut Ui, id: Text, options: Option<OverlayOptions>, contents: &Callback<Contents>) {
        let OverlayOptions { anchor, offset, width, in_front } = options.unwrap_or_default();
        let (room, key) = (ui.available_rect_before_wrap(), Id::unique(("overlay", &id.0)));
        let align =
            |share: f32| [egui::Align::Min, egui::Align::Center, egui::Align::Max][(share * 2.0).round() as usize];
        let pivot = Align2([align(anchor.x), align(anchor.y)]);
        let area = Area::new(key).pivot(pivot).fixed_pos(room.lerp_inside(to_points(anchor)) + to_points(offset));
        let (was_interactive, before) = (ui.data(|data| data.get_temp(key)).unwrap_or(false), INTERACTIVE.get());
        let order = if in_front { Order::Foreground } else { Order::Background };
        area.order(order).interactable(was_interactive).fade_in(false).constrain(false).show(ui.ctx(), |ui| {
            // A new area is only measured at first, and a screenshot or a spec may have no second frame.
            if ui.is_sizing_pass() {
                ui.ctx().request_discard("a new overlay");
            }
            ui.set_max_width(width);
            contents.fill_alone(ui, &id.0);
        });
        ui.data_mut(|data| data.insert_temp(key, INTERACTIVE.get() != before));
    }

    /// Has an error in some contents show in their place, and go no further. The title names them in the log.
    fn contain(ui: &mut Ui, title: Text, contents: &Callback<Contents>) {
        contents.fill_alone(ui, &title.0);
    }

    /// Adds a row for menus.
    fn menu_bar(ui: &mut Ui, contents: &Callback<Contents>) {
        MenuBar::new().ui(ui, |ui| contents.fill(ui, &[]));
    }

    /// Adds a button that opens a menu, or inside one a further menu. A click on an item closes it.
    fn menu(ui: &mut Ui, label: Text, contents: &Callback<Contents>) {
        remember(ui.menu_button(&label.0, |ui| contents.fill(ui, &[])).response.accessible_name(label.0));
    }

    /// Gives the last widget a menu that the right button opens.
    fn context_menu(_ui: &mut Ui, contents: &Callback<Contents>) -> Result<()> {
        let response = last()?;
        let clickable = if response.sense.senses_click() { response } else { response.interact(egui::Sense::click()) };
        clickable.context_menu(|ui| contents.fill(ui, &[]));
        remember(clickable);
        Ok(())
    }
}
