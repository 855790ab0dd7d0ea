use super::{OfSize, Text, from_points, remember, to_colour, to_points};
use crate::raw::Callback;
use egui::{
    Align, Align2, Color32, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo,
};
use glam::Vec3;
use moonseed_base::{Colour, Reflect, Result, api, fail};
use moonseed_scene::RenderTarget;

const MAX_POINTS: usize = 100_000;

/// How large something is. A side that is left out is as long as there is room.
#[derive(Reflect)]
pub(crate) struct SizeOptions {
    /// From left to right.
    #[field(min = 1.0, max = 100000.0, unit = "points")]
    width: Option<f32>,
    /// From top to bottom.
    #[field(min = 1.0, max = 100000.0, unit = "points")]
    height: Option<f32>,
}

impl SizeOptions {
    fn within(&self, ui: &Ui) -> egui::Vec2 {
        let room = ui
            .available_size_before_wrap()
            .clamp(egui::Vec2::splat(1.0), ui.ctx().content_rect().size().max(egui::Vec2::splat(1.0)));
        egui::vec2(self.width.unwrap_or(room.x), self.height.unwrap_or(room.y))
    }
}

/// How a shape is painted. With neither a colour nor a fill, it has a line in the colour of text.
#[derive(Reflect)]
pub(crate) struct PaintOptions {
    /// Of its line, or its letters.
    colour: Option<Colour>,
    /// Of its inside.
    fill: Option<Colour>,
    /// Of its line.
    #[field(default = 1.0, min = 0.0, max = 1000.0, unit = "points")]
    width: f32,
    /// How well it shows.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    opacity: f32,
    /// Of a rectangle's corners.
    #[field(min = 0.0, max = 255.0, unit = "points")]
    rounding: f32,
    /// Of text.
    #[field(default = 13.0, min = 4.0, max = 128.0, unit = "points")]
    size: f32,
    /// Which point of a text goes to its position, from (0, 0) at its top left to (1, 1).
    #[field(min = 0.0, max = 1.0)]
    anchor: Vec3,
}

impl PaintOptions {
    fn ink(&self, ui: &Ui) -> Color32 {
        self.colour.map_or(ui.visuals().text_color().gamma_multiply(self.opacity), |it| to_colour(it, self.opacity))
    }

    fn stroke(&self, ui: &Ui) -> Stroke {
        if self.colour.is_none() && self.fill.is_some() { Stroke::NONE } else { Stroke::new(self.width, self.ink(ui)) }
    }

    fn fill(&self) -> Color32 {
        self.fill.map_or(Color32::TRANSPARENT, |fill| to_colour(fill, self.opacity))
    }
}

const GAME_SIZE: &str = "the game's size";

/// For the shape of its render targets.
pub fn note_game_size(context: &egui::Context, size: egui::Vec2) {
    context.data_mut(|data| data.insert_temp(egui::Id::unique(GAME_SIZE), size));
}

fn game_size(context: &egui::Context) -> egui::Vec2 {
    let noted = context.data(|data| data.get_temp(egui::Id::unique(GAME_SIZE)));
    noted.unwrap_or(context.content_rect().size()).max(egui::Vec2::splat(1.0))
}

pub(super) fn place(ui: &Ui, position: Vec3) -> Pos2 {
    ui.max_rect().min + to_points(position)
}

fn places(ui: &Ui, points: &[Vec3]) -> Result<Vec<Pos2>> {
    if points.len() > MAX_POINTS {
        fail!("argument 'points': a shape has at most {MAX_POINTS}");
    }
    Ok(points.iter().map(|&point| place(ui, point)).collect())
}

/// These paint. Positions count from the top left corner of the container, which as a rule is a canvas.
#[api(class = "Ui")]
impl PaintingWidgets {
    /// Adds an area to paint in. It is the last widget both at the start of its contents and after them.
    fn canvas(ui: &mut Ui, label: Text, options: Option<SizeOptions>, contents: &Callback<OfSize>) {
        let (rect, response) = ui.allocate_exact_size(options.unwrap_or_default().within(ui), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, ui.is_enabled(), &label.0));
        let mut inside = ui.new_child(UiBuilder::new().max_rect(rect).id_salt(&label.0));
        inside.shrink_clip_rect(rect);
        remember(response.clone());
        contents.fill(&mut inside, &[from_points(rect.size()).to_value()]);
        remember(response);
    }

    /// Paints a line through points. Positions count from the top left corner of the canvas, or of another container.
    fn paint_line(ui: &mut Ui, points: Vec<Vec3>, options: Option<PaintOptions>) -> Result<()> {
        ui.painter().line(places(ui, &points)?, options.unwrap_or_default().stroke(ui));
        Ok(())
    }

    /// Paints a cubic Bézier curve from the first of four points to the last.
    fn paint_curve(ui: &mut Ui, points: Vec<Vec3>, options: Option<PaintOptions>) -> Result<()> {
        let Ok(points) = places(ui, &points)?.try_into() else { fail!("argument 'points': a curve has four") };
        let stroke = options.unwrap_or_default().stroke(ui);
        ui.painter().add(egui::epaint::CubicBezierShape::from_points_stroke(
            points,
            false,
            Color32::TRANSPARENT,
            stroke,
        ));
        Ok(())
    }

    /// Paints a closed shape. Only a convex one is filled well.
    fn paint_polygon(ui: &mut Ui, points: Vec<Vec3>, options: Option<PaintOptions>) -> Result<()> {
        let options = options.unwrap_or_default();
        ui.painter().add(Shape::convex_polygon(places(ui, &points)?, options.fill(), options.stroke(ui)));
        Ok(())
    }

    /// Paints a rectangle.
    fn paint_rectangle(ui: &mut Ui, corner: Vec3, size: Vec3, options: Option<PaintOptions>) {
        let (options, rect) =
            (options.unwrap_or_default(), Rect::from_two_pos(place(ui, corner), place(ui, corner + size)));
        ui.painter().rect(rect, options.rounding, options.fill(), options.stroke(ui), StrokeKind::Inside);
    }

    /// Paints a circle.
    fn paint_circle(ui: &mut Ui, centre: Vec3, radius: f32, options: Option<PaintOptions>) {
        let options = options.unwrap_or_default();
        ui.painter().circle(
            place(ui, centre),
            radius.clamp(0.0, super::MAX_EXTENT),
            options.fill(),
            options.stroke(ui),
        );
    }

    /// Paints text, and returns its size.
    fn paint_text(ui: &mut Ui, position: Vec3, text: Text, options: Option<PaintOptions>) -> Vec3 {
        let options = options.unwrap_or_default();
        let align = |share: f32| [Align::Min, Align::Center, Align::Max][(share * 2.0).round() as usize];
        let (anchor, font) =
            (Align2([align(options.anchor.x), align(options.anchor.y)]), FontId::proportional(options.size.round()));
        from_points(ui.painter().text(place(ui, position), anchor, text.0, font, options.ink(ui)).size())
    }

    /// Adds a picture of one of this frame's render targets, as large as fits.
    fn image(ui: &mut Ui, target: RenderTarget, options: Option<SizeOptions>) {
        let room = options.unwrap_or_default().within(ui);
        let shape = if target.is_square() { egui::Vec2::splat(1.0) } else { game_size(ui.ctx()) };
        let (rect, response) = ui.allocate_exact_size(shape * (room / shape).min_elem(), Sense::click());
        let whole = Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0));
        ui.painter().image(egui::TextureId::User(target as u64), rect, whole, Color32::WHITE);
        let name = target.to_value();
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name.as_str().unwrap_or_default()));
        remember(response);
    }
}
