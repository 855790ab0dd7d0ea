//! Ragdolls in the solver. They know nothing of skeletons: the animation comes in as a pose for each body, and the result
//! goes out the same way.

mod anatomy;
mod drive;
mod filter;
mod settling;
mod state;

pub use anatomy::{Anatomy, LimbSet};
pub(crate) use filter::Filter;
pub use state::{LimbState, RagdollState, ShownLimb};

use crate::{BodyState, Physics};
use glam::Vec3;
use moonseed_assets::{LimbMode, RagdollProfile};
use moonseed_base::Entity;
pub use rapier3d::prelude::Pose;
use rapier3d::prelude::*;
use std::sync::Arc;

/// Joints are not warm-started, and a body is a long chain of them.
const EXTRA_SUBSTEPS: usize = 8;
const EXTRA_ITERATIONS: usize = 1;
/// How many metres ahead a limb looks for contacts. Swept alone, it would be torn from the rest or driven into the floor.
const FORESIGHT: f32 = 0.5;

/// Marks the joints that are motors alone.
pub(crate) const MUSCLE: u128 = 1;

fn relaxed_muscle() -> GenericJoint {
    GenericJoint { user_data: MUSCLE, ..Default::default() }
}

/// A limb that is there.
#[derive(Clone)]
struct Member {
    body: RigidBodyHandle,
    collider: ColliderHandle,
    /// To the limb above. The first has none.
    link: Option<ImpulseJointHandle>,
    /// A joint of motors alone, since rapier has none on the axes of a cone. The first limb's goes to the world.
    muscle: ImpulseJointHandle,
    mode: LimbMode,
    strength: f32,
    /// Of it and all that hang on it, and their inertia about its joint.
    load: (f32, f32),
    /// From 0 to 1: how far it has let go of the animation.
    slack: f32,
    /// Likewise how far it has got back to that, from this pose. The pose is relative to the limb above.
    regained: (f32, Pose),
    /// What it was last driven towards, likewise relative.
    aim: Option<Pose>,
    /// Limbs that the animation left it inside. It passes through those until it is clear of them.
    entangled: LimbSet,
    /// Where it was when the ragdoll last stirred.
    mark: Vec3,
}

#[derive(Clone)]
pub(crate) struct Doll {
    anatomy: Arc<Anatomy>,
    scale: f32,
    members: Vec<Option<Member>>,
    /// The first limb that is there.
    top: usize,
    /// The fixed end of its muscle.
    post: RigidBodyHandle,
    hold: f32,
    /// The seconds for which all limbs have stayed near their marks.
    still_for: f32,
    /// Likewise for which it has been limp and slow.
    slow_for: f32,
    /// The entities whose colliders it passes through.
    companions: Vec<Entity>,
    /// Whether its kinematic limbs move what is not its own.
    pushes: bool,
}

/// What a ragdoll is made of.
pub struct RagdollOrder<'a> {
    pub anatomy: &'a Arc<Anatomy>,
    /// One limb with some of those that hang on it.
    pub present: LimbSet,
    pub scale: f32,
    pub layer: &'a str,
    /// Of each limb, in the world.
    pub animated: &'a [Pose],
}

impl Doll {
    fn members(&self) -> impl Iterator<Item = (usize, &Member)> {
        self.members.iter().enumerate().filter_map(|(index, member)| Some((index, member.as_ref()?)))
    }

    /// The limb above, if that is there.
    fn parent(&self, limb: usize) -> Option<usize> {
        self.anatomy.limbs[limb].parent.filter(|_| limb != self.top)
    }

    /// One of the poses that `of` gives, as the limb above sees it.
    fn relative(&self, limb: usize, of: impl Fn(usize) -> Pose) -> Pose {
        self.parent(limb).map_or(of(limb), |parent| of(parent).inverse() * of(limb))
    }

    fn pose(&self, limb: usize, bodies: &RigidBodySet) -> Pose {
        self.members[limb].as_ref().map_or(Pose::IDENTITY, |member| *bodies[member.body].position())
    }

    /// Whether nothing keeps it where its entity is.
    fn is_loose(&self) -> bool {
        self.members()
            .next()
            .is_some_and(|(_, top)| top.mode == LimbMode::Limp || top.mode == LimbMode::Active && self.hold == 0.0)
    }
}

