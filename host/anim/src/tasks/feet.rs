//! Foot IK. Clips are made on a floor at the entity's origin, and each foot is moved by how far the real ground lies from
//! that. The hips sink until all feet reach, and a foot that is down is held where it landed. All is in world space.

use super::{Footing, Limb, Setting, Support, arc, partly};
use crate::{
    Binding, Joint,
    motion::{approach, easing},
    pose::Pose,
};
use glam::Vec3;
use moonseed_assets::graph::{Feet, Foot};
use moonseed_base::Reflect;

/// The seconds in which a foot takes to the ground, lets go of it, tilts, and returns to its animated place.
const LANDING: f32 = 0.03;
const LIFTING: f32 = 0.1;
const TILTING: f32 = 0.04;
const RETURNING: f32 = 0.08;
/// How fast a foot climbs an edge that it slides over, in m/s.
const CLIMBING: f32 = 4.0;
/// In metres.
const RAISED_HEEL: f32 = 0.005;
/// A longer move in one tick is a teleport.
const LONGEST_STRIDE: f32 = 2.0;
/// The least Y of a normal that a foot tilts to.
const STEEPEST: f32 = 0.6;
/// A leg that is quite straight snaps.
const STRAIGHTEST: f32 = 0.995;

/// What one foot remembers.
#[derive(Reflect, Clone, Copy)]
struct Foothold {
    /// How firmly it is down, from 0 to 1.
    plant: f32,
    /// Whether it is being kept from sliding.
    is_held: bool,
    /// From its animated place to where it stands.
    shift: Vec3,
    /// Where it was animated.
    ankle: Vec3,
    /// Likewise.
    toe: Vec3,
    /// Of the ground.
    height: f32,
    /// Likewise.
    #[field(default = Vec3::Y)]
    normal: Vec3,
    /// Likewise.
    support: Option<Support>,
    /// How far that has carried it in the last step.
    carried: Vec3,
}

/// What foot IK remembers.
#[derive(Reflect, Clone)]
pub(crate) struct Stance {
    /// Where the entity was.
    floor: Vec3,
    /// How far the hips are raised.
    hips: f32,
    /// In the node's order.
    feet: Vec<Foothold>,
}

pub(crate) struct FootOrder<'a> {
    pub binding: &'a Binding,
    pub feet: &'a Feet,
    /// How far each foot's event is under way.
    pub levels: &'a [f32; Feet::MAX],
    pub weight: f32,
    pub seconds: f32,
    pub setting: &'a Setting<'a>,
}

