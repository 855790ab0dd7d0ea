//! glTF 2.0.

mod accessor;
mod clips;
mod compression;
mod container;
mod document;
mod geometry;
mod glb;
mod material;
mod nodes;
pub mod uris;

use crate::{Budget, shaping};
use container::Container;
use moonseed_assets::{Mesh, Model, Origin, Primitive, Surroundings, description::ModelDescription};
use moonseed_base::Result;
use std::{collections::HashMap, sync::Arc};

/// What is called by its place in the file, for want of a name.
fn name_or_index(name: Option<&str>, index: usize) -> String {
    name.filter(|name| !name.is_empty()).map_or_else(|| format!("#{index}"), str::to_owned)
}

pub fn import(
    bytes: &[u8],
    description: &ModelDescription,
    budget: &Budget,
    around: &mut dyn Surroundings,
) -> Result<Model> {
    let file = Container::open(bytes, budget, around)?;
    let tree = nodes::read(&file, description.scene.as_deref())?;
    let mut model = Model {
        skins: nodes::read_skins(&file, &tree.places)?,
        clips: if description.mesh.is_none() { clips::read(&file, &tree.places, around)? } else { Vec::new() },
        nodes: tree.nodes,
        origin: Origin::Gltf { extensions_required: file.extensions_required.clone() },
        ..Model::default()
    };
    let mut meshes: Vec<gltf::Mesh> = file.document.meshes().collect();
    if description.only_clip.is_some() {
        return Ok(model);
    } else if let Some(wanted) = &description.mesh {
        let names: Vec<String> = meshes.iter().map(|mesh| name_or_index(mesh.name(), mesh.index())).collect();
        meshes = vec![meshes.swap_remove(shaping::pick_mesh(&mut model, &names, wanted)?)];
    }
    let used = |index| meshes.iter().flat_map(gltf::Mesh::primitives).any(|it| it.material().index() == index);
    let sources: Vec<_> =
        file.document.materials().filter(|it| description.mesh.is_none() || used(it.index())).collect();
    let materials = material::read_all(&file, &sources, description, around)?;
    let places: HashMap<Option<usize>, u32> =
        sources.iter().map(gltf::Material::index).chain([None]).zip(0..).collect();

    // Primitives often differ in their material alone.
    let (mut known, mut skipped) = (HashMap::new(), 0);
    for mesh in meshes {
        let (name, mut primitives) = (name_or_index(mesh.name(), mesh.index()), Vec::new());
        for source in mesh.primitives() {
            let material = places[&source.material().index()];
            let needs = materials[material as usize].1;
            let key = (geometry::identity(&source), needs);
            if !known.contains_key(&key) {
                let read =
                    geometry::read(&file, &source, needs).map_err(|error| error.context(format!("mesh '{name}'")))?;
                known.insert(key.clone(), read.is_some().then_some(model.geometries.len() as u32));
                model.geometries.extend(read.map(Arc::new));
            }
            primitives.extend(known[&key].map(|geometry| Primitive { geometry, material }));
            skipped += usize::from(known[&key].is_none());
        }
        if let Some(attribute) = geometry::unread_morph(&file, &mesh) {
            around.warn(format!("mesh '{name}': a morph target's {attribute} is left out"));
        }
        model.meshes.push(Mesh { name, primitives, morph_names: geometry::morph_names(&file, &mesh) });
    }
    if skipped > 0 {
        around.warn(format!("skipped {skipped} primitives that are points, lines or empty"));
    }
    model.materials = materials.into_iter().map(|(material, _)| Arc::new(material)).collect();
    Ok(model)
}
