use crate::{Host, binding::Of};
use glam::Vec3;
use moonseed_base::{Entity, MAX_MAGNITUDE, Reflect, Result, Type, Value, api, fail};
use moonseed_physics::{CharacterController, RigidBody};
use moonseed_world::World;

/// Where a ray met a collider or a character.
#[derive(Reflect)]
pub(crate) struct RayHit {
    /// The entity that has the `Collider` or `CharacterController`.
    #[field(default = Entity::from_bits(0))]
    entity: Entity,
    /// In world space.
    #[field(unit = "m")]
    position: Vec3,
    /// The unit vector that points away from the surface.
    normal: Vec3,
    /// From the ray's origin; 0 if that lies inside.
    #[field(unit = "m")]
    distance: f32,
}

/// What a ray passes through.
#[derive(Reflect)]
pub(crate) struct RayFilter {
    /// These entities and their descendants.
    ignore: Vec<Entity>,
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
        let Some(direction) = direction.try_normalize() else { fail!("argument 'direction': its length is zero") };
        let max_distance = max_distance.map_or(1000.0, |distance| distance.0);
        if max_distance < 0.0 {
            fail!("argument 'max_distance': must be at least 0, got {max_distance}");
        }
        let hit = host.world.raycast(origin, direction, max_distance, &filter.unwrap_or_default().ignore);
        Ok(hit.map(|it| RayHit { entity: it.entity, position: it.position, normal: it.normal, distance: it.distance }))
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
        world.apply_impulse(body.0, impulse, point);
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
