//! Reads and writes the fields of entities, components and rotations. Each name has a number, Luau's atom for the
//! string, so a look-up is two indexings.

use crate::{
    Host, api,
    binding::{Api, Function, HostPart, Role},
};
use moonseed_base::{ComponentRef, Error, Result, Value};
use moonseed_world::{World, components::Kind};
use std::{collections::HashMap, sync::LazyLock};

pub(crate) const ENTITY_CLASS: usize = 0;
pub(crate) const QUAT_CLASS: usize = 1;
const FIRST_COMPONENT_CLASS: usize = 2;
/// These get the first atoms, by which `raw/placing.rs` knows them.
pub(crate) const PLACING_FIELDS: [&str; 3] = ["position", "world_position", "scale"];

#[derive(Clone, Copy, Default)]
pub(crate) enum Member {
    /// A method, or nothing.
    #[default]
    NoField,
    Property {
        getter: &'static Function,
        setter: Option<&'static Function>,
    },
    /// The field of a component with this index.
    Field(usize),
    /// A component's `entity`.
    Owner,
}

pub(crate) struct Class {
    pub name: &'static str,
    pub api: Option<&'static Api>,
    pub field_names: Vec<&'static str>,
    by_atom: Vec<Member>,
}

pub(crate) struct Members {
    atoms: HashMap<&'static [u8], i16>,
    pub classes: Vec<Class>,
}

pub(crate) static MEMBERS: LazyLock<Members> = LazyLock::new(|| {
    let atoms = PLACING_FIELDS.iter().map(|name| name.as_bytes()).zip(0..).collect();
    let mut members = Members { atoms, classes: Vec::new() };
    members.add_class("Entity", Vec::new());
    members.add_class("Quat", Vec::new());
    for kind in Kind::all() {
        let fields = kind.info().fields.iter().enumerate().map(|(index, field)| (field.name, Member::Field(index)));
        members.add_class(kind.name(), fields.chain([("entity", Member::Owner)]).collect());
    }
    members
});

impl Members {
    fn add_class(&mut self, name: &'static str, mut fields: Vec<(&'static str, Member)>) {
        let api = api::PUBLIC.iter().find(|api| api.is_class && api.name == name);
        let functions = api.map_or(&[][..], |api| api.functions);
        for getter in functions.iter().filter(|function| function.role == Role::Getter) {
            let setter = functions.iter().find(|other| other.role == Role::Setter && other.name == getter.name);
            fields.push((getter.name, Member::Property { getter, setter }));
        }
        let mut by_atom = Vec::new();
        for &(name, member) in &fields {
            let next = self.atoms.len() as i16;
            let atom = *self.atoms.entry(name.as_bytes()).or_insert(next) as usize;
            by_atom.resize(by_atom.len().max(atom + 1), Member::NoField);
            by_atom[atom] = member;
        }
        self.classes.push(Class { name, api, field_names: fields.iter().map(|(name, _)| *name).collect(), by_atom });
    }

    /// -1 for a string that names no field.
    pub fn atom(&self, name: &[u8]) -> i16 {
        self.atoms.get(name).copied().unwrap_or(-1)
    }
}

impl Class {
    #[inline]
    pub fn member(&self, atom: i32) -> Member {
        self.by_atom.get(atom as usize).copied().unwrap_or_default()
    }
}

#[inline]
pub(crate) fn class_of(object: &Value) -> usize {
    match object {
        Value::Component(component) => FIRST_COMPONENT_CLASS + usize::from(component.kind),
        Value::Quat(_) => QUAT_CLASS,
        _ => ENTITY_CLASS,
    }
}

pub(crate) fn kind_of(component: &ComponentRef) -> Result<Kind> {
    Kind::from_index(component.kind.into()).ok_or_else(|| Error::new("this is no component"))
}

/// Refuses an entity or a component that is gone, so that members need not.
#[inline]
pub(crate) fn check_alive(world: &World, object: &Value) -> Result<()> {
    match object {
        Value::Entity(entity) => world.check(*entity).map(drop),
        Value::Component(component) => world.check_component(component.entity, kind_of(component)?),
        _ => Ok(()),
    }
}

pub(crate) fn set_field(host: &mut Host, component: &ComponentRef, index: usize, value: &Value) -> Result<()> {
    World::write(host)?.set_field_for_script(component.entity, kind_of(component)?, index, value)
}

/// What `tostring` says. It holds no address, so a game's output is the same in every run.
pub(crate) fn describe(world: &World, object: &Value) -> String {
    let label = |entity| if world.is_alive(entity) { world.label(entity) } else { "a destroyed entity".into() };
    match object {
        Value::Entity(entity) => label(*entity),
        Value::Component(it) => format!("{} of {}", MEMBERS.classes[class_of(object)].name, label(it.entity)),
        Value::Quat(quat) => format!("Quat({}, {}, {}, {})", quat.x, quat.y, quat.z, quat.w),
        other => other.to_string(),
    }
}