impl FootOrder<'_> {
    fn floor(&self) -> Vec3 {
        self.setting.world_from_model.translation
    }

    fn place(&self, pose: &Pose, joint: usize) -> Vec3 {
        let own = self.binding.skeleton.locate(pose, self.binding.joints[joint]).translation;
        self.setting.world_from_model.transform_point3(own)
    }

    /// Above the floor.
    fn height_at_rest(&self, joint: usize) -> f32 {
        self.setting
            .world_from_model
            .transform_vector3(self.binding.skeleton.at_rest(self.binding.joints[joint]).translation)
            .y
    }

    /// Where a toe would be in a higher stair, the foot stands on that.
    fn find_ground(&self, ankle: Vec3, toe: Option<Vec3>) -> Footing {
        let (floor, reach) = (self.floor().y, self.feet.reach);
        let cast = |point: Vec3| {
            let found = (self.setting.ground)(point.with_y(floor + reach), 2.0 * reach)?;
            Some(if found.normal.y < STEEPEST { Footing { normal: Vec3::Y, ..found } } else { found })
        };
        let below_toe = toe.and_then(|toe| Some((cast(toe)?, toe))).map(|(ground, toe)| {
            let fall = (toe - ankle).with_y(0.0).dot(ground.normal) / ground.normal.y;
            Footing { height: ground.height + fall, ..ground }
        });
        let highest = cast(ankle).into_iter().chain(below_toe).max_by(|a, b| a.height.total_cmp(&b.height));
        highest.unwrap_or(Footing { height: floor, normal: Vec3::Y, support: None })
    }

    fn follow(&self, pose: &Pose, foot: &Foot, level: f32, last: Option<Foothold>) -> Foothold {
        let (toe_joint, seconds) = (foot.toe.unwrap_or(foot.joints[2]), self.seconds);
        let (ankle, toe) = (self.place(pose, foot.joints[2]), self.place(pose, toe_joint));
        let is_held = foot.event.is_some() && level >= 0.5;
        let stays = last.is_some_and(|last| is_held && last.is_held);
        let shift = match last {
            Some(last) if stays => {
                // A foot rolls from heel to toe, and what is lower must stay.
                let is_on_toe = toe.y - self.height_at_rest(toe_joint) < ankle.y - self.height_at_rest(foot.joints[2]);
                last.shift - if is_on_toe { toe - last.toe } else { ankle - last.ankle }.with_y(0.0)
            }
            last => last.map_or(Vec3::ZERO, |last| last.shift * (1.0 - easing(seconds, RETURNING))),
        };
        let near = shift.clamp_length_max(self.feet.hold);
        let Footing { height, normal, support } = self.find_ground(ankle + near, foot.toe.map(|_| toe + near));
        let carried = support
            .zip(last.and_then(|last| last.support))
            .map_or(Vec3::ZERO, |(now, before)| now.carriage(&before, ankle + near));
        let shift = (shift + if stays { carried.with_y(0.0) } else { Vec3::ZERO }).clamp_length_max(self.feet.hold);
        let now = Foothold { plant: level, is_held, shift, ankle, toe, height, normal, support, carried };
        let Some(last) = last else { return now };
        let moved = (ankle + shift - last.ankle - last.shift - carried).with_y(0.0);
        // A heel that rolls forwards over an edge is still standing on it.
        let is_rolling = stays && ankle.y - self.floor().y > self.height_at_rest(foot.joints[2]) + RAISED_HEEL;
        let as_before = last.height + carried.y - moved.dot(last.normal) / last.normal.y.max(STEEPEST);
        let height = if is_rolling { height.max(as_before) } else { height };
        let most = CLIMBING * seconds + carried.y.abs() + moved.length();
        Foothold {
            plant: approach(last.plant, level, seconds, if level > last.plant { LANDING } else { LIFTING }),
            height: height.clamp(last.height - most, last.height + most),
            normal: last.normal.lerp(normal, easing(seconds, TILTING)).normalize_or(Vec3::Y),
            ..now
        }
    }

    /// Where an ankle is when its foot is down.
    fn planted(&self, hold: &Foothold) -> Vec3 {
        (hold.ankle + hold.shift).with_y(hold.height + (hold.ankle.y - self.floor().y) / hold.normal.y.max(STEEPEST))
    }

    fn raise_hips(&self, pose: &Pose, stance: &Stance, is_new: bool) -> f32 {
        let wanted = stance.feet.iter().map(|it| (self.planted(it).y - it.ankle.y) * it.plant).fold(f32::MAX, f32::min);
        // A controller takes a stair in one tick, and the body must not.
        let moved = self.floor() - stance.floor - stance.feet[0].carried;
        let is_on_ground = stance.feet.iter().any(|it| it.plant > 0.0);
        let jolt = if is_on_ground && moved.y.abs() > moved.with_y(0.0).length() + 0.01 { moved.y } else { 0.0 };
        let last = if is_new { wanted } else { stance.hips - jolt };
        let mut hips = last + (wanted - last) * easing(self.seconds, self.feet.smoothing);
        for (foot, hold) in self.feet.feet.iter().zip(&stance.feet) {
            let [thigh, knee, ankle] = foot.joints.map(|joint| self.place(pose, joint));
            let length = ((thigh.distance(knee) + knee.distance(ankle)) * STRAIGHTEST).max(thigh.distance(ankle));
            let way = self.planted(hold) - thigh;
            let highest = way.y + (length * length - way.with_y(0.0).length_squared()).max(0.0).sqrt();
            hips = hips.min(highest + (1.0 - hold.plant) * self.feet.reach);
        }
        hips.clamp(-self.feet.reach, self.feet.reach)
    }

    pub fn stand(&self, pose: &mut Pose, memory: &mut Option<Stance>) {
        let (skeleton, floor, to_model) =
            (&self.binding.skeleton, self.floor(), self.setting.world_from_model.inverse());
        let is_finite =
            |foot: &Foot| foot.joints.iter().chain(&foot.toe).all(|it| self.place(pose, *it).abs().max_element() < 1e9);
        if !to_model.is_finite() || !self.feet.feet.iter().all(is_finite) {
            return;
        }
        memory.take_if(|it| it.feet.len() != self.feet.feet.len() || it.floor.distance(floor) > LONGEST_STRIDE);
        let is_new = memory.is_none();
        let stance = memory.get_or_insert_with(|| Stance {
            floor,
            hips: 0.0,
            feet: vec![Foothold::default(); self.feet.feet.len()],
        });
        for ((foot, hold), level) in self.feet.feet.iter().zip(&mut stance.feet).zip(self.levels) {
            *hold = self.follow(pose, foot, *level, (!is_new).then_some(*hold));
        }
        (stance.hips, stance.floor) = (self.raise_hips(pose, stance, is_new), floor);

        let hips = self.binding.joints[self.feet.hips];
        let above = skeleton.parent(hips).map_or(glam::Mat3::IDENTITY, |parent| skeleton.locate(pose, parent).matrix3);
        let (raise, local) =
            (above.inverse() * to_model.transform_vector3(Vec3::Y * stance.hips * self.weight), pose.get(hips));
        pose.set(
            hips,
            &Joint { position: local.position + if raise.is_finite() { raise } else { Vec3::ZERO }, ..local },
        );
        for (foot, hold) in self.feet.feet.iter().zip(&stance.feet) {
            // A foot in the air goes with the hips, but not into the ground.
            let lowest = hold.height + (hold.ankle.y - stance.floor.y).min(self.height_at_rest(foot.joints[2]));
            let lifted = (hold.ankle + hold.shift).with_y((hold.ankle.y + stance.hips).max(lowest));
            let goal = hold.ankle.lerp(lifted.lerp(self.planted(hold), hold.plant), self.weight);
            let (joints, target) =
                (foot.joints.map(|joint| self.binding.joints[joint]), to_model.transform_point3(goal));
            let turned =
                Limb { joints, target, pole: None, hint: self.binding.forward, weight: 1.0 }.reach(skeleton, pose);
            let tilt = arc(to_model.transform_vector3(Vec3::Y), to_model.transform_vector3(hold.normal));
            skeleton.turn(pose, joints[2], partly(tilt, hold.plant * self.weight) * turned.inverse());
        }
    }
}
