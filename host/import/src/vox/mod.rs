//! MagicaVoxel's `.vox`.

mod chunks;
mod palette;
mod scene;

use crate::{Budget, shaping};
use glam::{Affine3, IVec3, U8Vec4, UVec3, Vec4Swizzles};
use moonseed_assets::{
    Geometry, Mesh, Model, Origin, Primitive, Surroundings,
    description::ModelDescription,
    voxels::{self, Palette, VoxelObject, VoxelScene},
};
use moonseed_base::{Result, fail};
use std::sync::Arc;

/// In metres, before a description's scale.
const VOXEL_SIZE: f32 = 0.1;
const MAX_SIDE: u32 = 256;

/// With Y up.
fn read_cells(object: &dot_vox::Model, shown_indices: &[u8; 256]) -> Result<VoxelObject> {
    let dot_vox::Size { x, y, z } = object.size;
    if [x, y, z].iter().any(|side| *side > MAX_SIDE) {
        fail!("an object claims {x} by {y} by {z} voxels; a side has at most {MAX_SIDE}");
    }
    let cell = |it: &dot_vox::Voxel| match u32::from(it.x) < x && u32::from(it.y) < y && u32::from(it.z) < z {
        true => Ok([it.x, it.z, (y - 1) as u8 - it.y, shown_indices[usize::from(it.i) + 1]]),
        false => fail!("the voxel at {}, {}, {} is out of range for an object of {x} by {y} by {z}", it.x, it.y, it.z),
    };
    object.voxels.iter().map(cell).collect::<Result<_>>().map(VoxelObject)
}

/// `dense` is all zero before and after. It is kept from one object to the next, as clearing a large one takes long.
fn mesh(cells: &VoxelObject, size: dot_vox::Size, dense: &mut Vec<u8>, palette: &Palette) -> [Geometry; 2] {
    let (extent, corner) = (UVec3::new(size.x, size.z, size.y).as_ivec3(), scene::from_corner(size));
    dense.resize(dense.len().max(extent.element_product() as usize), 0);
    let place = |at: IVec3| (at.x + (at.y + at.z * extent.y) * extent.x) as usize;
    let place_of = |cell: &[u8; 4]| place(U8Vec4::from_array(*cell).xyz().as_ivec3());
    cells.0.iter().for_each(|cell| dense[place_of(cell)] = cell[3]);
    let value_at = |at: IVec3| if at.min_element() < 0 || at.cmpge(extent).any() { 0 } else { dense[place(at)] };
    let geometries = voxels::mesh(cells.0.iter().copied(), value_at, palette, |at| (at + corner) * VOXEL_SIZE);
    cells.0.iter().for_each(|cell| dense[place_of(cell)] = 0);
    geometries
}

pub fn import(
    bytes: &[u8],
    description: &ModelDescription,
    budget: &Budget,
    around: &mut dyn Surroundings,
) -> Result<Model> {
    let parsed = chunks::parse(bytes)?;
    let mut model = Model { nodes: scene::read(&parsed, VOXEL_SIZE)?, ..Model::default() };
    let mut sources: Vec<_> =
        parsed.data.models.iter().enumerate().map(|(index, it)| (format!("#{index}"), it)).collect();
    if let Some(wanted) = &description.mesh {
        let names: Vec<String> = sources.iter().map(|(name, _)| name.clone()).collect();
        sources = vec![sources.swap_remove(shaping::pick_mesh(&mut model, &names, wanted)?)];
    } else if scene::is_animated(&parsed) {
        around.warn("its animation is left out, and it shows the first frame".into());
    }
    if palette::has_clouds(&parsed) {
        around.warn("its voxels of a cloud material are solid".into());
    }
    let shown_indices = palette::shown_indices(&parsed);
    let (palette, mut objects, mut dense) = (palette::read(&parsed), Vec::new(), Vec::new());
    for (name, source) in &sources {
        let (cells, mut primitives) = (read_cells(source, &shown_indices)?, Vec::new());
        for (geometry, material) in mesh(&cells, source.size, &mut dense, &palette).into_iter().zip(0..) {
            budget.spend(geometry.bytes(), 1)?;
            if !geometry.indices.is_empty() {
                primitives.push(Primitive { geometry: model.geometries.len() as u32, material });
                model.geometries.push(Arc::new(geometry));
            }
        }
        model.meshes.push(Mesh { name: name.clone(), primitives, ..Mesh::default() });
        objects.push(cells);
    }
    let placed = model.nodes.iter().zip(model.node_transforms()).filter(|(node, _)| node.is_shown);
    let placements = placed.filter_map(|(node, transform)| {
        let in_cells = Affine3 { translation: (transform.translation / VOXEL_SIZE).round(), ..transform };
        node.mesh.map(|object| {
            (object, in_cells * Affine3::from_translation(scene::from_corner(sources[object as usize].1.size)))
        })
    });
    let (placements, voxel_size) = (placements.collect(), VOXEL_SIZE * description.scale.unwrap_or(1.0));
    model.materials = palette.materials();
    let scene = VoxelScene { objects, placements, palette, voxel_size, editable: Default::default() };
    Ok(Model { origin: Origin::Vox(Arc::new(scene)), ..model })
}
