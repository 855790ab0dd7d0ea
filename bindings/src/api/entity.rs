use glam::{Quat, Vec3};
use moonseed_base::{Entity, Result, api};
use moonseed_world::{World, look_rotation};

/// A thing in the world. It is a handle: it compares with `==`, serves as a table key and costs no memory. Once the
/// entity is destroyed, everything but `is_alive` and `destroy` is an error.
#[api(class = "Entity")]
impl EntityClass {
    /// What `world.find` and messages call it. It need not be unique.
    #[get]
    fn name(world: &World, entity: Entity) -> String {
        world.name(entity).to_owned()
    }

    #[set]
    fn set_name(world: &mut World, entity: Entity, name: String) {
        world.set_name(entity, name);
    }

    /// In metres, relative to the parent.
    #[get]
    fn position(world: &World, entity: Entity) -> Vec3 {
        world.local(entity).position
    }

    #[set]
    fn set_position(world: &mut World, entity: Entity, position: Vec3) {
        world.local_mut(entity).position = position;
    }

    /// Relative to the parent.
    #[get]
    fn rotation(world: &World, entity: Entity) -> Quat {
        world.local(entity).rotation
    }

    #[set]
    fn set_rotation(world: &mut World, entity: Entity, rotation: Quat) {
        world.local_mut(entity).rotation = rotation;
    }

    /// Along its own axes, relative to the parent.
    #[get]
    fn scale(world: &World, entity: Entity) -> Vec3 {
        world.local(entity).scale
    }

    #[set]
    fn set_scale(world: &mut World, entity: Entity, scale: Vec3) {
        world.local_mut(entity).scale = scale;
    }

    /// Its position in the world, whatever its parents.
    #[get]
    fn world_position(world: &World, entity: Entity) -> Vec3 {
        world.matrix(entity).translation
    }

    #[set]
    fn set_world_position(world: &mut World, entity: Entity, position: Vec3) -> Result<()> {
        world.set_world_position(entity, position)
    }

    /// Its rotation in the world, whatever its parents.
    #[get]
    fn world_rotation(world: &World, entity: Entity) -> Quat {
        world.world_transform(entity).rotation
    }

    #[set]
    fn set_world_rotation(world: &mut World, entity: Entity, rotation: Quat) {
        world.set_world_rotation(entity, rotation);
    }

    /// Its scale times those of its ancestors.
    #[get]
    fn world_scale(world: &World, entity: Entity) -> Vec3 {
        world.world_transform(entity).scale
    }

    /// The unit vector along its own -Z, in world space.
    #[get]
    fn forward(world: &World, entity: Entity) -> Vec3 {
        world.world_transform(entity).rotation * Vec3::NEG_Z
    }

    /// The unit vector along its own +X, in world space.
    #[get]
    fn right(world: &World, entity: Entity) -> Vec3 {
        world.world_transform(entity).rotation * Vec3::X
    }

    /// The unit vector along its own +Y, in world space.
    #[get]
    fn up(world: &World, entity: Entity) -> Vec3 {
        world.world_transform(entity).rotation * Vec3::Y
    }

    /// The entity that it moves with. Setting it keeps `position`, `rotation` and `scale`; see also `reparent`.
    #[get]
    fn parent(world: &World, entity: Entity) -> Option<Entity> {
        world.parent(entity)
    }

    #[set]
    fn set_parent(world: &mut World, entity: Entity, parent: Option<Entity>) -> Result<()> {
        world.set_parent(entity, parent.map(|parent| world.check(parent)).transpose()?, false)
    }

    /// Switches it and its descendants on or off. What is off is not drawn, not solid, not updated and not found by
    /// queries; its timers and tasks wait, and it hears no events.
    #[get]
    fn enabled(world: &World, entity: Entity) -> bool {
        world.is_enabled(entity)
    }

    #[set]
    fn set_enabled(world: &mut World, entity: Entity, enabled: bool) {
        world.set_enabled(entity, enabled);
    }

    /// Whether it and all its ancestors are enabled.
    #[get]
    fn active(world: &World, entity: Entity) -> bool {
        world.is_active(entity)
    }

    /// Gives it another parent, or none, and leaves it where it is in the world.
    fn reparent(world: &mut World, entity: Entity, parent: Option<Entity>) -> Result<()> {
        world.set_parent(entity, parent.map(|parent| world.check(parent)).transpose()?, true)
    }

    /// A new list of its children, in the order in which they became so.
    fn children(world: &World, entity: Entity) -> Vec<Entity> {
        world.children(entity)
    }

    /// The first of its descendants with a name, looking depth first.
    fn find(world: &World, entity: Entity, name: String) -> Option<Entity> {
        world.subtree(entity).into_iter().skip(1).find(|&below| world.name(below) == name)
    }

    /// Turns it to face a point in the world, with its top towards `up` or else +Y. At that very point it stays as is.
    fn look_at(world: &mut World, entity: Entity, target: Vec3, up: Option<Vec3>) {
        if let Some(rotation) = look_rotation(target - world.matrix(entity).translation, up.unwrap_or(Vec3::Y)) {
            world.set_world_rotation(entity, rotation);
        }
    }

    /// Puts it at a point in the world without drawing it on the way there, or sweeping bodies aside.
    fn teleport(world: &mut World, entity: Entity, position: Vec3) -> Result<()> {
        world.teleport(entity, position)
    }

    /// Converts a point from its own space to the world's.
    fn to_world(world: &World, entity: Entity, point: Vec3) -> Vec3 {
        world.matrix(entity).transform_point3(point)
    }

    /// Converts a point from the world's space to its own.
    fn to_local(world: &World, entity: Entity, point: Vec3) -> Result<Vec3> {
        world.to_local(entity, point)
    }

    /// Gives it a tag, unless it has that one.
    fn add_tag(world: &mut World, entity: Entity, tag: String) {
        world.set_tag(entity, &tag, true);
    }

    /// Takes a tag from it, if it has that one.
    fn remove_tag(world: &mut World, entity: Entity, tag: String) {
        world.set_tag(entity, &tag, false);
    }

    /// Whether it has a tag.
    fn has_tag(world: &World, entity: Entity, tag: String) -> bool {
        world.tags(entity).contains(&tag)
    }

    /// A new list of its tags, sorted.
    fn tags(world: &World, entity: Entity) -> Vec<String> {
        world.tags(entity).to_vec()
    }
}
