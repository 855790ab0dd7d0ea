//! Lays what one file says of an entity over what its base says.

use super::{
    blueprint::{Contents, Part, map_references, reference},
    library::Declared,
    names::Names,
};
use crate::components::Kind;
use moonseed_base::{ENTITY_WORD, Error, Property, Reflect, Result, Table, Type, Value, did_you_mean, fail, patch};
use std::{collections::HashMap, rc::Rc};

pub(super) const FIELDS: [&str; 11] = [
    "name",
    "position",
    "rotation",
    "scale",
    "enabled",
    "tags",
    "order",
    "components",
    "parent",
    "prefab",
    "overrides",
];

/// Those among them that say where an entity hangs and what it is made from.
pub(super) const STRUCTURE_FIELDS: [&str; 3] = ["parent", "prefab", "overrides"];

/// What is wrong with a file. The errors' paths lead from the file's top.
#[derive(Default)]
pub(super) struct Problems {
    /// These keep it from loading.
    pub errors: Vec<Error>,
    /// What these are about is passed over, and stays in the file.
    pub warnings: Vec<Error>,
}

impl Problems {
    /// Puts `path` before the paths of the problems that `work` finds or fails with.
    pub fn inside(&mut self, path: &[&str], work: impl FnOnce(&mut Self) -> Result<()>) {
        let mut inner = Self::default();
        let outcome = work(&mut inner);
        self.errors.extend(inner.errors.into_iter().chain(outcome.err()).map(|error| error.within_path(path)));
        self.warnings.extend(inner.warnings.into_iter().map(|warning| warning.within_path(path)));
    }

    pub fn warn(&mut self, message: String) {
        self.warnings.push(Error::new(message));
    }
}

pub(super) struct Layer<'a> {
    pub names: &'a Names<'a>,
    pub entry: usize,
    pub behaviours: &'a HashMap<String, Declared>,
}

