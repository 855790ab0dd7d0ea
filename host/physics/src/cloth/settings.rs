//! The components of cloth, plants and wind.

use glam::Vec3;
use moonseed_base::Reflect;

/// Which vertices of a `Cloth` stay where the model has them.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum ClothPins {
    /// Those whose vertex colour has no red. For the others, red is their share of `max_distance`.
    Painted,
    /// The highest, as of a banner.
    Top,
    /// Those furthest towards -X, as of a flag.
    Left,
}

/// A sphere that cloth stays out of, or with a second end a capsule that may taper.
#[derive(Reflect, Clone, Debug)]
pub struct ClothCollider {
    /// What it goes with: a joint of the entity's `Animator`, or else of its parent's. Left out, it is the entity.
    pub joint: Option<String>,
    /// From there, along the model's axes in its rest pose.
    #[field(unit = "m")]
    pub offset: Vec3,
    /// At that end.
    #[field(default = 0.1, above = 0.0, unit = "m")]
    pub radius: f32,
    /// The other end's. Left out, it is the same joint.
    pub to_joint: Option<String>,
    /// Likewise. Left out, it is zero on another joint, and otherwise there is no other end.
    #[field(unit = "m")]
    pub to_offset: Option<Vec3>,
    /// Left out, it is the same radius.
    #[field(above = 0.0, unit = "m")]
    pub to_radius: Option<f32>,
}

/// Lets parts of the entity's `Model` hang, swing and blow about. It is only for the eye: nothing in the simulation feels it.
#[derive(Reflect, Clone, Debug)]
pub struct Cloth {
    /// The parts whose vertices are simulated, up to 4,096 in all. With none, it is the whole model.
    pub parts: Vec<String>,
    /// Finer parts that are drawn in their place, and follow them.
    pub drives: Vec<String>,
    /// Which vertices are held.
    pub pins: ClothPins,
    /// How far a vertex may get from where the skeleton has it. Left out, it is twice the length of the cloth.
    #[field(min = 0.0, unit = "m")]
    pub max_distance: Option<f32>,
    /// How it resists folding, from silk at 0 to leather at 1.
    #[field(default = 0.1, min = 0.0, max = 1.0)]
    pub stiffness: f32,
    /// How much the air holds it. Light cloth has more.
    #[field(default = 3.0, min = 0.0, max = 100.0, unit = "1/s")]
    pub drag: f32,
    /// How fast it stops swinging.
    #[field(default = 1.5, min = 0.0, max = 100.0, unit = "1/s")]
    pub damping: f32,
    /// How much it ripples in moving air.
    #[field(default = 0.4, min = 0.0, max = 4.0)]
    pub flutter: f32,
    /// How much of its entity's starting and stopping it feels.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    pub inertia: f32,
    /// Multiplies the world's gravity.
    #[field(default = 1.0, min = -100.0, max = 100.0)]
    pub gravity_scale: f32,
    /// Multiplies the world's `Wind`.
    #[field(default = 1.0, min = 0.0, max = 100.0)]
    pub wind_scale: f32,
    /// Up to 32.
    pub colliders: Vec<ClothCollider>,
    /// Keeps it above the feet of the character that wears it.
    pub has_floor: bool,
    /// Whether it gives way to other characters and to bodies, as a curtain does.
    pub yields: bool,
    /// Farther than this from the camera, it keeps its shape.
    #[field(default = 80.0, min = 0.0, unit = "m")]
    pub detail_distance: f32,
}

/// Has the entity's `Model` bend away from characters and bodies, and spring back. It bends at its joints, or without a skeleton
/// along Y. It is only for the eye, and costs nothing while it stands still.
#[derive(Reflect, Clone, Debug)]
pub struct Foliage {
    /// How hard it springs back.
    #[field(default = 400.0, min = 1.0, max = 10000.0, unit = "1/s²")]
    pub stiffness: f32,
    /// How fast it stops swaying.
    #[field(default = 6.0, min = 0.5, max = 100.0, unit = "1/s")]
    pub damping: f32,
    /// How far a point of it may be pushed, as a share of its height.
    #[field(default = 0.7, min = 0.0, max = 2.0)]
    pub give: f32,
}

/// The wind that cloth feels. The newest active one counts.
#[derive(Reflect, Clone, Debug)]
pub struct Wind {
    /// In world space.
    #[field(default = Vec3::new(3.0, 0.0, 0.0), min = -1000.0, max = 1000.0, unit = "m/s")]
    pub velocity: Vec3,
    /// The share of that by which it rises and falls.
    #[field(default = 0.4, min = 0.0, max = 1.0)]
    pub gusts: f32,
}

/// Nearly a sine, with a period of 1.
pub(super) fn wave(phase: f32) -> f32 {
    let across = 2.0 * (phase - phase.floor()) - 1.0;
    4.0 * across * (across.abs() - 1.0)
}

impl Wind {
    /// A gust travels with the wind, so flags in a row take it one after the other.
    pub fn at(&self, place: Vec3, seconds: f64) -> Vec3 {
        let delay = place.dot(self.velocity) / self.velocity.length_squared().max(1.0);
        let gust = |rate: f64| wave(((seconds - f64::from(delay)) * rate).fract() as f32);
        self.velocity * (1.0 + self.gusts * (0.6 * gust(0.13) + 0.4 * gust(0.47)))
    }
}
