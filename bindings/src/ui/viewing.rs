//! Pictures of worlds inside panels.

use super::{OfSize, Text, from_points, painting::place, remember, to_points};
use crate::raw::Callback;
use egui::{
    Color32, ColorImage, Context, Id, Pos2, Rect, Role, Sense, TextureHandle, Ui, UiBuilder, WidgetInfo,
    emath::GuiRounding,
};
use glam::Vec3;
use moonseed_base::{Reflect, api};
use moonseed_scene::RenderTarget;

const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0));
const VIEWPORT: &str = "the viewport";

/// What a viewport shows.
#[derive(Reflect, Clone, Copy)]
pub struct ViewportOptions {
    /// The game, and not the stage that is entered when the frame ends.
    pub shows_game: bool,
    /// The game gets the keys, and the mouse while that is over it.
    pub takes_input: bool,
}

#[derive(Clone, Copy)]
pub struct Viewport {
    pub rect: Rect,
    pub options: ViewportOptions,
    pub is_hovered: bool,
}

/// The one that has been drawn since the last call.
pub fn take_viewport(context: &Context) -> Option<Viewport> {
    context.data_mut(|data| data.remove_temp::<Option<Viewport>>(Id::unique(VIEWPORT))).flatten()
}

pub fn keep_picture(context: &Context, name: &str, side: u32, texels: &[u8]) {
    let colours = texels.as_chunks::<4>().0.iter().map(|it| Color32::from_rgb(it[0], it[1], it[2])).collect();
    let texture = context.load_texture(name, ColorImage::new([side as usize; 2], colours), Default::default());
    context.data_mut(|data| data.insert_temp(Id::unique(("picture", name)), texture));
}

/// Pictures of worlds.
#[api(class = "Ui")]
impl ViewingWidgets {
    /// For the editor, while its mode `is_shown`: a `canvas` that fills the container, with the frame's one picture of a
    /// world behind it.
    fn viewport(ui: &mut Ui, label: Text, options: Option<ViewportOptions>, contents: &Callback<OfSize>) {
        let size = ui
            .available_size_before_wrap()
            .clamp(egui::Vec2::splat(1.0), ui.ctx().content_rect().size().max(egui::Vec2::splat(1.0)));
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, ui.is_enabled(), &label.0));
        ui.painter().image(egui::TextureId::User(RenderTarget::Picture as u64), rect, WHOLE, Color32::WHITE);
        let viewport = Viewport { rect, options: options.unwrap_or_default(), is_hovered: response.hovered() };
        ui.data_mut(|data| data.insert_temp(Id::unique(VIEWPORT), Some(viewport)));
        let mut inside = ui.new_child(UiBuilder::new().max_rect(rect).id_salt(&label.0));
        inside.shrink_clip_rect(rect);
        remember(response.clone());
        contents.fill(&mut inside, &[from_points(rect.size()).to_value()]);
        remember(response);
    }

    /// How many pixels a point is, as `rendering.pick` counts them.
    fn pixels_per_point(ui: &mut Ui) -> f32 {
        ui.pixels_per_point()
    }

    /// Paints what `stage.photograph` has taken under a name, and returns whether there is such a picture yet.
    fn paint_picture(ui: &mut Ui, name: String, corner: Vec3, size: Vec3) -> bool {
        let texture = ui.data(|data| data.get_temp::<TextureHandle>(Id::unique(("picture", name.as_str()))));
        let rect = Rect::from_min_size(place(ui, corner), to_points(size));
        let shape =
            |it: &TextureHandle| egui::epaint::RectShape::filled(rect, 4, Color32::WHITE).with_texture(it.id(), WHOLE);
        texture.map(|texture| ui.painter().add(shape(&texture))).is_some()
    }
}