impl Physics {
    /// It starts kinematic, in the animated pose.
    pub fn insert_ragdoll(&mut self, entity: Entity, order: &RagdollOrder) {
        self.remove_ragdoll(entity);
        let &RagdollOrder { anatomy, present, scale, layer, animated } = order;
        if present == 0 {
            return;
        }
        let (post, mut members) = (self.rapier.insert_body(RigidBodyBuilder::fixed()), Vec::<Option<Member>>::new());
        for (index, limb) in anatomy.limbs.iter().enumerate() {
            if present & 1 << index == 0 {
                members.push(None);
                continue;
            }
            let (tag, (place, shape)) = (u128::from(entity.bits()) | (index as u128 + 1) << 64, limb.shape(scale));
            let body = RigidBodyBuilder::kinematic_position_based().pose(animated[index]).user_data(tag);
            let collider = ColliderBuilder::new(shape)
                .position(place)
                .mass_properties(limb.mass_properties(scale))
                .collision_groups(self.config.groups(layer))
                .active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS)
                .active_events(ActiveEvents::COLLISION_EVENTS)
                .user_data(tag);
            let (body, collider) = self.rapier.insert(body, collider);
            self.unindexed.push(collider);
            let above = limb.parent.and_then(|parent| members[parent].as_ref()).map(|member| member.body);
            members.push(Some(Member {
                body,
                collider,
                link: above.map(|above| self.rapier.insert_impulse_joint(above, body, limb.link())),
                muscle: self.rapier.insert_impulse_joint(above.unwrap_or(post), body, relaxed_muscle()),
                mode: LimbMode::Kinematic,
                strength: 0.0,
                load: load_on(anatomy, index, present, scale),
                slack: 0.0,
                regained: (1.0, Pose::IDENTITY),
                aim: None,
                entangled: 0,
                mark: Vec3::ZERO,
            }));
        }
        let (anatomy, top) = (anatomy.clone(), present.trailing_zeros() as usize);
        self.dolls.insert(
            entity,
            Doll {
                anatomy,
                scale,
                members,
                top,
                post,
                hold: 0.0,
                still_for: 0.0,
                slow_for: 0.0,
                companions: Vec::new(),
                pushes: false,
            },
        );
    }

    pub fn remove_ragdoll(&mut self, entity: Entity) {
        let Some(doll) = self.dolls.remove(entity) else { return };
        for body in doll.members().map(|(_, member)| member.body).chain([doll.post]) {
            self.rapier.remove_body(body);
        }
    }

    pub fn set_ragdoll_profile(&mut self, entity: Entity, profile: &RagdollProfile) {
        let Some(doll) = self.dolls.get_mut(entity) else { return };
        for (limb, (mode, strength)) in doll.anatomy.settings_in(profile).into_iter().enumerate() {
            let (now, was_loose) = (doll.relative(limb, |it| doll.pose(it, &self.rapier.bodies)), doll.is_loose());
            let Some(member) = &mut doll.members[limb] else { continue };
            if mode < member.mode || limb == doll.top && was_loose && profile.hold > 0.0 {
                (member.regained, member.aim) = ((0.0, now), None);
            }
            (member.mode, member.strength) = (mode, strength);
            let (body, is_simulated) = (&mut self.rapier.bodies[member.body], mode != LimbMode::Kinematic);
            // It goes on as the animation has been moving it.
            let velocities = *body.vels();
            body.set_body_type(
                if is_simulated { RigidBodyType::Dynamic } else { RigidBodyType::KinematicPositionBased },
                true,
            );
            body.set_additional_solver_iterations(if is_simulated { EXTRA_SUBSTEPS } else { 0 });
            body.set_additional_pgs_iterations(if is_simulated { EXTRA_ITERATIONS } else { 0 });
            body.set_soft_ccd_prediction(if is_simulated { FORESIGHT } else { 0.0 });
            body.recompute_mass_properties_from_colliders(&self.rapier.colliders);
            body.set_vels(velocities, true);
            body.wake_up(true);
            // What is held up does not walk by its grip, and its feet would only snag.
            let (collider, slides) =
                (&mut self.rapier.colliders[member.collider], mode == LimbMode::Active && profile.hold > 0.0);
            collider.set_friction(if slides { 0.0 } else { doll.anatomy.description.friction });
            collider.set_friction_combine_rule(if slides { CoefficientCombineRule::Min } else { Default::default() });
            // So that its pairs are filtered anew.
            collider.set_position(*collider.position());
        }
        doll.hold = profile.hold;
        doll.find_entanglements(&self.rapier, true);
    }

    /// Takes it along as its entity is teleported.
    pub fn carry_ragdoll(&mut self, entity: Entity, change: Pose) {
        let Some(doll) = self.dolls.get_mut(entity).filter(|_| change.translation.is_finite()) else { return };
        if let Some(top) = &mut doll.members[doll.top] {
            (top.regained.1, top.aim) = (change * top.regained.1, None);
        }
        for handle in doll.members().map(|(_, member)| member.body).collect::<Vec<_>>() {
            let body = &mut self.rapier.bodies[handle];
            let pose = change * *body.position();
            body.set_position(pose, true);
            self.place_colliders_of(handle, pose);
        }
    }

    /// Pushes a limb; with none, the simulated one that is nearest to the point; and with neither, all of those alike.
    pub fn push_ragdoll(&mut self, entity: Entity, impulse: Vec3, point: Option<Vec3>, limb: Option<usize>) {
        let (Some(doll), rapier) = (self.dolls.get_mut(entity), &mut self.rapier) else { return };
        (doll.still_for, doll.slow_for) = (0.0, 0.0);
        let simulated = || doll.members().filter(|(_, member)| member.mode != LimbMode::Kinematic);
        let distance = |member: &Member, point: Vec3| {
            let collider = &rapier.colliders[member.collider];
            collider.shape().distance_to_point(collider.position(), point, true)
        };
        let nearest = |point| simulated().min_by(|a, b| distance(a.1, point).total_cmp(&distance(b.1, point)));
        let limb = limb.or_else(|| Some(nearest(point?)?.0));
        let pushed = || simulated().filter(|(index, _)| limb.is_none_or(|limb| limb == *index));
        let mass: f32 = pushed().map(|(_, member)| rapier.bodies[member.body].mass()).sum();
        for (_, member) in pushed() {
            let body = &mut rapier.bodies[member.body];
            body.apply_impulse_at_point(impulse * body.mass() / mass, point.unwrap_or(body.center_of_mass()), true);
        }
    }

    /// Whether all that is simulated of it is asleep.
    pub fn is_ragdoll_resting(&self, entity: Entity) -> bool {
        let mut members = self.dolls.get(entity).into_iter().flat_map(Doll::members);
        members.all(|(_, it)| it.mode == LimbMode::Kinematic || self.rapier.bodies[it.body].is_sleeping())
    }

    /// Where the entity of a loose ragdoll belongs: under its first limb, and as low as any.
    pub fn ragdoll_footing(&self, entity: Entity) -> Option<Vec3> {
        let doll = self.dolls.get(entity).filter(|doll| doll.is_loose())?;
        let depths = doll.members().map(|(_, member)| self.rapier.colliders[member.collider].compute_aabb().mins.y);
        let top = BodyState::of(&self.rapier.bodies[doll.members().next()?.1.body])?;
        Some(top.position.with_y(depths.fold(f32::MAX, f32::min))).filter(|it| it.abs().max_element() < 1e9)
    }

    pub fn limb_name(&self, entity: Entity, limb: usize) -> Option<&str> {
        Some(&self.dolls.get(entity)?.anatomy.limbs.get(limb)?.name)
    }
}

fn load_on(anatomy: &Anatomy, limb: usize, present: LimbSet, scale: f32) -> (f32, f32) {
    let (joint, below) = (anatomy.limbs[limb].rest, anatomy.limbs[limb].below & present);
    let carried = anatomy.limbs.iter().enumerate().filter(|(index, _)| below & 1 << index != 0);
    carried.fold((0.0, 0.0), |(mass, inertia), (_, other)| {
        let (own, lever) = (other.mass_properties(scale), (other.rest + other.settings.offset - joint) * scale);
        (mass + own.mass(), inertia + own.principal_inertia().max_element() + own.mass() * lever.length_squared())
    })
}
