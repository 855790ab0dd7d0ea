//! The `Joint` component.

use glam::{Quat, Vec2, Vec3};
use moonseed_base::{Entity, Error, Reflect, Result};

/// What a `Joint` leaves free.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum JointKind {
    /// Nothing.
    Fixed,
    /// Turning about the axis.
    Hinge,
    /// Moving along the axis.
    Slider,
    /// Turning any way.
    Ball,
    /// Everything but getting further apart than the length.
    Rope,
    /// Everything, while it pulls and pushes towards the length.
    Spring,
}

/// Joins the nearest `RigidBody` on the entity or above it to something else. The two are at rest as they stand at its first
/// step. For several joints on one body, give each a child entity.
#[derive(Reflect, Clone, Debug)]
pub struct Joint {
    /// What it leaves free.
    pub kind: JointKind,
    /// What it holds on to; in a prefab, an id. One that is no part of a body leads, and feels nothing. Left out, it is the world.
    pub other: Option<Entity>,
    /// Where it is, in the entity's space.
    #[field(unit = "m")]
    pub anchor: Vec3,
    /// In the entity's space.
    #[field(default = Vec3::Y)]
    pub axis: Vec3,
    /// Where it holds on, in the other's space. Left out, that is where `anchor` starts; but a rope or a spring goes to the
    /// other's origin.
    #[field(unit = "m")]
    pub other_anchor: Option<Vec3>,
    /// Of a rope or a spring. Left out, it is as long as it starts.
    #[field(min = 0.0, unit = "m")]
    pub length: Option<f32>,
    /// The least and the most that it turns about its axis, in radians, or that it slides, in metres.
    pub limits: Option<Vec2>,
    /// How far a ball's axis may lean.
    #[field(min = 0.0, max = 3.1, unit = "rad")]
    pub swing: Option<f32>,
    /// Drives it about or along its axis, in rad/s or m/s. 0 is a brake. With a target, it is the most.
    pub motor_speed: Option<f32>,
    /// Drives it to an angle or a distance, and holds it there.
    pub motor_target: Option<f32>,
    /// The most that the motor has, in N·m or N.
    #[field(default = 1000.0, min = 0.0)]
    pub motor_force: f32,
    /// Of a spring.
    #[field(default = 100.0, above = 0.0, unit = "N/m")]
    pub stiffness: f32,
    /// Of a spring.
    #[field(default = 2.0, min = 0.0, unit = "N·s/m")]
    pub damping: f32,
    /// It breaks in a tick in which it bears more.
    #[field(above = 0.0, unit = "N")]
    pub break_force: Option<f32>,
    /// Whether the two bodies still collide. Left out, they do on a rope or a spring alone.
    pub collides: Option<bool>,
    /// Set when it breaks, or when the other is destroyed. False mends it, as the two stand then.
    pub broken: bool,
    /// Where it holds on, from its first step on.
    #[field(read_only)]
    pub rest: Option<JointRest>,
}

/// A joint at rest, as seen from its other entity.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct JointRest {
    /// Where it holds on.
    #[field(unit = "m")]
    pub position: Vec3,
    /// Takes X to its axis.
    pub rotation: Quat,
    /// How far its anchor was from there.
    #[field(unit = "m")]
    pub length: f32,
}

impl Joint {
    pub(super) fn keeps_distance(&self) -> bool {
        matches!(self.kind, JointKind::Rope | JointKind::Spring)
    }

    pub fn check(&self) -> Result<()> {
        match self.limits {
            _ if self.axis.try_normalize().is_none() => Err(Error::new("its length is zero").within("axis")),
            Some(Vec2 { x, y }) if x > y => {
                Err(Error::new(format!("the least, {x}, is above the most")).within("limits"))
            }
            Some(Vec2 { x, y }) if self.kind == JointKind::Hinge && y - x > std::f32::consts::TAU + 1e-3 => {
                Err(Error::new(format!("from {x} to {y} is more than a whole turn; angles are in radians"))
                    .within("limits"))
            }
            _ => Ok(()),
        }
    }

    /// Whether what it found at rest holds for these settings too.
    pub fn rests_like(&self, other: &Self) -> bool {
        let place = |it: &Self| (it.kind, it.other, it.anchor, it.axis, it.other_anchor, it.broken);
        place(self) == place(other)
    }
}
