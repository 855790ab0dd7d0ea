//! Edits prefabs in memory. An edit changes the patch that a file stores, and no more of it than it must.

use super::{
    FORMAT, Library, ROOT,
    blueprint::{map_references, reference, without_roots},
    fields::{Site, unit_length},
    layer::{FIELDS, STRUCTURE_FIELDS},
};
use moonseed_base::{Reflect, Result, Value, fail, normalise_path, patch, table_text::Document};
use std::rc::Rc;

/// Whether a field is an entity, its components or one of those, and so is made of fields that are edited one by one.
fn is_whole(field: &[String]) -> bool {
    field.first().is_none_or(|key| key == "components" && field.len() < 3)
}

/// Whether a field of a file's own entity says where in that file's tree it is, or what it is an instance of.
fn is_place_field(key: &str) -> bool {
    key == "order" || STRUCTURE_FIELDS.contains(&key)
}

impl Library {
    /// Replaces a file's value in memory, unless that would keep it from loading.
    fn rewrite(&mut self, path: &str, document: Document) -> Result<()> {
        document.value().check_text()?;
        let old = self.put(path, Some(Rc::new(document)));
        if let Err(error) = self.blueprint(path) {
            self.put(path, old);
            return Err(error);
        }
        self.on_disk.entry(path.to_owned()).or_insert(old);
        Ok(())
    }

    fn edit(&mut self, site: &Site, change: impl FnOnce(&Self, &mut Value) -> Result<()>) -> Result<()> {
        let current = self.with_present_names(&site.document);
        let mut file = current.value().clone();
        change(self, &mut file)?;
        if file.is_same(current.value()) { Ok(()) } else { self.rewrite(current.name(), current.with_value(file)) }
    }

    /// `Nil` removes what the field names: a component, or with no field, the entity.
    pub fn set(&mut self, path: &str, id: &str, field: &[String], value: &Value) -> Result<()> {
        let (site, field) = (self.site(path, id)?, self.spellings(field)?.swap_remove(0));
        let current = self.get(path, id, &[])?.with_number_lists();
        self.edit(&site, |library, file| library.store(&site, file, &current, &field, &value.with_number_lists()))
    }

    /// `current` describes the entity as it is now.
    fn store(&self, site: &Site, file: &mut Value, current: &Value, field: &[String], value: &Value) -> Result<()> {
        let inherited = site.base.as_ref().map_or(Value::Nil, |base| self.describe(&base.contents).with_number_lists());
        let (unit, inner) = field.split_at(unit_length(field));
        let (keys, is_whole) = (site.keys_to(unit), is_whole(unit));
        if is_whole && *value == Value::Nil {
            let is_inherited = *inherited.get_path(unit) != Value::Nil && (site.keys.len() > 2 || !unit.is_empty());
            file.set_path(&keys, if is_inherited { patch::removal() } else { Value::Nil });
            return Ok(());
        }
        // Setting a field of what the file removes brings that back.
        for above in (0..unit.len()).chain(is_whole.then_some(unit.len())).map(|length| site.keys_to(&unit[..length])) {
            if patch::is_removal(file.get_path(&above)) {
                file.set_path(&above, Value::table([]));
            }
        }
        if is_whole {
            if unit.len() == 2 && *current.get_path(unit) == Value::Nil {
                file.set_path(&keys, Value::table([]));
            }
            for (key, inner) in value.as_table().ok_or_else(|| value.mismatch("table"))? {
                let field = self.spellings(&[unit, std::slice::from_ref(key)].concat())?.swap_remove(0);
                self.store(site, file, current, &field, inner)?;
            }
            return Ok(());
        }
        let or_default = |entity: &Value| match (entity.get_path(unit), unit) {
            (Value::Nil, [_, component, key]) => self.defaults(component).get(key).with_number_lists(),
            (value, _) => value.clone(),
        };
        let mut wanted = or_default(current);
        wanted.set_path(inner, value.clone());
        let is_one_value = wanted.is_number_list() || wanted.as_table().is_none() && wanted.as_list().is_none();
        if is_one_value && wanted != Value::Nil {
            // Also where it equals the base: that is how a value is pinned.
            file.set_path(&keys, wanted);
        } else if !wanted.is_same(current.get_path(unit)) {
            let stored = Some(file.get_path(&keys)).filter(|stored| **stored != Value::Nil);
            let amended = match site.base {
                Some(_) => patch::amend(&or_default(&inherited), stored, &wanted)?,
                None => Some(wanted),
            };
            file.set_path(&keys, amended.unwrap_or_default());
        }
        Ok(())
    }

