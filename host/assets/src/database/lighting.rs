//! Tells whether baked light is stale, from the files that its level is made of.

use super::Database;
use crate::{AssetKind, Key, kind::has_ending};
use moonseed_base::{Value, table_text::Document, text};
use std::{collections::BTreeMap, hash::Hasher};
use xxhash_rust::xxh3::Xxh3;

/// The components that a bake looks at. A body counts because what it moves is left out.
const BAKED_COMPONENTS: [&str; 13] = [
    "Model",
    "Shape",
    "Terrain",
    "Decal",
    "Sun",
    "Sky",
    "PointLight",
    "SpotLight",
    "BakedLight",
    "ProbeVolume",
    "ReflectionProbe",
    "RigidBody",
    "CharacterController",
];

/// A prefab without what only the game cares about.
fn strip(value: &Value) -> Value {
    let Some(table) = value.as_table() else { return value.clone() };
    let fields = table.iter().filter(|(key, _)| !["name", "tags"].contains(&key.as_str())).map(|(key, field)| {
        let Some(components) = field.as_table().filter(|_| key == "components") else {
            return (key.clone(), strip(field));
        };
        let baked = components.iter().filter(|(name, _)| BAKED_COMPONENTS.contains(&name.as_str()));
        (key.clone(), Value::Table(baked.map(|(name, fields)| (name.clone(), fields.clone())).collect()))
    });
    Value::Table(fields.filter(|(_, field)| field.as_table().is_none_or(|table| !table.is_empty())).collect())
}

impl Database {
    fn lighting_value(&self, path: &str) -> Option<Value> {
        let document = has_ending(path, &[".prefab", ".material"]).then(|| Document::read(&self.files, path))?.ok()?;
        Some(if has_ending(path, &[".prefab"]) { strip(document.value()) } else { document.into_value() })
    }

    /// A hash of what in a file can sway baked light. Line endings do not, nor comments in table text and GLSL.
    pub fn lighting_key(&self, path: &str) -> Key {
        if let Some(value) = self.lighting_value(path) {
            let mut hasher = Xxh3::new();
            value.hash_into(&mut hasher);
            return Key(hasher.finish().into());
        }
        match has_ending(path, &[".ron", ".glsl", ".gltf"]).then(|| self.files.read(path)) {
            Some(Ok(bytes)) if has_ending(path, &[".glsl"]) => {
                let text = text::decode(&bytes);
                let words = text.lines().flat_map(|line| line.split("//").take(1).flat_map(str::split_whitespace));
                Key::of(words.collect::<Vec<_>>().join(" ").as_bytes())
            }
            Some(Ok(bytes)) => Key::of(text::decode(&bytes).as_bytes()),
            _ => self.content(path).unwrap_or_default(),
        }
    }

    fn lighting_uses(&self, path: &str) -> Vec<String> {
        if has_ending(path, &[".glsl"]) {
            let text = text::decode(&self.files.read(path).unwrap_or_default());
            let names = text.lines().filter_map(|line| line.trim().strip_prefix("#include")?.split('"').nth(1));
            let paths = names.filter_map(|name| moonseed_base::include_path(&self.files, path, name).ok());
            return paths.filter(|path| self.files.is_own(path)).collect();
        }
        let Some(value) = self.lighting_value(path) else { return self.uses(path) };
        let mut named = Vec::new();
        let _ = value.check_each(&mut |inner| {
            let paths = inner.as_str().map(|name| AssetKind::split_material(name).map_or(name, |(model, _)| model));
            named.extend(paths.and_then(|path| moonseed_base::normalise_path(path).ok()).filter(|it| it.contains('/')));
            Ok(())
        });
        named.retain(|path| self.exists(path) && AssetKind::of(path) != Some(AssetKind::Probes));
        named
    }

    /// A level and then all that it is drawn from, each with its [`Database::lighting_key`].
    pub fn lighting_sources(&self, level: &str) -> Vec<(String, Key)> {
        let (mut found, mut waiting) = (BTreeMap::new(), self.lighting_uses(level));
        while let Some(path) = waiting.pop() {
            if path != level && !found.contains_key(&path) {
                waiting.extend(self.lighting_uses(&path));
                found.insert(path.clone(), self.lighting_key(&path));
            }
        }
        [(level.to_owned(), self.lighting_key(level))].into_iter().chain(found).collect()
    }

    /// The first of a bake's sources that is no longer as it was. A released game, which has no sources, is never stale.
    pub fn find_changed<'a>(&self, sources: &'a [(String, Key)]) -> Option<&'a str> {
        let is_released = sources.iter().any(|(path, _)| self.is_shipped(path));
        sources
            .iter()
            .find(|(path, key)| !is_released && self.lighting_key(path) != *key)
            .map(|(path, _)| path.as_str())
    }
}
