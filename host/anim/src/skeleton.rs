//! The nodes of a model as a tree of joints, and the step from a local pose to matrices. After the nodes comes one more
//! joint for each morph target, whose `x` is its weight, so that weights are blended and masked with all else.

use crate::pose::{Joint, Mask, Pose, Quad};
use glam::{Affine3, Quat, Vec3};
use moonseed_assets::{Model, Node, Palette, Posture};
use moonseed_base::{Result, did_you_mean, fail};
use std::collections::HashMap;
use wide::f32x4;

/// The columns of an affine transform.
#[derive(Clone, Copy)]
pub(crate) struct Matrix([f32x4; 4]);

impl Matrix {
    const IDENTITY: Self = Self([
        f32x4::from_array([1.0, 0.0, 0.0, 0.0]),
        f32x4::from_array([0.0, 1.0, 0.0, 0.0]),
        f32x4::from_array([0.0, 0.0, 1.0, 0.0]),
        f32x4::ZERO,
    ]);

    /// Times the matrix whose twelve numbers `other` gives, column by column.
    #[inline(always)]
    fn times(&self, other: impl Fn(usize) -> f32) -> Self {
        let [x, y, z, origin] = self.0;
        let column = |first: usize| x * other(first) + y * other(first + 1) + z * other(first + 2);
        Self([column(0), column(3), column(6), column(9) + origin])
    }

    pub fn of(affine: &Affine3) -> Self {
        Self(affine.to_cols_array_2d().map(|[x, y, z]| f32x4::from_array([x, y, z, 0.0])))
    }

    #[inline(always)]
    pub fn affine(&self) -> Affine3 {
        let column = |index: usize| Vec3::from_slice(self.0[index].as_array());
        Affine3::from_cols(column(0), column(1), column(2), column(3))
    }
}