    /// Takes out what a file says of a field; with no field, all that it says of the entity but its place in the tree.
    pub fn revert(&mut self, path: &str, id: &str, field: &[String]) -> Result<()> {
        let (site, field) = (self.site(path, id)?, self.spellings(field)?.swap_remove(0));
        self.edit(&site, |_, file| {
            let mut keys = site.keys_to(&field);
            if keys.len() == 2 {
                FIELDS
                    .iter()
                    .filter(|key| !is_place_field(key))
                    .for_each(|key| file.set_path(&site.keys_to(&[key.to_string()]), Value::Nil));
                return Ok(());
            }
            file.set_path(&keys, Value::Nil);
            // Tables that are left empty say nothing, unless one adds a component or is an entity's own value.
            let is_inherited =
                |name: &String| site.base.as_ref().is_some_and(|base| base.contents.part(name).is_some());
            while keys.pop().is_some() && keys.len() > 2 && file.get_path(&keys).is_empty() {
                match keys.get(site.keys.len()..) {
                    Some([_, component]) if !is_inherited(component) => break,
                    Some([_, _, _, ..]) if site.base.is_none() => break,
                    _ => file.set_path(&keys, Value::Nil),
                }
            }
            Ok(())
        })
    }

    /// Moves a field's value from an instance into its prefab. Returns that prefab's path.
    pub fn apply_to_base(&mut self, path: &str, id: &str, field: &[String]) -> Result<String> {
        let site = self.site(path, id)?;
        let stored = site.document.value().get_path(&site.keys_to(field)).clone();
        let Some(base) = site.base else { fail!("{path}: '{id}' is not part of an instance") };
        // Of a whole component or entity, just what is overridden moves, so that the rest goes on following the defaults.
        if let Some(parts) = stored.as_table().filter(|_| is_whole(field) && !patch::replaces(&stored)) {
            if field.len() == 2 {
                self.set(&base.path, &base.id, field, &Value::table([]))?;
            }
            let is_own = |key: &&String| field.is_empty() && site.keys.len() == 2 && is_place_field(key);
            for key in parts.keys().filter(|key| !is_own(key)) {
                self.apply_to_base(path, id, &[field, std::slice::from_ref(key)].concat())?;
            }
            return self.revert(path, id, field).map(|()| base.path);
        } else if stored == Value::Nil && is_whole(field) {
            return Ok(base.path);
        }
        let (blueprint, mut outside) = (self.blueprint(&base.path)?, None);
        let mut inner_id = |outer: &str| {
            let rest = outer.strip_prefix(&base.instance).filter(|rest| rest.is_empty() || rest.starts_with('/'));
            let inner = rest
                .map(|rest| without_roots(&format!("{ROOT}{rest}")))
                .or((base.instance == ROOT).then(|| outer.to_owned()));
            inner
                .filter(|inner| blueprint.find(inner).is_some())
                .unwrap_or_else(|| outside.insert(outer.to_owned()).clone())
        };
        let value = match self.get(path, id, field)? {
            Value::String(parent) if field == ["parent"] => Value::String(inner_id(&parent)),
            value => map_references(&value, |outer| reference(&inner_id(outer))),
        };
        if let Some(outside) = outside {
            fail!("the value names '{outside}', which {} does not have", base.path);
        }
        self.set(&base.path, &base.id, field, &value)?;
        self.revert(path, id, field).map(|()| base.path)
    }

    pub fn add(&mut self, path: &str, id: &str, description: &Value) -> Result<()> {
        let site = self.site(path, ROOT)?;
        self.edit(&site, |_, file| {
            if *file.get_path(&["entities", id]) != Value::Nil {
                fail!("{path} has an entity '{id}' already");
            }
            file.set_path(&["entities", id], description.with_number_lists());
            Ok(())
        })
    }

    pub fn create(&mut self, path: &str, entities: &Value) -> Result<()> {
        let path = normalise_path(path)?;
        if self.has(&path) {
            fail!("{path} exists already");
        }
        let file = Value::table([("format", FORMAT.to_value()), ("entities", entities.with_number_lists())]);
        self.rewrite(&path, Document::new(&path, file))
    }
}
