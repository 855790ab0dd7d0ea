//! Finds single fields of prefabs: their values, and where files store them. A field is a path of keys from an entity,
//! like `["components", "Model", "tint"]`.

use super::{Library, ROOT, blueprint::Contents, layer::FIELDS, resolve};
use crate::components::Kind;
use moonseed_base::{
    Error, Property, Reflect, Result, Value, did_you_mean, fail, normalise_path, patch, table_text::Document,
};
use std::rc::Rc;

/// What one file says of one entity.
pub(super) struct Site {
    pub document: Rc<Document>,
    /// Leads from the file's top to the table of its fields, which need not exist.
    pub keys: Vec<String>,
    pub base: Option<Inherited>,
}

/// An entity as the prefab below a file has it.
pub(super) struct Inherited {
    pub path: String,
    pub id: Rc<str>,
    /// With the ids of the file above.
    pub contents: Rc<Contents>,
    /// The file's own entity that is the instance.
    pub instance: String,
}

impl Site {
    pub(super) fn keys_to(&self, field: &[String]) -> Vec<String> {
        [&self.keys, field].concat()
    }
}

/// How much of a field's path names what a file stores as one piece.
pub(super) fn unit_length(field: &[String]) -> usize {
    field.len().min(if field.first().is_some_and(|key| key == "components") { 3 } else { 1 })
}

impl Library {
    pub(super) fn site(&mut self, path: &str, id: &str) -> Result<Site> {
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

    pub(super) fn properties(&self, component: &str) -> Option<&Property> {
        self.behaviours.get(component)?.as_ref().ok()
    }

    /// Refuses a field that no entity has, and gives each name by which a file may store it, the present one first.
    pub(super) fn spellings(&self, field: &[String]) -> Result<Vec<Vec<String>>> {
        let names = match field {
            [key, ..] if key == "prefab" || key == "overrides" => {
                fail!("'{key}' cannot be edited: name an entity inside an instance by its id, or add another instance")
            }
            [key, ..] if !FIELDS.contains(&key.as_str()) => {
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

    pub(super) fn defaults(&self, component: &str) -> Value {
        let of_host = Kind::find(component).into_iter().flat_map(|kind| {
            let stored = kind.info().fields.iter().enumerate().filter(|(_, field)| !field.read_only);
            stored.map(move |(index, field)| (field.name.to_owned(), (kind.info().default)(index)))
        });
        let declared = self.properties(component).into_iter().flat_map(|it| it.fields.iter().flatten());
        let declared = declared.filter(|(_, property)| !property.is_state);
        let all = of_host.chain(declared.map(|(name, property)| (name.clone(), property.default.clone())));
        Value::Table(all.filter(|(_, default)| *default != Value::Nil).collect())
    }

    /// All of an entity but its parent, with the defaults filled in.
    pub(super) fn describe(&self, contents: &Contents) -> Value {
        let mut description = Value::table([("components", Value::table([]))]);
        FIELDS
            .iter()
            .filter(|name| **name != "components")
            .for_each(|name| description.set_path(&[name], contents.field(name)));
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
}
