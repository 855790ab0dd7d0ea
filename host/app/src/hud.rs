//! Paints errors, news and the scripts' panels over the game, with egui.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, TextFormat, Vec2, text::LayoutJob, vec2};
use moonseed_bindings::Host;
use moonseed_render::Overlay;
use std::time::Instant;

const MARGIN: f32 = 14.0;
const PADDING: Vec2 = vec2(12.0, 9.0);
const NOTICE_SECONDS: f32 = 4.0;
const SHOWN_PROBLEMS: usize = 3;
const SHOWN_NOTICES: usize = 3;
/// A script may throw a text of any length, and the log has it all.
const LONGEST_TEXT: usize = 1200;

const TEXT: Color32 = Color32::from_rgb(240, 238, 232);
const PLAIN_FILL: Color32 = Color32::from_rgba_premultiplied(14, 15, 22, 190);
const ERROR_FILL: Color32 = Color32::from_rgba_premultiplied(84, 14, 18, 238);

#[derive(Default)]
pub struct Hud {
    context: egui::Context,
    notices: Vec<(String, Instant)>,
}

/// Stacks boxes of text from one corner of the screen.
struct Column {
    painter: Painter,
    corner: Align2,
    cursor: Pos2,
    max_width: f32,
}

impl Column {
    fn new(painter: &Painter, screen: Rect, corner: Align2, share_of_width: f32) -> Self {
        let inside = screen.shrink(MARGIN);
        let max_width = (inside.width() * share_of_width - 2.0 * PADDING.x).max(40.0);
        Self { painter: painter.clone(), corner, cursor: corner.pos_in_rect(&inside), max_width }
    }

    /// The first line is a heading.
    fn add(&mut self, text: &str, font: fn(f32) -> FontId, fill: Color32, opacity: f32) {
        let text: String = text.trim_end().chars().take(LONGEST_TEXT).collect();
        let (heading, body) = text.split_at(text.find('\n').unwrap_or(text.len()));
        let mut job = LayoutJob::default();
        job.wrap.max_width = self.max_width;
        job.append(heading, 0.0, TextFormat::simple(font(16.0), TEXT));
        job.append(body, 0.0, TextFormat::simple(font(14.0), TEXT.gamma_multiply(0.85)));
        let galley = self.painter.layout_job(job);
        let frame = self.corner.anchor_size(self.cursor, galley.size() + 2.0 * PADDING);
        self.painter.set_opacity(opacity);
        self.painter.rect_filled(frame, 6.0, fill);
        self.painter.galley(frame.min + PADDING, galley, TEXT);
        self.cursor.y -= self.corner.to_sign().y * (frame.height() + 8.0);
    }
}

impl Hud {
    /// `other_problems` are shown after those of the scripts.
    pub fn paint(
        &mut self,
        host: &mut Host,
        other_problems: Vec<String>,
        size: [u32; 2],
        pixels_per_point: f32,
    ) -> Overlay {
        self.notices.extend(host.notices.drain(..).map(|text| (text, Instant::now())));
        // A longer report stays for longer.
        let seconds_left =
            |(text, at): &(String, Instant)| NOTICE_SECONDS * text.lines().count() as f32 - at.elapsed().as_secs_f32();
        self.notices.retain(|notice| seconds_left(notice) > 0.0);
        let problems = host.problems.iter().map(|problem| format!("{}\n{}", problem.message, problem.details));
        let problems: Vec<String> = problems.chain(other_problems).collect();
        if problems.is_empty() && self.notices.is_empty() && host.panels.is_empty() {
            return Overlay::default();
        }

        let screen = Rect::from_min_size(Pos2::ZERO, vec2(size[0] as f32, size[1] as f32) / pixels_per_point);
        let mut input = egui::RawInput { screen_rect: Some(screen), ..egui::RawInput::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(pixels_per_point);
        let output = self.context.run_ui(input, |ui| {
            let mut panels = Column::new(ui.painter(), screen, Align2::LEFT_TOP, 0.5);
            for panel in &host.panels {
                panels.add(
                    &format!("{}\n{}", panel.title, panel.lines.join("\n")),
                    FontId::proportional,
                    PLAIN_FILL,
                    1.0,
                );
            }
            let mut notices = Column::new(ui.painter(), screen, Align2::RIGHT_TOP, 0.5);
            for notice in self.notices.iter().rev().take(SHOWN_NOTICES) {
                notices.add(&notice.0, FontId::proportional, PLAIN_FILL, seconds_left(notice).clamp(0.0, 1.0));
            }
            let mut errors = Column::new(ui.painter(), screen, Align2::LEFT_BOTTOM, 1.0);
            if problems.len() > SHOWN_PROBLEMS {
                errors.add(
                    &format!("and {} more in the log", problems.len() - SHOWN_PROBLEMS),
                    FontId::monospace,
                    ERROR_FILL,
                    1.0,
                );
            }
            for problem in problems.iter().take(SHOWN_PROBLEMS).rev() {
                errors.add(problem, FontId::monospace, ERROR_FILL, 1.0);
            }
        });
        let primitives = self.context.tessellate(output.shapes, output.pixels_per_point);
        Overlay { primitives, textures: output.textures_delta, pixels_per_point: output.pixels_per_point }
    }
}
