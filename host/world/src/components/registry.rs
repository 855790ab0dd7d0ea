//! Stores components by type, and reaches them by name for scripts and files.

use super::{KINDS, Stores};
use crate::World;
use moonseed_base::{Entity, EntityMap, Error, Record, RecordInfo, Result, Value, did_you_mean, fail};

/// Data on an entity. The hooks tell a subsystem of it while its entity is active.
pub trait Component: Record + Clone {
    /// Refuses what the fields' own types and ranges let through.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    fn activate(&self, _world: &mut World, _entity: Entity) {}

    fn deactivate(_world: &mut World, _entity: Entity) {}

    /// A script has set a field.
    fn changed(&self, world: &mut World, entity: Entity, _before: &Self) {
        Self::deactivate(world, entity);
        self.activate(world, entity);
    }

    /// For a field whose value a subsystem holds.
    fn read(&self, _world: &World, _entity: Entity, index: usize) -> Value {
        self.field(index)
    }

    /// It has gone for good, whether or not its entity was active.
    fn removed(_world: &mut World, _entity: Entity) {}

    /// A saved game has set a read-only field.
    fn restored(&self, _world: &mut World, _entity: Entity) {}

    /// A script has edited a made texture or material that it names.
    fn follow_made(&self, world: &mut World, entity: Entity) {
        self.changed(world, entity, self);
    }
}

/// Implemented by `components!`.
pub trait Stored: Component {
    const KIND: Kind;
    fn store(stores: &Stores) -> &EntityMap<Self>;
    fn store_mut(stores: &mut Stores) -> &mut EntityMap<Self>;
}

/// Declares each file as a module, and gives the components that it exports a store and a kind.
macro_rules! components {
    ($($file:ident => [$($name:ident),*],)*) => {
        $(mod $file; pub use $file::{$($name),*};)*

        #[derive(Clone, Default)]
        #[allow(non_snake_case)]
        pub struct Stores { $($($name: moonseed_base::EntityMap<$name>,)*)* }

        enum Position { $($($name,)*)* }

        pub(crate) static KINDS: &[Hooks] = &[$($(Hooks::of::<$name>(),)*)*];

        $($(impl Stored for $name {
            const KIND: Kind = Kind::at(Position::$name as u8);

            fn store(stores: &Stores) -> &moonseed_base::EntityMap<Self> {
                &stores.$name
            }

            fn store_mut(stores: &mut Stores) -> &mut moonseed_base::EntityMap<Self> {
                &mut stores.$name
            }
        })*)*
    };
}
pub(crate) use components;

/// A type of component.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(u8);

impl Kind {
    pub(crate) const fn at(position: u8) -> Self {
        assert!((position as u32) < u64::BITS, "an entity has one bit for each kind");
        Self(position)
    }

    pub fn from_index(index: usize) -> Option<Self> {
        (index < KINDS.len()).then_some(Self(index as u8))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..KINDS.len() as u8).map(Self)
    }

    pub fn find(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.name() == name)
    }

    pub fn named(name: &str) -> Result<Self> {
        Self::find(name).ok_or_else(|| {
            Error::new(format!("there is no component '{name}'{}", did_you_mean(name, Self::all().map(Self::name))))
        })
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn info(self) -> &'static RecordInfo {
        KINDS[self.index()].info
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// Checks a value for a field, and returns it as the field would give it back.
    pub(crate) fn convert(self, index: usize, value: &Value) -> Result<Value> {
        (KINDS[self.index()].convert)(index, value)
    }
}

/// The operations on one type of component, for callers that know only its [`Kind`].
pub(crate) struct Hooks {
    info: &'static RecordInfo,
    convert: fn(usize, &Value) -> Result<Value>,
    write_read_only: fn(&mut World, Entity, usize, &Value) -> Result<()>,
    insert: fn(&mut World, Entity, &Value) -> Result<()>,
    discard: fn(&mut World, Entity),
    field: fn(&World, Entity, usize) -> Value,
    set_field: fn(&mut World, Entity, usize, &Value) -> Result<()>,
    table: fn(&World, Entity) -> Value,
    pub owners: fn(&World) -> Vec<Entity>,
    pub activate: fn(&mut World, Entity),
    pub deactivate: fn(&mut World, Entity),
    pub follow_made: fn(&mut World, Entity),
}

