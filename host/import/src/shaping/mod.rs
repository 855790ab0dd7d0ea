//! What is done to a model whatever its format: all that its description asks for, and standing it up to be drawn.

mod lods;
mod notes;
mod pieces;
mod root_motion;
mod tangents;

pub use tangents::{Sourced, add_tangents};

use crate::Budget;
use glam::{Affine3, Vec3};
use moonseed_assets::{Model, Node, Origin, Surroundings, Workers, description::ModelDescription};
use moonseed_base::{Result, did_you_mean, fail};
use std::sync::Arc;

const DEFAULT_LOD_COUNT: u32 = 4;

/// Shows one mesh alone, in its own space, as the model's only one. Returns its place among `names`.
pub fn pick_mesh(model: &mut Model, names: &[String], wanted: &str) -> Result<usize> {
    let holders = || model.nodes.iter().filter(|node| node.mesh.is_some());
    let by_node = holders().find(|node| node.name == wanted);
    let Some(index) =
        by_node.and_then(|node| node.mesh).or_else(|| Some(names.iter().position(|name| name == wanted)? as u32))
    else {
        let known = names.iter().chain(holders().map(|node| &node.name)).map(String::as_str);
        fail!("mesh: there is none called '{wanted}'{}", did_you_mean(wanted, known));
    };
    let mut alone = Node { mesh: Some(0), ..Node::new(wanted, Some(0), Affine3::IDENTITY) };
    if let Some(holder) = by_node.or_else(|| holders().find(|node| node.mesh == Some(index))) {
        (alone.skin, alone.morph_weights) = (holder.skin, holder.morph_weights.clone());
    }
    // A skin needs its joints.
    model.skins = alone.skin.iter_mut().map(|skin| model.skins[std::mem::take(skin) as usize].clone()).collect();
    model.nodes.truncate(if model.skins.is_empty() { 1 } else { usize::MAX });
    model.nodes.iter_mut().for_each(|node| (node.mesh, node.skin, node.is_shown) = (None, None, false));
    model.nodes.push(alone);
    Ok(index as usize)
}

pub fn finish(
    mut model: Model,
    description: &ModelDescription,
    budget: &Budget,
    around: &mut dyn Surroundings,
) -> Result<Model> {
    if let Some(scale) = description.scale {
        model.nodes[0] = Node::new("", None, Affine3::from_scale(Vec3::splat(scale)));
    }
    notes::add(&mut model, description)?;
    if description.only_clip.is_some() {
        model.nodes.iter_mut().for_each(|node| (node.mesh, node.skin) = (None, None));
        return Ok(model);
    }
    // Greedy faces meet in mid-edge, where simplifying would open cracks.
    let lod_count =
        if matches!(model.origin, Origin::Vox(_)) { 1 } else { description.lod_count.unwrap_or(DEFAULT_LOD_COUNT) };
    let all_lods = Workers::map(&model.geometries, |geometry| {
        (lods::make(geometry, lod_count as usize - 1), lods::make_silhouettes(geometry, lod_count > 1))
    });
    for (geometry, lods) in model.geometries.iter_mut().map(Arc::make_mut).zip(all_lods) {
        (geometry.lods, geometry.silhouettes) = lods;
    }
    model.collider = description.collider;
    pieces::stand_up(&mut model, budget)?;
    description.collider_part.as_ref().map_or(Ok(()), |part| pieces::set_apart_for_collision(&mut model, part))?;
    if model.pieces.is_empty() && model.clips.is_empty() {
        around.warn("its scene has no triangles, so it shows nothing".into());
    }
    Ok(model)
}
