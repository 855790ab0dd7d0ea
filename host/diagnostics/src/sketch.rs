//! Lines and text to be drawn over a world, for debugging. Any thread may add to a sketch.

use crate::lock;
use glam::{Quat, Vec3};
use std::{
    f32::consts::TAU,
    sync::{Arc, Mutex},
};

/// What comes after these is left out.
pub const MAX_LINES: usize = 200_000;
pub const MAX_TEXTS: usize = 1000;
const MAX_TEXT_BYTES: usize = 500;
const CIRCLE_STEPS: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lasting {
    /// Until it has been drawn once.
    Frame,
    /// Until the next tick, and for this much of the game's time after.
    Seconds(f32),
}

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// sRGB.
    pub colour: Vec3,
    /// Otherwise it is faint where the world hides it.
    pub is_on_top: bool,
    pub lasting: Lasting,
}

pub struct Mark<T> {
    pub shape: T,
    pub pen: Pen,
    /// What a paused game draws is drawn anew in each tick, while the rest must stay.
    is_from_pause: bool,
}

#[derive(Default)]
pub struct Marks {
    pub lines: Vec<Mark<[Vec3; 2]>>,
    pub texts: Vec<Mark<(Vec3, String)>>,
    is_paused: bool,
}

/// A clone is the same sketch.
#[derive(Clone, Default)]
pub struct Sketch(Arc<Mutex<Marks>>);

/// A share of the circle round `centre` that goes through `centre + x` and `centre + y`.
fn arc(centre: Vec3, x: Vec3, y: Vec3, share: f32) -> impl Iterator<Item = [Vec3; 2]> {
    let point = move |step: u32| {
        let (sine, cosine) = (step as f32 * TAU / CIRCLE_STEPS as f32).sin_cos();
        centre + x * cosine + y * sine
    };
    (0..(CIRCLE_STEPS as f32 * share) as u32).map(move |step| [point(step), point(step + 1)])
}

impl Sketch {
    pub fn lines(&self, lines: impl IntoIterator<Item = [Vec3; 2]>, pen: Pen) {
        let marks = &mut *lock(&self.0);
        let (room, is_from_pause) = (MAX_LINES - marks.lines.len(), marks.is_paused);
        marks.lines.extend(lines.into_iter().take(room).map(|shape| Mark { shape, pen, is_from_pause }));
    }

    pub fn arrow(&self, from: Vec3, to: Vec3, pen: Pen) {
        let (along, length) = (to - from).normalize_and_length();
        let ((x, y), size) = (along.any_orthonormal_pair(), (length * 0.2).min(0.3));
        let barbs = [x, -x, y, -y].map(|side| [to, to + (side * 0.4 - along) * size]);
        self.lines([[from, to]].into_iter().chain(barbs), pen);
    }