impl Hooks {
    pub const fn of<C: Stored>() -> Self {
        Self {
            info: C::INFO,
            convert: |index, value| {
                let mut component = C::default();
                component.set_field(index, value)?;
                component.validate().map(|()| component.field(index))
            },
            write_read_only: |world, entity, index, value| {
                let Some(component) = world.component_mut::<C>(entity) else { return Ok(()) };
                component.write_field(index, value)?;
                component.clone().restored(world, entity);
                Ok(())
            },
            insert: |world, entity, fields| {
                let component = C::from_table(fields)?;
                component.validate()?;
                C::store_mut(&mut world.stores).insert(entity, component);
                Ok(())
            },
            discard: |world, entity| {
                if C::store_mut(&mut world.stores).remove(entity).is_some() {
                    C::removed(world, entity);
                }
            },
            field: |world, entity, index| {
                world.component::<C>(entity).map_or(Value::Nil, |it| it.read(world, entity, index))
            },
            set_field: set_field::<C>,
            table: |world, entity| world.component::<C>(entity).map_or(Value::Nil, C::to_table),
            owners: |world| C::store(&world.stores).iter().map(|(entity, _)| entity).collect(),
            activate: |world, entity| {
                if let Some(component) = world.component::<C>(entity).cloned() {
                    component.activate(world, entity);
                }
            },
            deactivate: C::deactivate,
            follow_made: |world, entity| {
                if let Some(component) = world.component::<C>(entity).cloned() {
                    component.follow_made(world, entity);
                }
            },
        }
    }
}

fn set_field<C: Stored>(world: &mut World, entity: Entity, index: usize, value: &Value) -> Result<()> {
    let Some(stored) = world.component_mut::<C>(entity) else { return Ok(()) };
    let mut component = stored.clone();
    component.set_field(index, value)?;
    component.validate()?;
    let before = std::mem::replace(stored, component.clone());
    if world.is_active(entity) && before.field(index) != component.field(index) {
        component.changed(world, entity, &before);
    }
    Ok(())
}

impl World {
    pub fn component<C: Stored>(&self, entity: Entity) -> Option<&C> {
        C::store(&self.stores).get(entity)
    }

    /// Runs no hooks: it is for writing back what a subsystem has worked out.
    pub(crate) fn component_mut<C: Stored>(&mut self, entity: Entity) -> Option<&mut C> {
        let component = C::store_mut(&mut self.stores).get_mut(entity)?;
        self.entities.info_mut(entity);
        Some(component)
    }

    pub fn has(&self, entity: Entity, kind: Kind) -> bool {
        self.entities.info(entity).components & 1 << kind.0 != 0
    }

    pub fn kinds_of(&self, entity: Entity) -> impl Iterator<Item = Kind> + use<> {
        let bits = self.entities.info(entity).components;
        Kind::all().filter(move |kind| bits & 1 << kind.0 != 0)
    }

    /// Passes a component that is still there, and says what became of any other.
    pub fn check_component(&self, entity: Entity, kind: Kind) -> Result<()> {
        if !self.has(self.check(entity)?, kind) {
            fail!("the {} has been removed from {}", kind.name(), self.label(entity));
        }
        Ok(())
    }

    pub fn add_component(&mut self, entity: Entity, kind: Kind, fields: &Value) -> Result<()> {
        if self.has(entity, kind) {
            fail!("{} already has a {}", self.label(entity), kind.name());
        }
        let hooks = &KINDS[kind.index()];
        (hooks.insert)(self, entity, fields).map_err(|error| error.within(kind.name()))?;
        self.entities.info_mut(entity).components |= 1 << kind.0;
        self.hierarchy.watch(entity.index());
        if self.is_active(entity) {
            (hooks.activate)(self, entity);
        }
        Ok(())
    }

    /// Adds a component as a saved game has it: with its read-only fields, and with any that it no longer has.
    pub(crate) fn restore_component(
        &mut self,
        entity: Entity,
        kind: Kind,
        fields: &Value,
        unknown: &mut Vec<Error>,
    ) -> Result<()> {
        let (mut writable, mut read_only) = (Value::table([]), Vec::new());
        for (name, value) in fields.as_table().ok_or_else(|| fields.mismatch("table").within(kind.name()))? {
            match kind.info().field_index(name) {
                Ok(index) if kind.info().fields[index].read_only => read_only.push((index, value)),
                Ok(_) => writable.set_path(&[name], value.clone()),
                Err(error) => unknown.push(error),
            }
        }
        self.add_component(entity, kind, &writable)?;
        read_only.into_iter().try_for_each(|(at, it)| (KINDS[kind.index()].write_read_only)(self, entity, at, it))
    }

    pub fn remove_component(&mut self, entity: Entity, kind: Kind) {
        let hooks = &KINDS[kind.index()];
        if self.has(entity, kind) && self.is_active(entity) {
            (hooks.deactivate)(self, entity);
        }
        (hooks.discard)(self, entity);
        self.entities.info_mut(entity).components &= !(1 << kind.0);
    }

    pub fn field(&self, entity: Entity, kind: Kind, index: usize) -> Value {
        (KINDS[kind.index()].field)(self, entity, index)
    }

    pub fn set_field(&mut self, entity: Entity, kind: Kind, index: usize, value: &Value) -> Result<()> {
        (KINDS[kind.index()].set_field)(self, entity, index, value).map_err(|error| error.within(kind.name()))
    }

    pub fn component_table(&self, entity: Entity, kind: Kind) -> Value {
        (KINDS[kind.index()].table)(self, entity)
    }

    /// Has the scene follow the entity's transform.
    pub(crate) fn track(&mut self, entity: Entity) {
        self.scene.track(entity, self.matrix(entity));
    }
}
