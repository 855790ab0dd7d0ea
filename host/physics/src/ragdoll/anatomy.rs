//! A ragdoll's description, laid on a skeleton. A body's frame is at its joint, and at rest has the model's axes.

use crate::joint::{limit_swing, twist_of};
use glam::{Quat, Vec3};
use moonseed_assets::{
    LimbLink, LimbMode, LimbShape, RagdollBody, RagdollDescription, RagdollProfile, graph::find_named,
};
use moonseed_base::Result;
use rapier3d::{parry::query::intersection_test, prelude::*};

/// The solver cannot keep a joint together between bodies that differ by more, in mass and in inertia.
const MAX_MASS_RATIO: f32 = 8.0;
const MAX_INERTIA_RATIO: f32 = 10.0;
/// Likewise between the axes of one body.
const MAX_SLENDERNESS: f32 = 3.0;
const MIN_EXTENT: f32 = 0.01;

/// A bit for each limb.
pub type LimbSet = u64;

pub struct Limb {
    pub name: String,
    /// It comes earlier. Only the first has none.
    pub parent: Option<usize>,
    /// Of its joint, in the model's space.
    pub rest: Vec3,
    pub(super) settings: RagdollBody,
    /// Itself and all that hang on it.
    pub below: LimbSet,
    pub(super) ignored: LimbSet,
    pub(super) mass: f32,
    /// About its shape's axes.
    inertia: Vec3,
}

pub struct Anatomy {
    pub limbs: Vec<Limb>,
    pub description: RagdollDescription,
}

impl Limb {
    /// With its place in the body's frame.
    pub(super) fn shape(&self, scale: f32) -> (Pose, SharedShape) {
        let half = (self.settings.size * scale).max(Vec3::splat(MIN_EXTENT)) / 2.0;
        let radius = half.x.max(half.z);
        let shape = match self.settings.shape {
            LimbShape::Capsule => SharedShape::capsule_y((half.y - radius).max(0.0), radius),
            LimbShape::Box => SharedShape::cuboid(half.x, half.y, half.z),
            LimbShape::Sphere => SharedShape::ball(half.max_element()),
        };
        (Pose::from_parts(self.settings.offset * scale, self.settings.rotation), shape)
    }

    /// In its shape's frame.
    pub(super) fn mass_properties(&self, scale: f32) -> MassProperties {
        let volume = scale * scale * scale;
        MassProperties::new(Vec3::ZERO, self.mass * volume, self.inertia * volume * scale * scale)
    }

    /// What keeps it on the limb above, and within its range. Its first frame has yet to be put in its place.
    pub(super) fn link(&self) -> GenericJoint {
        let RagdollBody { link, swing, twist, .. } = self.settings;
        let axis = self.settings.axis.unwrap_or(self.settings.offset).normalize_or(Vec3::Y);
        let cone = self.settings.cone.filter(|_| link == LimbLink::Ball).map_or(axis, |cone| cone.normalize_or(axis));
        let mut joint = GenericJoint::new(match link {
            LimbLink::Ball => JointAxesMask::LOCKED_SPHERICAL_AXES,
            LimbLink::Hinge => JointAxesMask::LOCKED_REVOLUTE_AXES,
            LimbLink::Fixed => JointAxesMask::LOCKED_FIXED_AXES,
        });
        joint.local_frame2.rotation = Quat::from_rotation_arc(Vec3::X, axis);
        joint.local_frame1.rotation = Quat::from_rotation_arc(axis, cone) * joint.local_frame2.rotation;
        match link {
            // Its muscle bounds its twist.
            LimbLink::Ball => limit_swing(&mut joint, swing),
            LimbLink::Hinge => _ = joint.set_limits(JointAxis::AngX, twist.to_array()),
            LimbLink::Fixed => {}
        }
        joint
    }

