//! Checks the names in a prefab's animators, ragdolls, cloth and sockets, and in the files that those use.

use super::Library;
use crate::{
    animation::Cast,
    cloth::Wardrobe,
    components::{Animator, Cloth, Model, Ragdoll, Socket},
    ragdoll::NEEDS_ANIMATOR,
};
use moonseed_assets::Assets;
use moonseed_base::{Error, Reflect};
use moonseed_physics::Fabric;
use std::collections::HashMap;

impl Library {
    /// Puts before an error about a component the file and line that have its field.
    pub fn blame(&mut self, path: &str, id: &str, component: &str, error: Error) -> Error {
        let field: Vec<String> = ["components", component].into_iter().chain(error.path()).map(str::to_owned).collect();
        let (file, line) = self.origin(path, id, &field).ok().flatten().unwrap_or((path.to_owned(), 1));
        error.within(component).context(format!("{file}:{line}"))
    }

    pub fn animation_problems(&mut self, path: &str, assets: &Assets) -> Vec<String> {
        let (Ok(blueprint), mut problems) = (self.blueprint(path), Vec::new()) else { return Vec::new() };
        let (mut casts, mut keys) = (HashMap::new(), HashMap::new());
        for (index, node) in blueprint.nodes.iter().enumerate() {
            let fields = |name| node.contents.part(name).map(|part| &part.fields);
            let model = fields("Model").and_then(|it| Model::from_value(it).ok()).filter(|it| !it.source.is_empty());
            if let (Some(Ok(settings)), Some(model)) = (fields("Animator").map(Animator::from_value), model.clone()) {
                let key = [model.source, settings.animset.clone(), settings.graph.clone()];
                let cast = casts
                    .entry(key.clone())
                    .or_insert_with(|| Cast::new(key.each_ref().map(String::as_str), None, assets));
                let (of_files, of_fields) = cast.check(&settings, assets);
                problems.extend(
                    of_files
                        .into_iter()
                        .chain(of_fields.into_iter().map(|it| self.blame(path, &node.id, "Animator", it))),
                );
                keys.insert(index, key);
            }
            if let Some(Ok(ragdoll)) = fields("Ragdoll").map(Ragdoll::from_value) {
                let cast = keys.get(&index).map(|key| &casts[key]).filter(|cast| cast.failure.is_none());
                let (harness, error) =
                    cast.map(|it| it.harnesses.get(&ragdoll.source, &it.rig, assets)).unwrap_or_default();
                let errors = harness.into_iter().flat_map(|harness| harness.interpret(&ragdoll).1);
                let errors = errors.chain(fields("Animator").is_none().then(|| Error::new(NEEDS_ANIMATOR)));
                let errors = errors.chain(error.map(|error| error.within("source")));
                problems.extend(errors.map(|error| self.blame(path, &node.id, "Ragdoll", error)));
            }
            if let Some((Ok(cloth), model)) = fields("Cloth").map(Cloth::from_value).zip(model) {
                let handle = assets.load(&model.source).ok().filter(|handle| assets.try_get(handle).is_ok());
                let own = keys.get(&index).filter(|_| fields("Socket").is_none());
                let cast = own.or(keys.get(&node.parent)).map(|key| &casts[key]).filter(|cast| cast.failure.is_none());
                let errors = handle.and_then(|handle| Fabric::new(&assets.get(&handle), &cloth).err()).into_iter();
                let errors = errors.chain(cast.and_then(|cast| Wardrobe::find_capsules(&cloth, Some(&cast.rig)).err()));
                problems.extend(errors.map(|error| self.blame(path, &node.id, "Cloth", error)));
            }
            // A root's parent is not known until it is spawned.
            let Some(Ok(socket)) = fields("Socket").map(Socket::from_value).filter(|_| index > 0) else { continue };
            let error = match keys.get(&node.parent).map(|key| &casts[key]) {
                Some(cast) => {
                    cast.rig.joint(&socket.joint).err().filter(|_| cast.failure.is_none()).map(|it| it.within("joint"))
                }
                None if blueprint.nodes[node.parent].contents.part("Animator").is_some() => None,
                None => Some(Error::new(Socket::NEEDS_ANIMATOR)),
            };
            problems.extend(error.map(|error| self.blame(path, &node.id, "Socket", error)));
        }
        problems.iter().map(Error::to_string).collect()
    }
}
