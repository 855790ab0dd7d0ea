//! Reads and edits single fields of prefab files. An edit changes the patch that a file stores, and no more of it than
//! it must. A field is a path of keys from an entity, like `["components", "Model", "tint"]`.

use super::{
    FORMAT, Library, ROOT,
    blueprint::{Contents, map_references, reference, without_roots},
    layer::FIELDS,
    resolve,
};
use crate::components::Kind;
use moonseed_base::{
    Error, Property, Reflect, Result, Value, did_you_mean, fail, normalise_path, patch, table_text::Document,
    write_atomically,
};
use std::rc::Rc;

/// What one file says of one entity.
struct Site {
    document: Rc<Document>,
    /// Leads from the file's top to the table of its fields, which need not exist.
    keys: Vec<String>,
    base: Option<Inherited>,
}

/// An entity as the prefab below a file has it.
struct Inherited {
    path: String,
    id: Rc<str>,
    /// With the ids of the file above.
    contents: Rc<Contents>,
    /// The file's own entity that is the instance.
    instance: String,
}

impl Site {
    fn keys_to(&self, field: &[String]) -> Vec<String> {
        [&self.keys, field].concat()
    }
}

/// How much of a field's path names what a file stores as one piece.
fn unit_length(field: &[String]) -> usize {
    field.len().min(if field.first().is_some_and(|key| key == "components") { 3 } else { 1 })
}

impl Library {
    fn site(&mut self, path: &str, id: &str) -> Result<Site> {
        let path = normalise_path(path)?;
        self.blueprint(&path)?;
        let document = self.document(&path)?;
        let names = resolve::read_names(document.value(), &self.bases(&document, &mut Vec::new())?)?;
        let address = names.find(id).ok_or_else(|| Error::new(names.explain_unknown(id)).context(&path))?;
        let entry = &names.entries[address.entry];
        let mut keys = vec!["entities".to_owned(), entry.id.to_owned()];
        let base = entry.base.as_ref().map(|base| {
            let node = &base.nodes[address.node];
            let overrides = entry.fields.get("overrides").as_table().into_iter().flatten();
            match overrides.map(|(key, _)| key).find(|key| base.find(key) == Some(address.node)) {
                Some(key) if address.node > 0 => keys.extend(["overrides".to_owned(), key.clone()]),
                None if address.node > 0 => keys.extend(["overrides".to_owned(), node.id.to_string()]),
                _ => {}
            }
            let contents = node.contents.with_references(|id| names.outer_id(address.entry, id));
            let path = entry.fields.get("prefab").as_str().unwrap_or_default().to_owned();
            Inherited { path, id: node.id.clone(), contents, instance: entry.id.to_owned() }
        });
        Ok(Site { document: document.clone(), keys, base })
    }

    fn properties(&self, component: &str) -> Option<&Property> {
        self.behaviours.get(component)?.as_ref().ok()
    }

    /// Refuses a field that no entity has, and gives each name by which a file may store it, the present one first.
    fn spellings(&self, field: &[String]) -> Result<Vec<Vec<String>>> {
        let names = match field {
            [key, ..] if !FIELDS[..9].contains(&key.as_str()) => {
                fail!("an entity has no field '{key}'{}", did_you_mean(key, FIELDS))
            }
            [_, component, key, ..] if unit_length(field) == 3 => {
                match (Kind::find(component), self.properties(component)) {
                    (Some(kind), _) => kind.info().field_index(key).map(|_| vec![key.clone()])?,
                    (None, Some(properties)) => match properties.field(key) {
                        Some((name, property)) => [name].into_iter().chain(&property.formerly).cloned().collect(),
                        None => fail!("{component} has no property '{key}'{}", properties.suggest(key)),
                    },
                    (None, None) => fail!("there is no component or behaviour '{component}'"),
                }
            }
            _ => return Ok(vec![field.to_vec()]),
        };
        Ok(names.into_iter().map(|name| [&field[..2], &[name], &field[3..]].concat()).collect())
    }

    fn defaults(&self, component: &str) -> Value {
        let of_host = Kind::find(component).into_iter().flat_map(|kind| {
            let stored = kind.info().fields.iter().enumerate().filter(|(_, field)| !field.read_only);
            stored.map(move |(index, field)| (field.name.to_owned(), (kind.info().default)(index)))
        });
        let declared = self.properties(component).into_iter().flat_map(|it| it.fields.iter().flatten());
        let all = of_host.chain(declared.map(|(name, property)| (name.clone(), property.default.clone())));
        Value::Table(all.filter(|(_, default)| *default != Value::Nil).collect())
    }

    /// All of an entity but its parent, with the defaults filled in.
    fn describe(&self, contents: &Contents) -> Value {
        let mut description = Value::table([("components", Value::table([]))]);
        FIELDS[..7].iter().for_each(|name| description.set_path(&[name], contents.field(name)));
        for part in &contents.parts {
            let mut fields = self.defaults(&part.name);
            fields.make_table().extend(part.fields.as_table().cloned().unwrap_or_default());
            description.set_path(&["components", &part.name], fields);
        }
        description
    }