#[inline(always)]
fn local_matrices(&[px, py, pz, x, y, z, w, sx, sy, sz, _]: &Quad) -> [f32x4; 12] {
    let (one, x2, y2, z2) = (f32x4::ONE, x + x, y + y, z + z);
    let (xx, xy, xz, yy, yz, zz) = (x * x2, x * y2, x * z2, y * y2, y * z2, z * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let [a, b, c] = [(one - yy - zz) * sx, (xy + wz) * sx, (xz - wy) * sx];
    let [d, e, f] = [(xy - wz) * sy, (one - xx - zz) * sy, (yz + wx) * sy];
    [a, b, c, d, e, f, (xz + wy) * sz, (yz - wx) * sz, (one - xx - yy) * sz, px, py, pz]
}

/// Each node's name, with how many before it have the same. This is what a clip and a skeleton are matched by.
pub(crate) fn identities(nodes: &[Node]) -> impl Iterator<Item = (&str, usize)> {
    nodes.iter().scan(HashMap::new(), |seen, node| {
        let count = seen.entry(node.name.as_str()).or_insert(0);
        Some((node.name.as_str(), std::mem::replace(count, *count + 1)))
    })
}

pub struct Skeleton {
    names: Vec<String>,
    /// The nodes of each name.
    places: HashMap<String, Vec<usize>>,
    /// Each comes before its children.
    parents: Vec<Option<u32>>,
    morph_names: Vec<String>,
    palette: Palette,
    pub(crate) rest: Pose,
    pub(crate) rest_matrices: Vec<Matrix>,
}

impl Skeleton {
    pub fn new(model: &Model) -> Self {
        let (palette, mut places) = (Palette::of(model), HashMap::<_, Vec<_>>::new());
        model.nodes.iter().enumerate().for_each(|(at, node)| places.entry(node.name.clone()).or_default().push(at));
        let of_nodes =
            model.nodes.iter().map(|it| Joint { position: it.position, rotation: it.rotation, scale: it.scale });
        let targets = || palette.weights.iter().map(|&(node, target)| (&model.nodes[node as usize], target as usize));
        let of_targets = targets().map(|(node, target)| Joint {
            position: Vec3::X * node.morph_weights.get(target).unwrap_or(&0.0),
            ..Joint::IDENTITY
        });
        let morph_names = targets().map(|(node, target)| {
            let name = node.mesh.and_then(|mesh| model.meshes[mesh as usize].morph_names.get(target));
            name.cloned().unwrap_or_else(|| format!("#{target}"))
        });
        let skeleton = Self {
            names: model.nodes.iter().map(|node| node.name.clone()).collect(),
            places,
            parents: model.nodes.iter().map(|node| node.parent).collect(),
            morph_names: morph_names.collect(),
            rest: Pose::of(&of_nodes.chain(of_targets).collect::<Vec<_>>()),
            palette,
            rest_matrices: Vec::new(),
        };
        let mut matrices = Vec::new();
        skeleton.to_model_space(&skeleton.rest, &mut matrices);
        Self { rest_matrices: matrices, ..skeleton }
    }

    /// Parents first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str).filter(|name| !name.is_empty())
    }

    pub fn find(&self, name: &str) -> Result<usize> {
        match self.matching((name, 0)) {
            Some(joint) => Ok(joint),
            None => fail!("the model has no joint '{name}'{}", did_you_mean(name, self.names())),
        }
    }

    pub(crate) fn matching(&self, (name, twins): (&str, usize)) -> Option<usize> {
        self.places.get(name)?.get(twins).copied()
    }

    /// The places among the weights of the morph targets that have a name. Several meshes may share one.
    pub fn find_morph(&self, name: &str) -> Result<impl Iterator<Item = usize>> {
        if !self.morph_names.iter().any(|other| other == name) {
            fail!(
                "the model has no morph target '{name}'{}",
                did_you_mean(name, self.morph_names.iter().map(String::as_str))
            );
        }
        Ok(self.morph_names.iter().enumerate().filter(move |(_, other)| *other == name).map(|(index, _)| index))
    }

    /// The joints that stand for the morph targets of a node.
    pub(crate) fn morphs_of(&self, node: usize) -> std::ops::Range<usize> {
        let weights = &self.palette.of_nodes[node].weights;
        self.morph_joint(weights.start as usize)..self.morph_joint(weights.end as usize)
    }

    pub(crate) fn morph_joint(&self, weight: usize) -> usize {
        self.parents.len() + weight
    }

    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.parents[joint].map(|parent| parent as usize)
    }

    /// The joint, its parent, and so on to the top.
    pub(crate) fn lineage(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(joint), |&joint| self.parent(joint))
    }

    /// Each weight holds for its joint and those below, down to the next that has one.
    pub(crate) fn mask(&self, weights: &[(usize, f32)]) -> Mask {
        let mut all = vec![0.0; self.rest.0.len() * 4];
        for joint in 0..self.parents.len() {
            let own = weights.iter().find(|(other, _)| *other == joint).map(|(_, weight)| *weight);
            let weight = own.or(self.parent(joint).map(|parent| all[parent])).unwrap_or(0.0);
            all[joint] = weight;
            all[self.morphs_of(joint)].fill(weight);
        }
        all.as_chunks().0.iter().copied().map(f32x4::from_array).collect()
    }

    /// One joint in the model's space.
    pub(crate) fn locate(&self, pose: &Pose, joint: usize) -> Affine3 {
        self.lineage(joint).fold(Affine3::IDENTITY, |below, joint| pose.get(joint).matrix() * below)
    }

    pub fn at_rest(&self, joint: usize) -> Affine3 {
        self.rest_matrices[joint].affine()
    }

    /// Turns a joint about its own place, by a rotation in the model's space.
    pub(crate) fn turn(&self, pose: &mut Pose, joint: usize, rotation: Quat) {
        let above = self.parent(joint).map_or(Affine3::IDENTITY, |parent| self.locate(pose, parent)).matrix3;
        // An axis flips in a mirror.
        let axis = (above.inverse() * rotation.xyz() * above.determinant().signum()).normalize_or_zero();
        let (seen_from_above, local) =
            (Quat::from_vec4((axis * rotation.xyz().length()).extend(rotation.w)), pose.get(joint));
        let rotation = (seen_from_above * local.rotation).normalize();
        if rotation.is_finite() {
            pose.set(joint, &Joint { rotation, ..local });
        }
    }

    pub(crate) fn to_model_space(&self, pose: &Pose, matrices: &mut Vec<Matrix>) {
        matrices.resize(self.parents.len(), Matrix::IDENTITY);
        for (first, (quad, parents)) in (0..).step_by(4).zip(pose.0.iter().zip(self.parents.chunks(4))) {
            let locals = local_matrices(quad);
            for (lane, parent) in parents.iter().enumerate() {
                let above = parent.map_or(&Matrix::IDENTITY, |parent| &matrices[parent as usize]);
                matrices[first + lane] = above.times(|part| locals[part].as_array()[lane & 3]);
            }
        }
    }

    pub(crate) fn fill(&self, pose: &Pose, matrices: &[Matrix], posture: &mut Posture) {
        posture.matrices.resize(self.palette.matrices.len(), Affine3::IDENTITY);
        for (place, (node, bind)) in posture.matrices.iter_mut().zip(&self.palette.matrices) {
            let matrix = &matrices[*node as usize];
            *place = bind.map(|it| it.to_cols_array()).map_or(*matrix, |bind| matrix.times(|part| bind[part])).affine();
        }
        posture.weights.clear();
        posture.weights.extend((0..self.morph_names.len()).map(|weight| pose.number(self.morph_joint(weight), 0)));
    }
}
