//! Checks the layers, materials and buses in a prefab against those that the project declares.

use super::Library;
use crate::names::undeclared;
use moonseed_audio::Buses;
use moonseed_physics::PhysicsConfig;

impl Library {
    pub fn bus_problems(&mut self, path: &str, buses: &Buses) -> Vec<String> {
        let Ok(blueprint) = self.blueprint(path) else { return Vec::new() };
        let problems = blueprint.nodes.iter().filter_map(|node| {
            let part = node.contents.part("AudioSource")?;
            let error = buses.find(part.fields.get("bus").as_str()?).err()?;
            Some(self.blame(path, &node.id, &part.name, error.within("bus")).to_string())
        });
        problems.collect()
    }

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