    pub fn cuboid(&self, centre: Vec3, size: Vec3, rotation: Quat, pen: Pen) {
        let corner =
            |bits: u32| centre + rotation * (Vec3::from([1, 2, 4].map(|bit| f32::from(bits & bit != 0) - 0.5)) * size);
        let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit))).filter(|(from, to)| from != to);
        self.lines(edges.map(|(from, to)| [corner(from), corner(to)]), pen);
    }

    pub fn sphere(&self, centre: Vec3, radius: f32, rotation: Quat, pen: Pen) {
        let [x, y, z] = Vec3::AXES.map(|axis| rotation * axis * radius);
        self.lines([(x, y), (y, z), (z, x)].into_iter().flat_map(|(a, b)| arc(centre, a, b, 1.0)), pen);
    }

    /// The ends are the centres of its flat faces.
    pub fn cylinder(&self, from: Vec3, to: Vec3, radius: f32, pen: Pen) {
        let (x, y) = (to - from).normalize_or(Vec3::Y).any_orthonormal_pair();
        let sides = [x, -x, y, -y].map(|side| [from + side * radius, to + side * radius]);
        self.lines([from, to].into_iter().flat_map(|end| arc(end, x * radius, y * radius, 1.0)).chain(sides), pen);
    }

    /// The ends are the centres of its caps.
    pub fn capsule(&self, from: Vec3, to: Vec3, radius: f32, pen: Pen) {
        self.cylinder(from, to, radius, pen);
        let along = (to - from).normalize_or(Vec3::Y);
        let (x, y) = along.any_orthonormal_pair();
        let caps = [(from, x, -along), (from, y, -along), (to, x, along), (to, y, along)];
        self.lines(caps.into_iter().flat_map(|(end, side, out)| arc(end, side * radius, out * radius, 0.5)), pen);
    }

    /// X is red, Y green and Z blue.
    pub fn axes(&self, origin: Vec3, rotation: Quat, length: f32, pen: Pen) {
        for axis in Vec3::AXES {
            self.arrow(origin, origin + rotation * axis * length, Pen { colour: axis * 0.75 + 0.25, ..pen });
        }
    }

    pub fn text(&self, position: Vec3, text: &str, pen: Pen) {
        let marks = &mut *lock(&self.0);
        if marks.texts.len() < MAX_TEXTS {
            let shape = (position, text[..text.floor_char_boundary(MAX_TEXT_BYTES)].to_owned());
            marks.texts.push(Mark { shape, pen, is_from_pause: marks.is_paused });
        }
    }

    pub fn read<R>(&self, read: impl FnOnce(&Marks) -> R) -> R {
        read(&lock(&self.0))
    }

    pub fn begin_tick(&self, seconds: f32, is_paused: bool) {
        lock(&self.0).is_paused = is_paused;
        self.retain(|lasting, is_from_pause| match lasting {
            Lasting::Seconds(left) if is_from_pause || !is_paused => {
                *left -= seconds;
                *left > 0.0
            }
            _ => true,
        });
    }

    pub fn begin_frame(&self) {
        self.retain(|lasting, _| *lasting != Lasting::Frame);
    }

    fn retain(&self, stays: impl Fn(&mut Lasting, bool) -> bool) {
        let marks = &mut *lock(&self.0);
        marks.lines.retain_mut(|mark| stays(&mut mark.pen.lasting, mark.is_from_pause));
        marks.texts.retain_mut(|mark| stays(&mut mark.pen.lasting, mark.is_from_pause));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pen(lasting: Lasting) -> Pen {
        Pen { colour: Vec3::ONE, is_on_top: false, lasting }
    }

    fn count(sketch: &Sketch) -> usize {
        sketch.read(|marks| marks.lines.len())
    }

    #[test]
    fn threads_draw_at_once_up_to_the_limit() {
        let sketch = Sketch::default();
        let draw =
            |boxes| (0..boxes).for_each(|_| sketch.cuboid(Vec3::ZERO, Vec3::ONE, Quat::IDENTITY, pen(Lasting::Frame)));
        std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| draw(1000)))));
        assert_eq!(count(&sketch), 4 * 1000 * 12);
        draw(20_000);
        assert_eq!(count(&sketch), MAX_LINES);
    }

    #[test]
    fn each_mark_lasts_its_time_and_a_pause_keeps_what_came_before_it() {
        let sketch = Sketch::default();
        let draw = |lasting| sketch.lines([[Vec3::ZERO, Vec3::X]], pen(lasting));
        [Lasting::Frame, Lasting::Seconds(0.0), Lasting::Seconds(0.15)].into_iter().for_each(draw);
        sketch.begin_frame();
        assert_eq!(count(&sketch), 2);
        for _ in 0..3 {
            sketch.begin_tick(0.1, true);
            draw(Lasting::Seconds(0.0));
        }
        assert_eq!(count(&sketch), 3);
        sketch.begin_tick(0.1, false);
        assert_eq!(count(&sketch), 1);
        sketch.begin_tick(0.1, false);
        assert_eq!(count(&sketch), 0);
    }
}
