//! The matrices and weights that stand a model in a pose: whoever animates fills them, and whoever draws reads them.

use super::Model;
use glam::Affine3;
use std::ops::Range;

/// Where the numbers for one node's mesh are.
#[derive(Clone, Debug, Default)]
pub struct Rigging {
    /// The node's own matrix.
    pub matrix: u32,
    /// The first of its skin's.
    pub first_joint: Option<u32>,
    pub weights: Range<u32>,
}

/// The order of a model's [`Posture`].
#[derive(Default)]
pub struct Palette {
    /// The node that each follows, and for a joint of a skin its inverse bind matrix.
    pub matrices: Vec<(u32, Option<Affine3>)>,
    /// The node and the morph target that each is for.
    pub weights: Vec<(u32, u32)>,
    pub of_nodes: Vec<Rigging>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Posture {
    /// To the model's space.
    pub matrices: Vec<Affine3>,
    pub weights: Vec<f32>,
}

impl Palette {
    pub fn of(model: &Model) -> Self {
        let (mut palette, mut first_joints) = (Self::default(), vec![None; model.skins.len()]);
        for (index, node) in (0..).zip(&model.nodes) {
            let Some(mesh) = node.mesh.map(|mesh| &model.meshes[mesh as usize]) else {
                palette.of_nodes.push(Rigging::default());
                continue;
            };
            let first_joint = node.skin.map(|skin| {
                *first_joints[skin as usize].get_or_insert_with(|| {
                    let (skin, first) = (&model.skins[skin as usize], palette.matrices.len() as u32);
                    palette
                        .matrices
                        .extend(skin.joints.iter().zip(&skin.inverse_binds).map(|(it, bind)| (*it, Some(*bind))));
                    first
                })
            });
            let targets = mesh.primitives.iter().map(|it| model.geometry(*it).morph_targets.len() as u32).max();
            let (matrix, first_weight) = (palette.matrices.len() as u32, palette.weights.len() as u32);
            palette.matrices.push((index, None));
            palette.weights.extend((0..targets.unwrap_or(0)).map(|target| (index, target)));
            palette.of_nodes.push(Rigging { matrix, first_joint, weights: first_weight..palette.weights.len() as u32 });
        }
        palette
    }

    /// The posture of its model while no clip plays.
    pub fn at_rest(&self, model: &Model) -> Posture {
        let nodes = model.node_transforms();
        let matrices =
            self.matrices.iter().map(|(node, bind)| nodes[*node as usize] * bind.unwrap_or(Affine3::IDENTITY));
        let weight = |&(node, target): &(u32, u32)| {
            *model.nodes[node as usize].morph_weights.get(target as usize).unwrap_or(&0.0)
        };
        Posture { matrices: matrices.collect(), weights: self.weights.iter().map(weight).collect() }
    }
}
