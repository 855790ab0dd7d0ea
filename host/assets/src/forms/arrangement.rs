//! A model as one entity has it: with parts hidden, moved and given other materials by name.

use super::{Argument, Geometry, Material, Model, Palette, Purpose, Rigging};
use crate::LiveMaterial;
use glam::{Affine3, Vec3, Vec4};
use std::{collections::BTreeMap, rc::Rc, sync::Arc};
use xxhash_rust::xxh3::Xxh3;

/// It holds for the part's children too.
#[derive(Clone)]
pub struct PartChange {
    pub is_visible: bool,
    /// About the part's pivot and along the model's axes, so that it means the same whatever axes an exporter gives nodes.
    pub transform: Affine3,
    pub material: Option<String>,
}

#[derive(Clone, Default)]
pub struct Restyle {
    pub parts: BTreeMap<String, PartChange>,
    /// The material that takes the place of each of the model's own.
    pub materials: BTreeMap<String, String>,
    /// Takes the place of all that neither of those names.
    pub material: Option<String>,
    /// The materials named above that are not the model's own.
    pub foreign: BTreeMap<String, Rc<LiveMaterial>>,
    /// Laid over the arguments of each material that has a shader.
    pub numbers: BTreeMap<String, Vec4>,
}

#[derive(Clone)]
pub struct Placed {
    pub geometry: Arc<Geometry>,
    pub material: Arc<Material>,
    /// To the model's space.
    pub transform: Affine3,
    /// For an animated model. A skin's matrices then come before `transform`, and any other node's after it.
    pub rigging: Option<Rigging>,
}

#[derive(Clone, Default)]
pub struct Arrangement(pub Vec<Placed>);

/// What a node has from its own change and those above it.
#[derive(Clone, Copy)]
struct Inherited<'a> {
    is_visible: bool,
    transform: Option<Affine3>,
    rest: Affine3,
    material: Option<&'a str>,
}

impl Restyle {
    /// Gives the whole model one material.
    pub fn all_in(material: Rc<LiveMaterial>) -> Self {
        // No model's own material has this name.
        let name = "\0".to_owned();
        Self { material: Some(name.clone()), foreign: [(name, material)].into(), ..Self::default() }
    }

    /// Whether all its materials have arrived.
    pub fn is_loaded(&self) -> bool {
        self.foreign.values().all(|material| material.if_loaded().is_some())
    }

    fn inherit<'a>(&'a self, model: &Model) -> Vec<Inherited<'a>> {
        let untouched = Inherited { is_visible: true, transform: None, rest: Affine3::IDENTITY, material: None };
        let mut all: Vec<Inherited> = Vec::with_capacity(model.nodes.len());
        for (node, rest) in model.nodes.iter().zip(model.node_transforms()) {
            let mut own = Inherited { rest, ..node.parent.map_or(untouched, |parent| all[parent as usize]) };
            // Some exporters wrap a mesh in a node of the same name, and the change must not count twice.
            let is_wrapped = node.parent.is_some_and(|parent| model.nodes[parent as usize].name == node.name);
            if let Some(change) = self.parts.get(&node.name).filter(|_| !is_wrapped && !node.name.is_empty()) {
                own.is_visible &= change.is_visible;
                own.material = change.material.as_deref().or(own.material);
                if change.transform != Affine3::IDENTITY {
                    let [to, from] = [rest.translation, -rest.translation].map(Affine3::from_translation);
                    own.transform = Some(own.transform.unwrap_or(Affine3::IDENTITY) * to * change.transform * from);
                }
            }
            all.push(own);
        }
        all
    }

    fn find_material(&self, model: &Model, name: &str) -> Option<Arc<Material>> {
        let own = || model.materials.iter().find(|material| material.name == name).cloned();
        own().or_else(|| self.foreign.get(name)?.if_loaded())
    }
}

impl Arrangement {
    /// The pieces that serve a purpose.
    pub fn new(model: &Model, restyle: Option<&Restyle>, purpose: Purpose) -> Self {
        Self::arrange(model, restyle, purpose, None)
    }

    /// The pieces that are drawn, for a posture to stand up.
    pub fn unposed(model: &Model, restyle: Option<&Restyle>, palette: &Palette) -> Self {
        Self::arrange(model, restyle, Purpose::Drawing, Some(palette))
    }

    fn arrange(model: &Model, restyle: Option<&Restyle>, purpose: Purpose, palette: Option<&Palette>) -> Self {
        let inherited = restyle.map(|restyle| restyle.inherit(model));
        let pieces = model.pieces.iter().filter(|piece| [Purpose::Both, purpose].contains(&piece.purpose));
        let placed = pieces.filter_map(|piece| {
            let (geometry, own) =
                (model.geometry(piece.primitive), &model.materials[piece.primitive.material as usize]);
            let mut placed =
                Placed { geometry: geometry.clone(), material: own.clone(), transform: piece.transform, rigging: None };
            if let Some(palette) = palette {
                let (geometry, mut rigging) =
                    (&model.geometries[piece.unposed as usize], palette.of_nodes[piece.node as usize].clone());
                rigging.first_joint.take_if(|_| geometry.influences.is_empty());
                (placed.geometry, placed.transform, placed.rigging) =
                    (geometry.clone(), Affine3::IDENTITY, Some(rigging));
            }
            let (Some(restyle), Some(inherited)) = (restyle, &inherited) else { return Some(placed) };
            let node = inherited[piece.node as usize];
            let by_slot = restyle.materials.get(&own.name).or(restyle.material.as_ref()).map(String::as_str);
            if let Some(material) = node.material.or(by_slot).and_then(|name| restyle.find_material(model, name)) {
                placed.material = material;
            }
            if placed.material.shader.is_some() && !restyle.numbers.is_empty() {
                let numbers = restyle.numbers.iter().map(|(name, value)| (name.clone(), Argument::Numbers(*value)));
                Arc::make_mut(&mut placed.material).arguments.extend(numbers);
            }
            let follows_node = placed.rigging.as_ref().is_some_and(|it| it.first_joint.is_none());
            let in_place = |change| {
                if follows_node { node.rest.inverse() * change * node.rest } else { change * placed.transform }
            };
            placed.transform = node.transform.map_or(placed.transform, in_place);
            (node.is_visible && placed.transform.is_finite()).then_some(placed)
        });
        Self(placed.collect())
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.0.iter().flat_map(|it| it.geometry.positions().map(|position| it.transform.transform_point3(position)))
    }

    /// Indices into [`Arrangement::positions`], counter-clockwise from the front.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let firsts = self
            .0
            .iter()
            .scan(0, |count, it| Some(std::mem::replace(count, *count + it.geometry.vertices.len() as u32)));
        self.0.iter().zip(firsts).flat_map(|(placed, first)| {
            let is_mirrored = placed.transform.matrix3.determinant() < 0.0;
            let wound = move |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
            placed.geometry.triangles().iter().map(move |corners| wound(corners).map(|at| first + at))
        })
    }

    /// Equal for those that have the same triangles in the same places.
    pub fn shape_hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for placed in &self.0 {
            hasher.update(&placed.geometry.shape_hash.to_le_bytes());
            hasher.update(bytemuck::cast_slice(&placed.transform.to_cols_array()));
        }
        hasher.digest()
    }
}