    /// The nearest turn on the limb above that its range allows.
    pub(super) fn confine(&self, turn: Quat) -> Quat {
        let (RagdollBody { link, swing, twist, .. }, joint) = (&self.settings, self.link());
        let (first, second) = (joint.local_frame1.rotation, joint.local_frame2.rotation);
        let whole = first.inverse() * turn * second;
        let (way, lean) = Quat::from_rotation_arc(Vec3::X, (whole * Vec3::X).normalize_or(Vec3::X)).to_axis_angle();
        let lean = if *link == LimbLink::Ball { lean.min(*swing) } else { 0.0 };
        let twist = if *link == LimbLink::Fixed { 0.0 } else { twist_of(whole).clamp(twist.x, twist.y) };
        first * Quat::from_axis_angle(way, lean) * Quat::from_rotation_x(twist) * second.inverse()
    }
}

impl Anatomy {
    /// Takes each body's name, the body that it hangs on, and the place of its joint; parents first.
    pub fn new(description: RagdollDescription, bones: Vec<(String, Option<usize>, Vec3)>) -> Self {
        let mut limbs: Vec<Limb> = Vec::new();
        for (index, (name, parent, rest)) in bones.into_iter().enumerate() {
            let (settings, above) = (description.bodies[&name].clone(), parent.map(|parent| &limbs[parent]));
            let mass = above.map_or(0.0, |it| it.mass / MAX_MASS_RATIO).max(settings.mass);
            let mut limb =
                Limb { name, parent, rest, settings, below: 1 << index, ignored: 0, mass, inertia: Vec3::ZERO };
            let solid = limb.shape(1.0).1.mass_properties(1.0);
            let inertia = solid.principal_inertia() * mass / solid.mass();
            let least = above.map_or(0.0, |it| it.inertia.max_element() / MAX_INERTIA_RATIO);
            limb.inertia = inertia.max(Vec3::splat(least.max(inertia.max_element() / MAX_SLENDERNESS)));
            limbs.push(limb);
        }
        for index in (0..limbs.len()).rev() {
            let Limb { parent: Some(parent), below, mass, inertia, .. } = limbs[index] else { continue };
            let above = &mut limbs[parent];
            above.below |= below;
            above.mass = above.mass.max(mass / MAX_MASS_RATIO);
            above.inertia = above.inertia.max(Vec3::splat(inertia.max_element() / MAX_INERTIA_RATIO));
        }
        let solids: Vec<_> = limbs.iter().map(|it| it.shape(1.0)).collect();
        for (a, b) in (0..limbs.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let [first, second] = [a, b].map(|at| Pose::from_translation(limbs[at].rest) * solids[at].0);
            let overlaps =
                intersection_test(&first, &*solids[a].1, &second, &*solids[b].1).is_ok_and(|it| it.intersecting);
            let names = |own: usize, other: usize| limbs[own].settings.ignores.contains(&limbs[other].name);
            if overlaps || limbs[b].parent == Some(a) || names(a, b) || names(b, a) {
                limbs[a].ignored |= 1 << b;
                limbs[b].ignored |= 1 << a;
            }
        }
        Self { limbs, description }
    }

    pub fn find_limb(&self, name: &str) -> Result<usize> {
        find_named("body", name, self.limbs.iter().map(|limb| limb.name.as_str()))
    }

    /// The first limb of a part. A body's name stands for the part that starts with it.
    pub fn find_part(&self, name: &str) -> Result<usize> {
        let parts = &self.description.parts;
        find_named("part or body", name, parts.keys().chain(self.description.bodies.keys()).map(String::as_str))?;
        self.find_limb(parts.get(name).map_or(name, String::as_str))
    }

    pub fn find_profile(&self, name: &str) -> Result<&RagdollProfile> {
        let profiles = &self.description.profiles;
        find_named("profile", name, profiles.keys().map(String::as_str)).map(|_| &profiles[name])
    }

    /// Each limb's mode and strength.
    pub(super) fn settings_in(&self, profile: &RagdollProfile) -> Vec<(LimbMode, f32)> {
        let mut all: Vec<(LimbMode, f32)> = Vec::with_capacity(self.limbs.len());
        for limb in &self.limbs {
            let (mode, strength) = limb.parent.map_or((profile.mode, profile.strength), |parent| all[parent]);
            let own = profile.bodies.get(&limb.name);
            all.push((own.and_then(|it| it.mode).unwrap_or(mode), own.and_then(|it| it.strength).unwrap_or(strength)));
        }
        all
    }
}
