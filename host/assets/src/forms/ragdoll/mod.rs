//! What `.ragdoll` files say. All of a body is given in the model's rest pose, along the model's axes, and from its joint:
//! that means the same whatever axes an exporter gives joints.

mod draft;
mod fitting;
mod ranges;

use super::graph::find_named;
use glam::{Quat, Vec2, Vec3};
use moonseed_base::{Error, Reflect, Result, table_text::Document};
use std::collections::BTreeMap;

pub const RAGDOLL_FORMAT: u32 = 1;
/// So that a set of them is one word.
pub const MAX_LIMBS: usize = 64;
const BUILT_IN_PROFILES: [(&str, LimbMode); 3] =
    [("kinematic", LimbMode::Kinematic), ("active", LimbMode::Active), ("limp", LimbMode::Limp)];

/// What a `.ragdoll` file holds beside its `format`.
#[derive(Reflect, Clone, Debug)]
pub struct RagdollDescription {
    /// Up to 64, each under the name of its joint. One hangs on the nearest above it in the skeleton, or else on the first.
    pub bodies: BTreeMap<String, RagdollBody>,
    /// What moves the bodies, by name. `kinematic`, `active` and `limp` are there unless they are given here.
    pub profiles: BTreeMap<String, RagdollProfile>,
    /// What can be cut off, by name: a body, with all that hang on it.
    pub parts: BTreeMap<String, String>,
    /// Of every body: 0 is ice, and 1 is rubber.
    #[field(default = 0.8, min = 0.0, max = 100.0)]
    pub friction: f32,
}

/// The form of a `RagdollBody`.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum LimbShape {
    /// A capsule along Y, before its rotation.
    Capsule,
    /// A box.
    Box,
    /// A sphere as wide as the size's largest component.
    Sphere,
}

/// How a `RagdollBody` hangs on the one above it.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum LimbLink {
    /// Its axis leans within a cone, and it twists about that axis.
    Ball,
    /// It turns about its axis alone.
    Hinge,
    /// It does not move.
    Fixed,
}

/// One body of a ragdoll. All of it is as in the model's rest pose, along the model's axes.
#[derive(Reflect, Clone, Debug)]
pub struct RagdollBody {
    /// Its form.
    pub shape: LimbShape,
    /// Its full extent.
    #[field(default = Vec3::new(0.1, 0.3, 0.1), above = 0.0, unit = "m")]
    pub size: Vec3,
    /// Where its centre is, from the joint.
    #[field(unit = "m")]
    pub offset: Vec3,
    /// Turns it about its centre.
    pub rotation: Quat,
    /// One that is under an eighth of a neighbour counts as that much.
    #[field(default = 3.0, min = 0.001, max = 1e6, unit = "kg")]
    pub mass: f32,
    /// How it hangs on the body above it.
    pub link: LimbLink,
    /// What it twists or hinges about. Left out, it points from the joint to the centre.
    pub axis: Option<Vec3>,
    /// For a ball, the middle of the directions that its axis can have. Left out, it is the axis.
    pub cone: Option<Vec3>,
    /// For a ball, how far its axis can lean from that.
    #[field(default = 0.7, min = 0.0, max = 2.5, unit = "rad")]
    pub swing: f32,
    /// The least and the most that it turns about its axis, by the right hand.
    #[field(default = Vec2::new(-0.4, 0.4), min = -3.1, max = 3.1, unit = "rad")]
    pub twist: Vec2,
    /// The bodies that it passes through, beside the one that it hangs on and those that it overlaps at rest.
    pub ignores: Vec<String>,
}

/// What moves a body of a ragdoll, from the most control to the least.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum LimbMode {
    /// The animation alone. It can still be hit.
    Kinematic,
    /// Physics, with motors that follow the animation.
    Active,
    /// Physics alone.
    Limp,
}

/// One way for a ragdoll to be.
#[derive(Reflect, Clone, Debug)]
pub struct RagdollProfile {
    /// Of all bodies, but for those below.
    pub mode: LimbMode,
    /// Multiplies the force of the motors of active bodies.
    #[field(default = 1.0, min = 0.0, max = 100.0)]
    pub strength: f32,
    /// How firmly the first body, if it is active, is held where the animation has it. At 0 the ragdoll falls, still moving its limbs.
    #[field(default = 1.0, min = 0.0, max = 100.0)]
    pub hold: f32,
    /// Exceptions, each for a body and all that hang on it.
    pub bodies: BTreeMap<String, LimbSetting>,
}

/// An exception in a `RagdollProfile`. What it leaves out comes from the body above.
#[derive(Reflect, Clone, Debug)]
pub struct LimbSetting {
    /// What moves it.
    pub mode: Option<LimbMode>,
    /// Multiplies the force of its motor.
    #[field(min = 0.0, max = 100.0)]
    pub strength: Option<f32>,
}

/// A description that agrees with itself.
#[derive(Debug, Default)]
pub struct RagdollFile {
    pub description: RagdollDescription,
    /// Where each body is, like `assets/hero.ragdoll:12:5`.
    pub places: BTreeMap<String, String>,
}

impl RagdollDescription {
    fn check(&self) -> Result<()> {
        let known = |name: &str| find_named("body", name, self.bodies.keys().map(String::as_str)).map(drop);
        if !(1..=MAX_LIMBS).contains(&self.bodies.len()) {
            return Err(
                Error::new(format!("there are from 1 to {MAX_LIMBS}, got {}", self.bodies.len())).within("bodies")
            );
        }
        for (name, body) in &self.bodies {
            let at = |field, error: Error| error.within_path(&["bodies", name, field]);
            body.ignores.iter().try_for_each(|other| known(other)).map_err(|error| at("ignores", error))?;
            if body.twist.x > body.twist.y {
                return Err(at("twist", Error::new(format!("the least, {}, is above the most", body.twist.x))));
            }
            for (field, direction) in [("axis", body.axis), ("cone", body.cone)] {
                if direction.is_some_and(|it| it.try_normalize().is_none()) {
                    return Err(at(field, Error::new("its length is zero")));
                }
            }
        }
        for (name, body) in self.profiles.iter().flat_map(|(name, it)| it.bodies.keys().map(move |body| (name, body))) {
            known(body).map_err(|error| error.within_path(&["profiles", name, "bodies", body]))?;
        }
        self.parts.iter().try_for_each(|(name, body)| known(body).map_err(|error| error.within_path(&["parts", name])))
    }

    fn with_built_in_profiles(mut self) -> Self {
        for (name, mode) in BUILT_IN_PROFILES {
            self.profiles.entry(name.to_owned()).or_insert(RagdollProfile { mode, ..Default::default() });
        }
        self
    }
}

impl RagdollFile {
    pub(crate) fn new(description: RagdollDescription, document: &Document) -> Result<Self> {
        description.check()?;
        let places = description.bodies.keys().map(|name| (name.clone(), document.place(["bodies", name]))).collect();
        Ok(Self { description: description.with_built_in_profiles(), places })
    }
}
