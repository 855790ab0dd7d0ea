//! All that egui draws over the game: its panels, the tools, the texts of debug drawing, and errors. The last are
//! drawn from here and not from Lua, so that they show whatever is broken.

use crate::game::Game;
use egui::{
    Align2, Color32, FontId, LayerId, Painter, PlatformOutput, RawInput, Rect, TextFormat, Vec2, text::LayoutJob, vec2,
};
use moonseed_bindings::ui;
use moonseed_diagnostics::{
    memory::{self, Category},
    profile,
};
use moonseed_render::Overlay;
use moonseed_scene::Scene;

const MARGIN: f32 = 14.0;
const PADDING: Vec2 = vec2(12.0, 9.0);
const SHOWN_PROBLEMS: usize = 3;
/// A script may throw a text of any length, and the log has it all.
const LONGEST_TEXT: usize = 1200;
const TEXT: Color32 = Color32::from_rgb(240, 238, 232);
const ERROR_FILL: Color32 = Color32::from_rgba_premultiplied(84, 14, 18, 238);
/// A window's size is known only from its second frame on, and it then fades in.
const FRAMES_TO_SETTLE: u32 = 4;
/// The side of the picture while the editor shows no world.
const UNSEEN_ROOM: f32 = 16.0;

pub struct Interface {
    pub context: egui::Context,
    /// What the last frame wants of the window: a cursor, or a text on the clipboard.
    pub wishes: PlatformOutput,
    /// The pixels that the last frame's tools left to the game, unless that was all.
    pub room: Option<[u32; 2]>,
    /// Whether the editor filled the last frame, and where it showed a world.
    pub is_editing: bool,
    pub viewport: Option<ui::Viewport>,
    pub wants_paste: bool,
}

/// Stacks boxes of text upward from the bottom left corner. The first line of each is a heading.
fn paint_problems(painter: &Painter, room: Rect, problems: &[String]) {
    let more = problems.len().saturating_sub(SHOWN_PROBLEMS);
    let more = (more > 0).then(|| format!("and {more} more in the log"));
    let mut corner = room.shrink(MARGIN).left_bottom();
    for text in more.iter().chain(problems.iter().take(SHOWN_PROBLEMS).rev()) {
        let text: String = text.trim_end().chars().take(LONGEST_TEXT).collect();
        let (heading, body) = text.split_at(text.find('\n').unwrap_or(text.len()));
        let mut job = LayoutJob::default();
        job.wrap.max_width = (room.width() - 2.0 * (MARGIN + PADDING.x)).max(40.0);
        job.append(heading, 0.0, TextFormat::simple(FontId::monospace(16.0), TEXT));
        job.append(body, 0.0, TextFormat::simple(FontId::monospace(14.0), TEXT.gamma_multiply(0.85)));
        let galley = painter.layout_job(job);
        let frame = Align2::LEFT_BOTTOM.anchor_size(corner, galley.size() + 2.0 * PADDING);
        painter.rect_filled(frame, 6.0, ERROR_FILL);
        painter.galley(frame.min + PADDING, galley, TEXT);
        corner.y -= frame.height() + 8.0;
    }
}

fn paint_sketch_texts(painter: &Painter, screen: Rect, scene: &Scene) {
    let view = scene.view(screen.aspect_ratio());
    scene.sketch.read(|marks| {
        for mark in &marks.texts {
            let Some(at) = view.project(mark.shape.0).map(|at| screen.lerp_inside(vec2(at.x, at.y))) else { continue };
            let [red, green, blue] = mark.pen.colour.to_array().map(|part| (part * 255.0) as u8);
            let galley = painter.layout_no_wrap(
                mark.shape.1.clone(),
                FontId::proportional(14.0),
                Color32::from_rgb(red, green, blue),
            );
            let place = Align2::CENTER_BOTTOM.anchor_size(at - vec2(0.0, 4.0), galley.size());
            painter.rect_filled(place.expand2(vec2(4.0, 1.0)), 3.0, Color32::from_black_alpha(150));
            painter.galley(place.min, galley, TEXT);
        }
    });
}

