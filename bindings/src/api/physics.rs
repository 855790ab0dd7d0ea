use crate::{Host, binding::Of};
use glam::Vec3;
use moonseed_base::{Entity, MAX_MAGNITUDE, Reflect, Result, Type, Value, api, fail};
use moonseed_physics::{CharacterController, Hit, Joint, Probe, RigidBody, Shove};
use moonseed_world::{RayFilter, Way, World};

/// Where a ray or a sweep met something.
#[derive(Reflect)]
pub(crate) struct RayHit {
    /// The entity that has the `Collider`, `CharacterController` or `Ragdoll`.
    #[field(default = Entity::from_bits(0))]
    entity: Entity,
    /// In world space.
    #[field(unit = "m")]
    position: Vec3,
    /// The unit vector that points away from the surface.
    normal: Vec3,
    /// How far the ray or the probe got; 0 if it started inside.
    #[field(unit = "m")]
    distance: f32,
    /// The collider's, if it has one.
    material: Option<String>,
    /// For a ragdoll, which of its bodies.
    limb: Option<String>,
}

impl RayHit {
    fn new(Hit { tag, position, normal, distance }: Hit, world: &World) -> Self {
        Self {
            entity: tag.entity,
            position,
            normal,
            distance,
            material: world.material_of(tag),
            limb: world.limb_of(tag),
        }
    }
}

/// A length for which `math.huge` means no limit.
struct Distance(f32);

impl Reflect for Distance {
    const TYPE: Type = Type::Number;

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Number(number) if *number > f64::from(MAX_MAGNITUDE) => Ok(Self(MAX_MAGNITUDE)),
            other => f32::from_value(other).map(Self),
        }
    }
}

fn way(origin: Vec3, direction: Vec3, max_distance: Option<Distance>) -> Result<Way> {
    let Some(direction) = direction.try_normalize() else { fail!("argument 'direction': its length is zero") };
    match max_distance.map_or(1000.0, |distance| distance.0) {
        reach if reach < 0.0 => fail!("argument 'max_distance': must be at least 0, got {reach}"),
        reach => Ok((origin, direction, reach)),
    }
}

/// Questions to the physical world. They see what was spawned or moved earlier in the same tick.
#[api(module = "engine.physics")]
impl PhysicsModule {
    /// The first thing along a ray, up to 1,000 m away unless told. The direction's length does not matter.
    fn raycast(
        host: &mut Host,
        origin: Vec3,
        direction: Vec3,
        max_distance: Option<Distance>,
        filter: Option<RayFilter>,
    ) -> Result<Option<RayHit>> {
        let hit = host.world.raycast(way(origin, direction, max_distance)?, &filter.unwrap_or_default())?;
        Ok(hit.map(|hit| RayHit::new(hit, &host.world)))
    }

    /// Likewise each collider along it, nearest first.
    fn raycast_all(
        host: &mut Host,
        origin: Vec3,
        direction: Vec3,
        max_distance: Option<Distance>,
        filter: Option<RayFilter>,
    ) -> Result<Vec<RayHit>> {
        let hits = host.world.raycast_all(way(origin, direction, max_distance)?, &filter.unwrap_or_default())?;
        Ok(hits.into_iter().map(|hit| RayHit::new(hit, &host.world)).collect())
    }

    /// Likewise the first thing that a solid meets as its centre goes that way. What it starts in counts, unless it is on its
    /// way out.
    fn sweep(
        host: &mut Host,
        probe: Probe,
        origin: Vec3,
        direction: Vec3,
        max_distance: Option<Distance>,
        filter: Option<RayFilter>,
    ) -> Result<Option<RayHit>> {
        let hit = host.world.sweep(&probe, way(origin, direction, max_distance)?, &filter.unwrap_or_default())?;
        Ok(hit.map(|hit| RayHit::new(hit, &host.world)))
    }

    /// The entities whose colliders, characters or ragdolls a solid overlaps, oldest first.
    fn overlap(host: &mut Host, probe: Probe, centre: Vec3, filter: Option<RayFilter>) -> Result<Vec<Entity>> {
        host.world.overlap(&probe, centre, &filter.unwrap_or_default())
    }

    /// What an entity was in contact with after the last step, or for a trigger what was in it; oldest first.
    fn touching(world: &World, entity: Entity) -> Result<Vec<Entity>> {
        Ok(world.touching(world.check(entity)?))
    }

    /// The acceleration of falling bodies; at first 9.81 m/s² downwards.
    fn gravity(world: &World) -> Vec3 {
        world.gravity()
    }

    /// Sets the acceleration of falling bodies.
    fn set_gravity(world: &mut World, gravity: Vec3) {
        world.set_gravity(gravity);
    }
}

/// The methods of a `RigidBody`.
#[api(class = "RigidBody")]
impl RigidBodyClass {
    /// Changes a dynamic body's momentum at once, in newton-seconds. Given a point in world space, it may spin it too.
    fn apply_impulse(world: &mut World, body: Of<RigidBody>, impulse: Vec3, point: Option<Vec3>) {
        world.shove(body.0, Shove::Impulse(impulse, point));
    }

    /// Changes its spin at once, in N·m·s about an axis in world space.
    fn apply_angular_impulse(world: &mut World, body: Of<RigidBody>, impulse: Vec3) {
        world.shove(body.0, Shove::AngularImpulse(impulse));
    }

    /// Pushes it throughout the next step, in newtons. For a lasting force, call it in each tick.
    fn apply_force(world: &mut World, body: Of<RigidBody>, force: Vec3, point: Option<Vec3>) {
        world.shove(body.0, Shove::Force(force, point));
    }

    /// Likewise turns it, in N·m.
    fn apply_torque(world: &mut World, body: Of<RigidBody>, torque: Vec3) {
        world.shove(body.0, Shove::Torque(torque));
    }

    /// Whether it has come to rest, and costs no time.
    fn is_sleeping(world: &World, body: Of<RigidBody>) -> bool {
        world.physics().is_sleeping(body.0)
    }

    /// Stops it where it is, even in the air, until something disturbs it.
    fn sleep(world: &mut World, body: Of<RigidBody>) {
        world.shove(body.0, Shove::Sleep);
    }

    /// Has it simulated again.
    fn wake(world: &mut World, body: Of<RigidBody>) {
        world.shove(body.0, Shove::Wake);
    }
}

/// The methods of a `Joint`. Each gives 0 until its first step, and once it is broken.
#[api(class = "Joint")]
impl JointClass {
    /// How far it has turned about its axis, from -π to π, or slid along it; for a rope or a spring, the distance between its ends.
    fn position(world: &World, joint: Of<Joint>) -> f32 {
        world.joint_state(joint.0).0
    }

    /// The force that it bore in the last step, in newtons.
    fn force(world: &World, joint: Of<Joint>) -> f32 {
        world.joint_state(joint.0).1
    }
}

/// The methods of a `CharacterController`.
#[api(class = "CharacterController")]
impl CharacterClass {
    /// Moves the entity at once by a displacement in world space, as far as the level lets it, and sets `grounded`.
    /// Returns the displacement that it made.
    fn r#move(world: &mut World, character: Of<CharacterController>, displacement: Vec3) -> Result<Vec3> {
        world.move_character(character.0, displacement)
    }
}
