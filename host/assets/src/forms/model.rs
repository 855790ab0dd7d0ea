//! A model: a tree of named nodes, and all that hangs on them.

use super::{Bounds, Clip, Geometry, Material};
use crate::voxels::VoxelScene;
use glam::{Affine3, Quat, Vec3};
use moonseed_base::Reflect;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Node {
    pub name: String,
    pub parent: Option<u32>,
    /// From its own space to its parent's. Clips replace the three that follow, which say the same.
    pub local: Affine3,
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub mesh: Option<u32>,
    pub skin: Option<u32>,
    pub morph_weights: Vec<f32>,
    pub lens: Option<Lens>,
    pub light: Option<Light>,
    /// False outside the chosen scene.
    pub is_shown: bool,
}

impl Node {
    pub fn new(name: &str, parent: Option<u32>, local: Affine3) -> Self {
        let (scale, rotation, position) = local.to_scale_rotation_translation();
        Self {
            name: name.to_owned(),
            parent,
            local,
            position,
            rotation: if rotation.is_finite() { rotation } else { Quat::IDENTITY },
            scale,
            mesh: None,
            skin: None,
            morph_weights: Vec::new(),
            lens: None,
            light: None,
            is_shown: true,
        }
    }
}

/// Indices into a model's geometries and materials.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Primitive {
    pub geometry: u32,
    pub material: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mesh {
    pub name: String,
    pub primitives: Vec<Primitive>,
    pub morph_names: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Skin {
    pub joints: Vec<u32>,
    pub inverse_binds: Vec<Affine3>,
}

/// A camera that looks along its node's -Z.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lens {
    /// Vertical. Without it, the camera is orthographic.
    pub field_of_view: Option<f32>,
    /// Of what an orthographic one sees.
    pub height: Option<f32>,
    pub aspect: Option<f32>,
    pub near: f32,
    pub far: Option<f32>,
}

/// How a light in a model spreads.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LightKind {
    /// In all directions.
    Point,
    /// In a cone.
    Spot,
    /// From far away.
    Directional,
}

/// It shines along its node's -Z.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Light {
    pub kind: LightKind,
    /// Linear.
    pub colour: Vec3,
    /// In candela, or for a directional light in lux.
    pub intensity: f32,
    pub range: Option<f32>,
    /// From a spot's axis to where it starts and ends fading.
    pub cone: Option<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Purpose {
    Both,
    Drawing,
    Collision,
}

/// A primitive where it stands while no clip plays.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Piece {
    pub node: u32,
    pub primitive: Primitive,
    /// Its geometry before any joint or morph target has moved it.
    pub unposed: u32,
    /// To the model's space.
    pub transform: Affine3,
    pub purpose: Purpose,
}

/// What a collider whose shape is `auto` makes of a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ColliderHint {
    #[default]
    Mesh,
    Convex,
    Box,
    Sphere,
    Capsule,
    Cylinder,
    Compound,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Origin {
    #[default]
    Code,
    /// The last of its materials is the default one, which the file does not declare.
    Gltf {
        extensions_required: Vec<String>,
    },
    Vox(Arc<VoxelScene>),
}

/// Every index in it is in range.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Model {
    /// Parents come before their children. The first is the root, which has no name.
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub geometries: Vec<Arc<Geometry>>,
    pub materials: Vec<Arc<Material>>,
    pub skins: Vec<Skin>,
    pub clips: Vec<Clip>,
    pub pieces: Vec<Piece>,
    pub collider: ColliderHint,
    pub origin: Origin,
}

impl Model {
    /// A model with no parts, of geometries that each have the material of an index.
    pub fn of(primitives: Vec<(Arc<Geometry>, u32)>, materials: Vec<Arc<Material>>) -> Self {
        let (geometries, indices): (Vec<_>, Vec<_>) =
            primitives.into_iter().filter(|it| !it.0.indices.is_empty()).unzip();
        let primitives: Vec<_> =
            (0..).zip(indices).map(|(geometry, material)| Primitive { geometry, material }).collect();
        let piece = |&primitive: &Primitive| Piece {
            node: 0,
            primitive,
            unposed: primitive.geometry,
            transform: Affine3::IDENTITY,
            purpose: Purpose::Both,
        };
        Self {
            nodes: vec![Node { mesh: Some(0), ..Node::new("", None, Affine3::IDENTITY) }],
            pieces: primitives.iter().map(piece).collect(),
            meshes: vec![Mesh { primitives, ..Mesh::default() }],
            geometries,
            materials,
            ..Self::default()
        }
    }

    /// From each node's space to the model's.
    pub fn node_transforms(&self) -> Vec<Affine3> {
        let mut transforms: Vec<Affine3> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            transforms.push(node.parent.map_or(node.local, |parent| transforms[parent as usize] * node.local));
        }
        transforms
    }

    pub fn geometry(&self, primitive: Primitive) -> &Arc<Geometry> {
        &self.geometries[primitive.geometry as usize]
    }

    /// Of all that is drawn.
    pub fn bounds(&self) -> Bounds {
        let drawn = self.pieces.iter().filter(|piece| piece.purpose != Purpose::Collision);
        Bounds::of(
            drawn.flat_map(|it| self.geometry(it.primitive).positions().map(|at| it.transform.transform_point3(at))),
        )
    }

    /// The names of the nodes that have triangles on or below them, sorted.
    pub fn part_names(&self) -> Vec<&str> {
        let mut is_part = vec![false; self.nodes.len()];
        self.pieces.iter().for_each(|piece| is_part[piece.node as usize] = true);
        for (index, node) in self.nodes.iter().enumerate().rev() {
            node.parent.inspect(|&parent| is_part[parent as usize] |= is_part[index]);
        }
        let parts = self.nodes.iter().zip(is_part).filter(|(node, is_part)| *is_part && !node.name.is_empty());
        let mut names: Vec<&str> = parts.map(|(node, _)| node.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// One that the file leaves unnamed goes by its number.
    pub fn clip_names(&self) -> Vec<String> {
        self.clips.iter().enumerate().map(|(at, clip)| clip.name.clone().unwrap_or_else(|| format!("#{at}"))).collect()
    }

    pub fn material_names(&self) -> impl Iterator<Item = &str> {
        self.materials.iter().map(|material| material.name.as_str())
    }
}
