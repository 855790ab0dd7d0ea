use crate::{Host, binding::HostPart};
use glam::{Quat, Vec3};
use moonseed_base::{ComponentRef, Entity, Reflect, Result, Value, api};
use moonseed_world::{EntityDescription, World, components::Kind};

fn split<T>(outcome: Result<T>) -> (Option<T>, Option<String>) {
    outcome.map_or_else(|error| (None, Some(error.to_string())), |value| (Some(value), None))
}

/// Makes and finds entities.
#[api(module = "engine.world")]
impl WorldModule {
    /// The entity that carries the main script and the world systems. It lives as long as the world.
    fn root(world: &World) -> Entity {
        world.root()
    }

    /// The oldest entity with a name, whether it is active or not.
    fn find(world: &World, name: String) -> Option<Entity> {
        world.find(&name)
    }

    /// The active entities with a tag, oldest first.
    fn tagged(world: &World, tag: String) -> Vec<Entity> {
        world.tagged(&tag)
    }
}

/// The host's half of the operations that also concern behaviours. `caller` is the function that errors name.
#[api(module = "engine.internal.store")]
impl StoreModule {
    /// The names of the host's components.
    fn component_names() -> Vec<String> {
        Kind::all().map(|kind| kind.name().to_owned()).collect()
    }

    /// Raises unless the world may be changed now.
    fn check_writable(host: &mut Host, caller: String) -> Result<()> {
        World::write(host).map(drop).map_err(|error| error.context(caller))
    }

    /// Converts a value as the host's own fields of type `vector` would, or gives nil and the reason.
    fn to_vector(value: Value) -> (Option<Vec3>, Option<String>) {
        split(Vec3::from_value(&value))
    }

    /// Converts a value as the host's own fields of type `Quat` would, or gives nil and the reason.
    fn to_quat(value: Value) -> (Option<Quat>, Option<String>) {
        split(Quat::from_value(&value))
    }

    /// Raises unless the value is a living entity.
    fn check_alive(world: &World, caller: String, entity: Value) -> Result<()> {
        Entity::from_value(&entity)
            .and_then(|entity| world.check(entity))
            .map(drop)
            .map_err(|error| error.context(caller))
    }

    /// Whether the entity exists.
    fn is_alive(world: &World, entity: Entity) -> bool {
        world.is_alive(entity)
    }

    /// The entity's number in the order of spawning.
    fn serial(world: &World, entity: Entity) -> Result<f64> {
        Ok(world.serial(world.check(entity)?) as f64)
    }

    /// Spawns one entity with the host's components alone.
    fn spawn(world: &mut World, caller: String, description: Value) -> Result<Entity> {
        EntityDescription::from_value(&description)
            .and_then(|it| world.spawn(it))
            .map_err(|error| error.context(caller))
    }

    /// Destroys an entity and its descendants.
    fn destroy(world: &mut World, entity: Entity) -> Result<()> {
        world.destroy(world.check(entity)?)
    }

    /// The entity and its descendants, parents first.
    fn subtree(world: &World, entity: Entity) -> Result<Vec<Entity>> {
        Ok(world.subtree(world.check(entity)?))
    }

    /// A reference to a component, or nil.
    fn get(world: &World, entity: Entity, name: String) -> Result<Value> {
        let kind = Kind::named(&name)?;
        let reference = Value::Component(ComponentRef { entity, kind: kind.index() as u8 });
        Ok(if world.has(world.check(entity)?, kind) { reference } else { Value::Nil })
    }

    /// Adds a component.
    fn add(world: &mut World, entity: Entity, name: String, fields: Value) -> Result<()> {
        let kind = Kind::named(&name)?;
        let added = world.add_component(world.check(entity)?, kind, &fields);
        let checked = |()| world.check_names(entity, kind, None).inspect_err(|_| world.remove_component(entity, kind));
        added.and_then(checked).map_err(|error| error.context("Entity:add"))
    }

    /// Removes a component, if it is there.
    fn remove(world: &mut World, entity: Entity, name: String) -> Result<()> {
        world.remove_component(world.check(entity)?, Kind::named(&name)?);
        Ok(())
    }

    /// The active entities with all these components, oldest first; of those in `among`, if that is given.
    fn query(world: &World, names: Vec<String>, among: Option<Vec<Entity>>) -> Result<Vec<Entity>> {
        Ok(world.query(&names.iter().map(|name| Kind::named(name)).collect::<Result<Vec<_>>>()?, among))
    }

    /// The entity and the host's components on it.
    fn describe(world: &World, entity: Entity) -> Result<EntityDescription> {
        Ok(world.describe(world.check(entity)?))
    }
}
