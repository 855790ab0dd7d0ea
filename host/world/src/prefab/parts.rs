//! Checks the names of parts and materials in a prefab against its models.

use super::Library;
use crate::{components, is_material_path};
use moonseed_assets::{AssetKind, Assets, Material, Model, Named};
use moonseed_base::Reflect;

impl Library {
    /// Each with the file and line that has the name. It waits for the models, and leaves their own faults to others.
    pub fn unknown_parts(&mut self, path: &str, assets: &Assets) -> Vec<String> {
        let (Ok(blueprint), mut problems) = (self.blueprint(path), Vec::new()) else { return Vec::new() };
        for (id, fields) in blueprint.model_fields() {
            let Ok(settings) = components::Model::from_value(fields) else { continue };
            let is_own = |name: &&String| !name.is_empty() && !is_material_path(name);
            let parts = settings.parts.keys().map(|name| (Named::Part, name, vec!["parts", name]));
            let slots = settings.materials.keys().map(|name| (Named::Material, name, vec!["materials", name]));
            let chosen = settings.named_materials().filter(is_own).map(|name| (Named::Material, name, Vec::new()));
            let unknown = parts.chain(slots).chain(chosen).filter_map(|(named, name, field)| {
                let handle = assets.load::<Model>(&settings.source).ok().filter(|it| assets.try_get(it).is_ok())?;
                Some((format!("{} {}", settings.source, named.explain_missing(&assets.get(&handle), name)?), field))
            });
            let borrowed = settings.named_materials().filter(|name| AssetKind::split_material(name).is_some());
            let errors =
                borrowed.filter_map(|name| assets.load::<Material>(name).and_then(|it| assets.try_get(&it)).err());
            for (problem, field) in unknown.chain(errors.map(|error| (error.to_string(), Vec::new()))) {
                let field: Vec<String> = ["components", "Model"].into_iter().chain(field).map(str::to_owned).collect();
                let (file, line) = self.origin(path, id, &field).ok().flatten().unwrap_or((path.to_owned(), 1));
                problems.push(format!("{file}:{line}: {problem}"));
            }
        }
        problems
    }
}
