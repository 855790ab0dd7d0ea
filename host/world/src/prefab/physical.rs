//! Checks the layers and materials in a prefab against those that the project declares.

use super::Library;
use crate::names::undeclared;
use moonseed_physics::PhysicsConfig;

impl Library {
    pub fn physics_problems(&mut self, path: &str, config: &PhysicsConfig) -> Vec<String> {
        let (Ok(blueprint), mut problems) = (self.blueprint(path), Vec::new()) else { return Vec::new() };
        for node in &blueprint.nodes {
            for part in ["Collider", "CharacterController", "Ragdoll", "NavMesh"]
                .iter()
                .filter_map(|name| node.contents.part(name))
            {
                let [layer, material] = ["layer", "material"].map(|field| part.fields.get(field).as_str());
                let errors = undeclared(config, layer, material).into_iter();
                problems.extend(errors.map(|error| self.blame(path, &node.id, &part.name, error).to_string()));
            }
        }
        problems
    }
}