impl Layer<'_> {
    /// Leaves the [`STRUCTURE_FIELDS`] to the caller.
    pub fn apply(&self, contents: &mut Rc<Contents>, fields: &Table, problems: &mut Problems) {
        for (key, change) in fields.iter().filter(|(key, _)| !STRUCTURE_FIELDS.contains(&key.as_str())) {
            problems.inside(&[key], |problems| self.apply_field(Rc::make_mut(contents), key, change, problems));
        }
    }

    fn apply_field(&self, contents: &mut Contents, key: &str, change: &Value, problems: &mut Problems) -> Result<()> {
        if key == "components" {
            for (name, change) in change.as_table().ok_or_else(|| change.mismatch("a table of components by name"))? {
                problems.inside(&[name], |problems| self.apply_part(&mut contents.parts, name, change, problems));
            }
            return Ok(());
        }
        let mut value = if patch::is_list_edit(change) { contents.field(key) } else { Value::Nil };
        patch::apply_change(&mut value, change, &mut problems.warnings)?;
        if value == Value::Nil {
            value = Contents::default().field(key);
        }
        match key {
            "name" => contents.name = Reflect::from_value(&value)?,
            "position" => contents.transform.position = Reflect::from_value(&value)?,
            "rotation" => contents.transform.rotation = Reflect::from_value(&value)?,
            "scale" => contents.transform.scale = Reflect::from_value(&value)?,
            "enabled" => contents.is_enabled = Reflect::from_value(&value)?,
            "tags" => contents.tags = Reflect::from_value(&value)?,
            "order" => contents.order = Reflect::from_value(&value)?,
            "children" => fail!("in a prefab, each child is an entity of its own that names its parent"),
            _ => problems.warn(format!("an entity has no such field{}", did_you_mean(key, FIELDS))),
        }
        Ok(())
    }

    fn apply_part(&self, parts: &mut Vec<Rc<Part>>, name: &str, change: &Value, problems: &mut Problems) -> Result<()> {
        let (kind, position) = (Kind::find(name), parts.binary_search_by(|part| (*part.name).cmp(name)));
        let properties = match (kind, self.behaviours.get(name)) {
            (Some(_), _) => None,
            (None, Some(Ok(properties))) => Some(properties),
            (None, unknown) => {
                let hint = unknown.and_then(|it| it.as_ref().err()).map_or("", String::as_str);
                problems.warn(format!("there is no such component or behaviour{hint}"));
                return Ok(());
            }
        };
        let inherited = position.ok().map(|at| parts.remove(at));
        let (inherited, change) = match change.get("$set") {
            _ if patch::is_removal(change) => return Ok(()),
            Value::Nil => (inherited, change),
            whole => (None, whole),
        };
        let blank = || Part { name: name.into(), kind, fields: Value::table([]), has_references: false };
        let mut part = inherited.map_or_else(blank, Rc::unwrap_or_clone);
        let changes = change.as_table().ok_or_else(|| change.mismatch("a table of fields"))?;
        for (key, change) in changes {
            problems.inside(&[key], |problems| match (kind, properties.and_then(|it| it.field(key))) {
                (Some(kind), _) => self.set_host_field(&mut part, kind, key, change, problems),
                (None, Some((now, _))) if now != key && changes.contains_key(now) => {
                    problems.warn(format!("is the former name of '{now}', which is set too and wins"));
                    Ok(())
                }
                (None, Some((now, property))) => self.set_property(&mut part, now, property, change, problems),
                (None, None) => {
                    let hint = properties.map(|it| it.suggest(key)).filter(|hint| !hint.is_empty());
                    let advice = || format!("; if it was renamed, declare the new one with formerly = \"{key}\"");
                    problems.warn(format!("there is no such property{}", hint.unwrap_or_else(advice)));
                    Ok(())
                }
            });
        }
        parts.insert(position.unwrap_or_else(|at| at), Rc::new(part));
        Ok(())
    }

    fn set_property(
        &self,
        part: &mut Part,
        name: &str,
        property: &Property,
        change: &Value,
        problems: &mut Problems,
    ) -> Result<()> {
        // An override is a patch on the default, whereas an entity's own file gives the whole value.
        let is_patch = self.names.entries[self.entry].base.is_some() || patch::is_list_edit(change);
        let mut value = match part.fields.get(name) {
            Value::Nil if is_patch => property.default.clone(),
            inherited => inherited.clone(),
        };
        // The references that it inherits have this file's ids already, and come out as they went in.
        patch::apply_change(&mut value, change, &mut problems.warnings)?;
        if value != Value::Nil {
            value = map_references(&property.conform(&value)?, |id| self.refer(part, id, problems));
        }
        part.fields.set_path(&[name], value);
        Ok(())
    }

    fn refer(&self, part: &mut Part, id: &str, problems: &mut Problems) -> Value {
        let found = self.names.find_from(self.entry, id);
        if found.is_none() {
            problems.warn(self.names.explain_unknown(id));
        }
        part.has_references = true;
        reference(found.map(|address| self.names.id(address)).as_deref().unwrap_or(id))
    }

    fn set_host_field(
        &self,
        part: &mut Part,
        kind: Kind,
        name: &str,
        change: &Value,
        problems: &mut Problems,
    ) -> Result<()> {
        let Ok(index) = kind.info().field_index(name).map_err(|unknown| problems.warnings.push(unknown)) else {
            return Ok(());
        };
        let mut value = part.fields.get(name).clone();
        patch::apply_change(&mut value, change, &mut problems.warnings)?;
        let takes_entity = matches!(kind.info().fields[index].ty, Type::Optional(Type::Entity));
        let converted = match value.as_str().or(value.get(ENTITY_WORD).as_str()).filter(|_| takes_entity) {
            Some(id) => self.refer(part, id, problems),
            None if value == Value::Nil => value,
            None => kind.convert(index, &value).map_err(Error::without_path)?,
        };
        part.fields.set_path(&[name], converted);
        Ok(())
    }
}
