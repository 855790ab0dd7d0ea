//! The joints and morph weights of animated models on the GPU. Vertex shaders apply them, so a posed piece is an instance
//! like any other, with a box of its own to be culled by.

use crate::{
    array::Writes,
    layout::{self, NONE},
    pool::Pool,
    residency::Deformable,
};
use anyhow::Result;
use bytemuck::Pod;
use glam::{Affine3, Vec3};
use moonseed_assets::{Bounds, Model, Palette, Placed, Posture, Rigging};
use moonseed_gpu::{Commands, Gpu};
use std::{ops::Range, rc::Rc, sync::Arc};
use wide::f32x4;

/// A pool whose writes of one frame go up together.
pub(crate) struct Staged<T> {
    pub pool: Pool<T>,
    writes: Writes<T>,
}

impl<T: Pod> Staged<T> {
    fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self { pool: Pool::new(gpu)?, writes: Writes::new() })
    }

    fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        self.writes.upload(commands, &self.pool.array).map(drop)
    }
}

pub(crate) struct Posing {
    pub matrices: Staged<layout::Mat4x3>,
    pub weights: Staged<f32>,
    pub deformations: Staged<layout::Deformation>,
}

/// One entity's share of that.
pub(crate) struct Posed {
    pub model: Arc<Model>,
    /// As it is drawn.
    pub posture: Posture,
    matrices: Range<u32>,
    weights: Range<u32>,
    /// One for each of its pieces.
    deformations: Range<u32>,
}

/// A piece in a frame.
pub(crate) struct Standing {
    /// To the model's space, after any skinning.
    pub transform: Affine3,
    /// Before that transform.
    pub bounds: Bounds,
    /// What its skin adds to those: a mirror, and a factor for lengths.
    pub is_mirrored: bool,
    pub scale: f32,
    pub deformation: u32,
}

impl Standing {
    pub fn still(placed: &Placed) -> Self {
        Self {
            transform: placed.transform,
            bounds: placed.geometry.bounds,
            is_mirrored: false,
            scale: 1.0,
            deformation: NONE,
        }
    }
}

pub(crate) fn largest_scale(transform: &Affine3) -> f32 {
    let axes = transform.matrix3;
    axes.x_axis.length_squared().max(axes.y_axis.length_squared()).max(axes.z_axis.length_squared()).sqrt()
}

/// A vertex lies among the places that its joints would each take it to.
fn skin_bounds(joint_boxes: &[(u32, Vec3, Vec3)], joints: &[Affine3], growth: Vec3) -> Bounds {
    let boxes = joint_boxes.iter().map(|&(joint, centre, half_size)| {
        let [x, y, z, origin] = joints[joint as usize].to_cols_array_2d().map(|[x, y, z]| f32x4::from([x, y, z, 0.0]));
        let (centre, half_size) = (origin + x * centre.x + y * centre.y + z * centre.z, half_size + growth);
        let reach = x.abs() * half_size.x + y.abs() * half_size.y + z.abs() * half_size.z;
        [centre - reach, centre + reach]
    });
    let corners = boxes.reduce(|[min, max], [low, high]| [min.fast_min(low), max.fast_max(high)]).unwrap_or_default();
    let [min, max] = corners.map(|corner| Vec3::from_slice(&corner.to_array()));
    Bounds { min, max }
}

impl Posing {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self { matrices: Staged::new(gpu)?, weights: Staged::new(gpu)?, deformations: Staged::new(gpu)? })
    }

    pub fn lend(
        &mut self,
        commands: &mut Commands,
        model: Arc<Model>,
        palette: &Palette,
        pieces: usize,
    ) -> Result<Posed> {
        let posture = Posture {
            matrices: vec![Affine3::IDENTITY; palette.matrices.len()],
            weights: vec![0.0; palette.weights.len()],
        };
        Ok(Posed {
            matrices: self.matrices.pool.lend(commands, posture.matrices.len())?,
            weights: self.weights.pool.lend(commands, posture.weights.len())?,
            deformations: self.deformations.pool.lend(commands, pieces)?,
            model,
            posture,
        })
    }

    pub fn take_back(&mut self, posed: Posed) {
        self.matrices.pool.take_back(posed.matrices);
        self.weights.pool.take_back(posed.weights);
        self.deformations.pool.take_back(posed.deformations);
    }

    pub fn write(&mut self, posed: &Posed) {
        self.matrices.writes.add(posed.matrices.start, posed.posture.matrices.iter().map(|matrix| (*matrix).into()));
        self.weights.writes.add(posed.weights.start, posed.posture.weights.iter().copied());
    }

    /// Works out where the piece with an index is, and writes how it is deformed.
    pub fn stand(
        &mut self,
        posed: &Posed,
        index: u32,
        placed: &Placed,
        rigging: &Rigging,
        first_vertex: u32,
        deformable: Option<&Deformable>,
    ) -> Standing {
        let (Posture { matrices, weights }, mut standing) = (&posed.posture, Standing::still(placed));
        if rigging.first_joint.is_none() {
            standing.transform = matrices[rigging.matrix as usize] * placed.transform;
        }
        let Some(deformable) = deformable else { return standing };
        let own_weights = &weights[rigging.weights.start as usize..];
        let growth: Vec3 =
            deformable.morph_reaches.iter().zip(own_weights).map(|(reach, weight)| *reach * weight.abs()).sum();
        standing.bounds = Bounds { min: standing.bounds.min - growth, max: standing.bounds.max + growth };
        if let Some(joints) = rigging.first_joint.map(|first| &matrices[first as usize..]) {
            standing.bounds = skin_bounds(&deformable.joint_boxes, joints, growth);
            // Not one that has been shrunk to hide a lost limb.
            let mut moving = deformable.joint_boxes.iter().map(|(joint, ..)| &joints[*joint as usize]);
            let first = moving.find(|matrix| largest_scale(matrix) > 1e-3).unwrap_or(&joints[0]);
            (standing.is_mirrored, standing.scale) = (first.matrix3.determinant() < 0.0, largest_scale(first));
        }
        standing.deformation = posed.deformations.start + index;
        let described = layout::Deformation {
            centre: standing.bounds.centre(),
            half_size: standing.bounds.size() / 2.0,
            scale: standing.scale,
            first_vertex,
            first_influence: rigging.first_joint.map_or(NONE, |_| deformable.first_influence),
            first_morph_row: deformable.first_morph_row,
            first_joint: posed.matrices.start + rigging.first_joint.unwrap_or(0),
            first_weight: posed.weights.start + rigging.weights.start,
        };
        self.deformations.writes.add(standing.deformation, [described]);
        standing
    }

    pub fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        self.matrices.upload(commands).and(self.weights.upload(commands)).and(self.deformations.upload(commands))
    }
}
