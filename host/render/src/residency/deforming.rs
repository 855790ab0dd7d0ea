//! Brings a geometry's joint weights and morph targets to the GPU, as words that `deform.glsl` reads.

use super::Residency;
use crate::layout::NONE;
use anyhow::Result;
use glam::Vec3;
use moonseed_assets::{Bounds, Geometry};
use moonseed_gpu::Commands;
use std::{collections::BTreeMap, ops::Range, rc::Rc, sync::Arc};

pub(crate) struct Deformable {
    pub stretch: Range<u32>,
    /// Each is `NONE` if it has none.
    pub first_influence: u32,
    pub first_morph_row: u32,
    /// Each joint that moves any vertex, with the centre and the half size of the box round those.
    pub joint_boxes: Vec<(u32, Vec3, Vec3)>,
    /// The farthest that each morph target moves a vertex along each axis.
    pub morph_reaches: Vec<Vec3>,
}

fn joint_boxes(geometry: &Geometry) -> Vec<(u32, Vec3, Vec3)> {
    let mut boxes = BTreeMap::new();
    for (position, influence) in geometry.positions().zip(&geometry.influences) {
        for (joint, _) in influence.joints.iter().zip(influence.weights).filter(|(_, weight)| *weight > 0.0) {
            let bounds = boxes.entry(u32::from(*joint)).or_insert(Bounds { min: position, max: position });
            *bounds = Bounds { min: bounds.min.min(position), max: bounds.max.max(position) };
        }
    }
    boxes.into_iter().map(|(joint, bounds)| (joint, bounds.centre(), bounds.size() / 2.0)).collect()
}

/// For each vertex and one more, where its entries start, counted from the first word. Then the entries, each a target and
/// three vectors.
fn morph_words(geometry: &Geometry) -> Vec<u32> {
    let targets = (0..).zip(&geometry.morph_targets);
    let mut entries: Vec<(u32, _)> =
        targets.flat_map(|(target, it)| it.0.iter().map(move |delta| (target, delta))).collect();
    entries.sort_by_key(|(_, delta)| delta.vertex);
    let rows = geometry.vertices.len() as u32 + 1;
    let starts = (0..rows).map(|vertex| rows + 10 * entries.partition_point(|(_, delta)| delta.vertex < vertex) as u32);
    let words = entries.iter().flat_map(|(target, delta)| {
        [*target].into_iter().chain(bytemuck::cast::<_, [u32; 9]>([delta.position, delta.normal, delta.tangent]))
    });
    starts.chain(words).collect()
}

impl Residency {
    pub fn deformable(&mut self, commands: &mut Commands, geometry: &Arc<Geometry>) -> Result<Rc<Deformable>> {
        if let Some((_, known)) = self.deformables.get(&Arc::as_ptr(geometry)) {
            return Ok(known.clone());
        }
        let influences: &[u32] = bytemuck::cast_slice(&geometry.influences);
        let morphs = if geometry.morph_targets.is_empty() { Vec::new() } else { morph_words(geometry) };
        let stretch = self.deform_words.lend(commands, influences.len() + morphs.len())?;
        self.deform_words.array.write(commands, stretch.start as usize, &[influences, &morphs].concat())?;
        let reaches =
            geometry.morph_targets.iter().map(|it| it.0.iter().fold(Vec3::ZERO, |far, it| far.max(it.position.abs())));
        let deformable = Rc::new(Deformable {
            first_influence: if influences.is_empty() { NONE } else { stretch.start },
            first_morph_row: if morphs.is_empty() { NONE } else { stretch.start + influences.len() as u32 },
            stretch,
            joint_boxes: joint_boxes(geometry),
            morph_reaches: reaches.collect(),
        });
        self.deformables.insert(Arc::as_ptr(geometry), (Arc::downgrade(geometry), deformable.clone()));
        Ok(deformable)
    }
}
