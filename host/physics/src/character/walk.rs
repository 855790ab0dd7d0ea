//! One move of a character: out of what it overlaps, then up, along the ground, and down.

use super::surroundings::{Contact, SLOP, Surroundings};
use glam::{Vec2, Vec3};
use rapier3d::prelude::ColliderHandle;

/// How many surfaces one part of a move may glance off.
const MAX_SLIDES: usize = 5;
/// A long move goes in strides of the capsule's radius, so that it takes stairs one by one; but in no more than these.
const MAX_STRIDES: f32 = 32.0;
/// Ground this near is stood on.
const GROUND_REACH: f32 = 0.01;
/// How far to either side of an edge its faces are looked for.
const NUDGE: f32 = 0.005;

pub fn flat(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

#[derive(Clone, Copy)]
pub struct Walk<'a> {
    world: &'a Surroundings<'a>,
    step_height: f32,
    /// The cosine and sine of the steepest slope.
    steepest: Vec2,
    pub feet: Vec3,
    pub ground: Option<Contact>,
}

impl<'a> Walk<'a> {
    pub fn new(world: &'a Surroundings, feet: Vec3, step_height: f32, max_slope: f32) -> Self {
        Self { world, step_height, steepest: Vec2::from_angle(max_slope), feet, ground: None }
    }

    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.steepest.x - 1e-4
    }

    /// Whether a contact is on the edge of a step: it has a tread, and ground no more than a step below that.
    fn is_step(&self, contact: &Contact) -> bool {
        let outwards = flat(contact.normal).normalize_or_zero() * NUDGE;
        let face = |point: Vec3, depth| self.world.face_below(point, depth).filter(|face| self.is_walkable(face.1));
        let Some((top, _)) = face(contact.point - outwards + Vec3::Y * NUDGE * 4.0, NUDGE * 8.0) else { return false };
        // Stairs may be open just in front of a tread, or steep enough to be two steps down under the capsule's axis.
        let mut fronts = [contact.point + outwards, self.feet].into_iter();
        fronts.any(|front| face(front.with_y(top + NUDGE * 4.0), self.step_height + NUDGE * 5.0).is_some())
    }

    fn is_ground(&self, contact: &Contact) -> bool {
        self.is_walkable(contact.normal) || contact.normal.y > 0.01 && !contact.is_dynamic && self.is_step(contact)
    }

    fn advance(&mut self, motion: Vec3, ignored: Option<ColliderHandle>) -> Option<(f32, Contact)> {
        let (share, contact) = self.world.sweep(self.feet, motion, ignored);
        self.feet += motion * share;
        contact.map(|contact| (1.0 - share, contact))
    }

    /// Goes with the ground, which has moved, as far as the rest of the world allows.
    pub fn ride(&mut self, motion: Vec3, ground: ColliderHandle) {
        for part in [Vec3::Y * motion.y, flat(motion)] {
            self.advance(part, Some(ground));
        }
    }

    /// Gets out of what it overlaps, and finds what it stands on. Dynamic bodies are the solver's to get out of it.
    pub fn settle(&mut self) {
        for _ in 0..MAX_SLIDES {
            let overlaps = self.world.contacts(self.feet, 0.0).filter(|it| it.gap < -SLOP / 2.0 && !it.is_dynamic);
            let Some(deepest) = overlaps.min_by(|a, b| a.gap.total_cmp(&b.gap)) else { break };
            // Straight up out of a slope, or it would creep down it.
            let way_out = if self.is_walkable(deepest.normal) { Vec3::Y / deepest.normal.y } else { deepest.normal };
            self.feet -= way_out * deepest.gap;
        }
        self.find_ground();
    }

    fn find_ground(&mut self) {
        let grounds = self.world.contacts(self.feet, GROUND_REACH).filter(|contact| self.is_ground(contact));
        self.ground = grounds.min_by(|a, b| a.gap.total_cmp(&b.gap));
    }

    /// Makes the move. `walls` gains what stood in its way.
    pub fn go(&mut self, wish: Vec3, radius: f32, walls: &mut Vec<Contact>) {
        if wish.y > 0.0 {
            self.ground = None;
            self.slide_vertically(wish.y);
        }
        let strides = (flat(wish).length() / radius).ceil().min(MAX_STRIDES);
        for _ in 0..strides as usize {
            self.stride(flat(wish) / strides, walls);
        }
        if wish.y <= 0.0 && self.ground.is_none() {
            self.slide_vertically(wish.y);
        }
    }

    fn stride(&mut self, motion: Vec3, walls: &mut Vec<Contact>) {
        let start = *self;
        let wall = self.slide_along(motion, walls);
        let Some(ground) = start.ground else { return };
        let progress = |walk: &Self| (walk.feet - start.feet).dot(motion);
        let stepped = wall.filter(|wall| !wall.is_dynamic).and_then(|wall| start.step_up(motion, &ground, &wall));
        match stepped.filter(|stepped| progress(stepped) > progress(self) + motion.length_squared() * 0.01) {
            Some(stepped) => *self = stepped,
            None => self.keep_to_ground(&ground, motion.length()),
        }
    }

    /// Keeps its speed over the ground on slopes, and glances off walls. Returns the first wall.
    fn slide_along(&mut self, motion: Vec3, walls: &mut Vec<Contact>) -> Option<Contact> {
        let (first_wall, mut rest, mut slope) = (walls.len(), motion, Vec3::Y);
        let highest_step = self.ground.map_or(f32::INFINITY, |ground| ground.point.y + self.step_height);
        for _ in 0..MAX_SLIDES {
            let Some((share, contact)) = self.advance(rest.with_y(-slope.dot(rest) / slope.y), None) else { break };
            rest *= share;
            // The round foot would roll over a low edge, whatever the step height.
            if self.is_walkable(contact.normal) && (contact.point.y <= highest_step || self.is_step(&contact)) {
                slope = contact.normal;
                continue;
            }
            let away = flat(contact.normal).normalize_or(-rest.normalize_or_zero());
            rest -= away * rest.dot(away).min(0.0);
            let is_cornered = walls[first_wall..].iter().any(|wall| wall.normal.dot(rest) < -1e-3 * rest.length());
            walls.push(contact);
            if is_cornered || rest.dot(motion) <= motion.length_squared() * 1e-6 {
                break;
            }
        }
        walls.get(first_wall).copied()
    }

    /// The stride again, lifted over the wall that stopped it, if that brings it down on a step.
    fn step_up(mut self, motion: Vec3, ground: &Contact, wall: &Contact) -> Option<Self> {
        let (start, highest_step) = (self.feet.y, ground.point.y + self.step_height + NUDGE);
        // No higher than it must, for the sake of low ceilings.
        let top = if wall.normal.y > 0.01 { highest_step.min(wall.point.y + NUDGE) } else { highest_step };
        self.advance(Vec3::Y * (top - start).max(0.0), None);
        self.slide_along(motion, &mut Vec::new());
        let (_, landing) = self.advance(Vec3::Y * (start - self.feet.y - GROUND_REACH), None)?;
        self.ground = Some(landing);
        (self.is_ground(&landing) && (landing.point.y <= highest_step || self.is_step(&landing))).then_some(self)
    }

    /// Follows the ground down a slope or a step, and leaves it at a ledge.
    fn keep_to_ground(&mut self, ground: &Contact, stride: f32) {
        let drop = self.step_height.max(stride * self.steepest.y / self.steepest.x.max(0.1)) + GROUND_REACH;
        let mut lowered = *self;
        let landing = lowered.advance(Vec3::NEG_Y * drop, None).map(|(_, contact)| contact);
        match landing.filter(|landing| landing.point.y >= ground.point.y - drop && lowered.is_ground(landing)) {
            Some(landing) => (self.feet, self.ground) = (lowered.feet, Some(landing)),
            None => self.find_ground(),
        }
    }

    /// Ends at ground or at a ceiling, and slides off what is steeper.
    fn slide_vertically(&mut self, height: f32) {
        let (mut rest, mut last) = (Vec3::Y * height, None::<Vec3>);
        for _ in 0..MAX_SLIDES {
            let Some((share, contact)) = self.advance(rest, None) else { break };
            if height < 0.0 && self.is_ground(&contact) {
                return self.ground = Some(contact);
            } else if height > 0.0 && self.is_walkable(-contact.normal) {
                return;
            }
            rest = (rest * share).reject_from_normalized(contact.normal);
            if let Some(other) = last.replace(contact.normal).filter(|other| other.dot(rest) < 0.0) {
                let crease = other.cross(contact.normal).normalize_or_zero();
                // Wedged between two steep faces it must be able to jump out, so that counts as ground.
                if crease.y.abs() <= self.steepest.y {
                    return self.ground = (height < 0.0).then_some(contact);
                }
                rest = rest.project_onto_normalized(crease);
            }
        }
        if height <= 0.0 {
            self.find_ground();
        }
    }
}