    /// A field as the prefab's instances get it.
    pub fn get(&mut self, path: &str, id: &str, field: &[String]) -> Result<Value> {
        self.site(path, id)?;
        let (blueprint, field) = (self.blueprint(path)?, self.spellings(field)?.swap_remove(0));
        let Some(at) = blueprint.find(id) else { return Ok(Value::Nil) };
        let mut description = self.describe(&blueprint.nodes[at].contents);
        let parent = (at > 0).then(|| blueprint.nodes[blueprint.nodes[at].parent].id.to_string());
        description.set_path(&["parent"], parent.to_value());
        Ok(description.get_path(&field).clone())
    }

    /// The file and line that have the last word on a field, unless it has its default.
    pub fn origin(&mut self, path: &str, id: &str, field: &[String]) -> Result<Option<(String, usize)>> {
        let site = self.site(path, id)?;
        let as_root_override = [&site.keys[..], &["overrides".into(), ROOT.into()]].concat();
        for spelling in self.spellings(field)? {
            for keys in [&as_root_override, &site.keys] {
                let layer = site.document.value().get_path(keys);
                let is_replaced = |length: usize| patch::replaces(layer.get_path(&spelling[..length]));
                if *layer.get_path(&spelling) != Value::Nil || (0..spelling.len()).any(is_replaced) {
                    let (line, _) = site.document.position(keys.iter().chain(&spelling).map(String::as_str));
                    return Ok(Some((site.document.name().to_owned(), line)));
                }
            }
        }
        match site.base {
            // An instance's place in the tree is not its prefab's to say.
            Some(base) if &*base.id != ROOT || field != ["parent"] => self.origin(&base.path, &base.id, field),
            _ => Ok(None),
        }
    }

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
        let (keys, is_whole) = (site.keys_to(unit), unit.is_empty() || unit[0] == "components" && unit.len() < 3);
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
        if !wanted.is_same(current.get_path(unit)) {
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
                FIELDS[..8]
                    .iter()
                    .filter(|key| **key != "order")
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
        let Some(base) = self.site(path, id)?.base else { fail!("{path}: '{id}' is not part of an instance") };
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

    /// The file with each property under the name that it has now.
    fn with_present_names(&self, document: &Document) -> Document {
        let mut renamed = document.with_value(document.value().clone());
        for (id, entry) in document.value().get("entities").as_table().into_iter().flatten() {
            let overrides = entry.get("overrides").as_table().into_iter().flatten();
            let layers = overrides.map(|(inner, layer)| (vec!["entities", id, "overrides", inner], layer));
            for (keys, layer) in layers.chain([(vec!["entities", id], entry)]) {
                for (component, fields) in layer.get("components").as_table().into_iter().flatten() {
                    for (key, _) in fields.as_table().into_iter().flatten() {
                        let now = self.properties(component).and_then(|it| it.field(key)).map(|(now, _)| now);
                        if let Some(now) = now.filter(|now| *fields.get(now) == Value::Nil) {
                            renamed.rename(&[&keys[..], &["components", component]].concat(), key, now);
                        }
                    }
                }
            }
        }
        renamed
    }

    /// What [`Library::save`] would write. A file with nothing to change keeps the layout that it was typed in.
    pub fn text(&mut self, path: &str) -> Result<String> {
        let path = normalise_path(path)?;
        self.blueprint(&path)?;
        let document = self.document(&path)?;
        let renamed = self.with_present_names(&document);
        if let Some(on_disk) = self.on_disk.get(&path).map_or(Some(&document), Option::as_ref)
            && on_disk.value().is_same(renamed.value())
        {
            return Ok(on_disk.source().to_owned());
        }
        let mut file = renamed.value().clone();
        file.set_path(&["format"], FORMAT.to_value());
        Ok(renamed.with_value(file).to_text())
    }

    pub fn save(&mut self, path: &str) -> Result<()> {
        let (text, path) = (self.text(path)?, normalise_path(path)?);
        let saved = Document::parse(&path, text.as_bytes())?;
        if !Document::read(&self.files, &path).is_ok_and(|on_disk| on_disk.source() == text) {
            write_atomically(&self.files.writable_place(&path)?, text.as_bytes())?;
        }
        self.put(&path, Some(Rc::new(saved)));
        self.on_disk.remove(&path);
        Ok(())
    }

    pub fn unsaved(&self) -> Vec<String> {
        self.on_disk.keys().cloned().collect()
    }

    pub fn discard_edits(&mut self, path: &str) {
        if let Some((path, on_disk)) = normalise_path(path).ok().and_then(|path| self.on_disk.remove_entry(&path)) {
            self.put(&path, on_disk);
        }
    }
}