/// What egui gets where there is no window.
pub fn input_offscreen(size: [u32; 2], pixels_per_point: f32) -> RawInput {
    let screen = Rect::from_min_size(egui::Pos2::ZERO, vec2(size[0] as f32, size[1] as f32) / pixels_per_point);
    RawInput { screen_rect: Some(screen), predicted_dt: 0.1, ..RawInput::default() }
}

impl Interface {
    /// Scripts that drive it from outside find its widgets by their labels.
    pub fn new(is_driven: bool) -> Self {
        let (context, wishes) = (ui::new_context(), PlatformOutput::default());
        is_driven.then(|| context.enable_accesskit());
        Self { context, wishes, room: None, is_editing: false, viewport: None, wants_paste: false }
    }

    pub fn shows_game(&self) -> bool {
        !self.is_editing || self.viewport.is_some_and(|it| it.options.shows_game)
    }

    /// `other_problems` are shown after those of the scripts.
    pub fn paint(&mut self, game: &Game, other_problems: &[String], input: RawInput) -> Overlay {
        let _measured = (profile::scope("interface"), memory::charge(Category::Interface));
        let output = self.context.run_ui(input, |ui| {
            game.tools.iter().for_each(|tools| tools.draw_panels(ui));
            (self.viewport, self.is_editing) = (ui::take_viewport(ui.ctx()), game.editor_mode().is_shown);
            let (screen, corner) = (ui.ctx().content_rect(), ui.available_rect_before_wrap().max);
            let room = match self.viewport {
                _ if !self.is_editing => Rect::from_min_max(screen.min, corner.max(egui::pos2(1.0, 1.0))),
                Some(viewport) => viewport.rect,
                None => Rect::from_min_size(screen.min, Vec2::splat(UNSEEN_ROOM)),
            };
            // A viewport lies on whole pixels, give or take the last bit.
            let pixels = |side: f32| (side * ui.pixels_per_point() - 0.01).ceil() as u32;
            self.room = (room != screen).then(|| [room.width(), room.height()].map(pixels));
            ui::note_game_size(ui.ctx(), room.size());
            let shows_game = !self.is_editing || self.viewport.is_some_and(|it| it.options.shows_game);
            let shown = game.tools.as_ref().filter(|_| !shows_game).unwrap_or(&game.vm);
            paint_sketch_texts(&ui.painter().with_clip_rect(room), room, &shown.host().world.scene);
            let free = if self.is_editing {
                self.viewport.map_or(screen, |it| it.rect)
            } else {
                ui.available_rect_before_wrap()
            };
            shows_game.then(|| game.vm.draw_panels(&mut ui.new_child(egui::UiBuilder::new().max_rect(free))));
            let problems = game.tools.iter().chain([&*game.vm]).flat_map(|vm| vm.host().problems.clone());
            let problems = problems.map(|problem| format!("{}\n{}", problem.message, problem.details));
            let painter = ui.ctx().layer_painter(LayerId::new(egui::Order::Foreground, egui::Id::unique("problems")));
            paint_problems(&painter, free, &problems.chain(other_problems.iter().cloned()).collect::<Vec<_>>());
        });
        let (pixels_per_point, vars) = (output.pixels_per_point, &game.vm.host().vars);
        // The slider that sets it would move away under the pointer.
        if !self.context.input(|input| input.pointer.any_down()) && !self.is_editing {
            self.context.set_zoom_factor(vars.ui_scale);
        }
        (self.wants_paste, self.wishes) = (ui::wants_paste(&output), output.platform_output);
        ui::note_widgets(self.wishes.accesskit_update.take());
        let primitives = self.context.tessellate(output.shapes, pixels_per_point);
        Overlay {
            primitives,
            textures: output.textures_delta,
            pixels_per_point,
            room: self.room,
            line_width: vars.line_width,
        }
    }

    /// For a picture that has no frames before it.
    pub fn paint_still(&mut self, game: &Game, other_problems: &[String], size: [u32; 2]) -> Overlay {
        let mut overlay = Overlay::default();
        for _ in 0..if game.tools.is_some() { FRAMES_TO_SETTLE } else { 1 } {
            let mut next = self.paint(game, other_problems, input_offscreen(size, self.context.zoom_factor()));
            overlay.textures.append(std::mem::take(&mut next.textures));
            std::mem::swap(&mut overlay.textures, &mut next.textures);
            overlay = next;
        }
        overlay
    }
}
