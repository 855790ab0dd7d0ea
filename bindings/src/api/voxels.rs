use super::model::Changes;
use glam::Vec3;
use moonseed_assets::voxels::{PaletteEntry, VoxelGrid, VoxelModel};
use moonseed_base::{Entity, Result, api, fail};
use moonseed_world::{
    World,
    components::Model,
    made::{MadeId, Voxels},
};

const MAX_LISTED: usize = 2_000_000;

fn palette_index(index: u32, least: u8) -> Result<u8> {
    match u8::try_from(index) {
        Ok(index) if index >= least => Ok(index),
        _ => fail!("argument 'index': must be from {least} to 255, got {index}"),
    }
}

fn find(world: &World, model: MadeId) -> Result<&VoxelModel> {
    world.made::<Voxels>(model).map(|voxels| &voxels.model)
}

/// Voxel models that scripts edit. Each has a name like `voxels:1`, which serves as a `Model`'s source. Entities and
/// their colliders follow its edits, and snapshots and saved games keep it. A cell holds 0 for nothing, or a palette index
/// up to 255. Cell (0, 0, 0) has its lowest corner at the model's origin, and a place with fractions is in the cell below.
#[api(module = "engine.voxels")]
impl VoxelsModule {
    /// Makes an empty model with a white palette, whose cells are 0.1 m unless told. It ends with its owner, or else with
    /// `assets.destroy`.
    fn create(world: &mut World, voxel_size: Option<f32>, owner: Option<Entity>) -> Result<MadeId> {
        let voxel_size = voxel_size.unwrap_or(0.1);
        if !(0.0001..=100.0).contains(&voxel_size) {
            fail!("argument 'voxel_size': must be from 0.0001 to 100, got {voxel_size}");
        }
        world.make(Voxels::new(VoxelModel::new(VoxelGrid::default(), Default::default(), voxel_size)), owner)
    }

    /// Makes a copy of a made voxel model, or of a `.vox` file, for which it waits. That copy follows the file's changes,
    /// with its own edits on top.
    fn copy(world: &mut World, source: String, owner: Option<Entity>) -> Result<MadeId> {
        let copy = world.copy_of_voxels(&source)?;
        world.make(copy, owner)
    }

    /// The side of a cell, in metres.
    fn voxel_size(world: &World, model: MadeId) -> Result<f32> {
        find(world, model).map(|model| model.voxel_size)
    }

    /// Where among the cells of the voxel model that an entity shows a point in world space lies, with fractions.
    fn to_cells(world: &World, entity: Entity, point: Vec3) -> Result<Vec3> {
        let source = world.component::<Model>(world.check(entity)?).and_then(|model| MadeId::parse(&model.source));
        let Some(model) = source else { fail!("{} shows no voxel model that a script has made", world.label(entity)) };
        let cells = world.matrix(entity).inverse().transform_point3(point) / find(world, model)?.voxel_size;
        if cells.is_finite() { Ok(cells) } else { fail!("{} has a scale of zero", world.label(entity)) }
    }

    /// What a cell holds.
    fn get(world: &World, model: MadeId, cell: Vec3) -> Result<u32> {
        find(world, model).map(|model| model.grid.get(cell.floor().as_ivec3()).into())
    }

    /// Fills a cell, or with 0 empties it.
    fn set(world: &mut World, model: MadeId, cell: Vec3, index: u32) -> Result<()> {
        let (at, index) = (cell.floor().as_ivec3(), palette_index(index, 0)?);
        if find(world, model)?.grid.get(at) != index {
            world.made_mut::<Voxels>(model)?.model.grid.set(at, index)?;
        }
        Ok(())
    }

    /// Sets the cells from one to another, both included. Returns how many changed.
    fn fill_box(world: &mut World, model: MadeId, from: Vec3, to: Vec3, index: u32) -> Result<u32> {
        world.fill_voxels(model, [from.min(to), from.max(to)], palette_index(index, 0)?, |_| true)
    }

    /// Sets the cells whose centres lie in a sphere, which is measured in cells. Returns how many changed.
    fn fill_sphere(world: &mut World, model: MadeId, centre: Vec3, radius: f32, index: u32) -> Result<u32> {
        if radius < 0.0 {
            fail!("argument 'radius': must be at least 0, got {radius}");
        }
        let is_inside = |cell: Vec3| cell.distance_squared(centre) <= radius * radius;
        world.fill_voxels(model, [centre - radius, centre + radius], palette_index(index, 0)?, is_inside)
    }

    /// How many cells are filled.
    fn count(world: &World, model: MadeId) -> Result<u32> {
        find(world, model).map(|model| model.grid.count() as u32)
    }

    /// The cells that are filled, and what each holds.
    fn cells(world: &World, model: MadeId) -> Result<(Vec<Vec3>, Vec<u32>)> {
        let grid = &find(world, model)?.grid;
        if grid.count() > MAX_LISTED {
            fail!("{model} has more than the {MAX_LISTED} cells that can be listed");
        }
        Ok(grid.cells().map(|(at, index)| (at.as_vec3(), u32::from(index))).unzip())
    }

    /// Moves each group of cells that hangs on nothing into a new model of its own, at the same cells, and returns those,
    /// largest first. They have its owner. A group holds if it reaches down to the layer `floor`; with no floor, just the largest does.
    fn break_off(world: &mut World, model: MadeId, floor: Option<f32>) -> Result<Vec<MadeId>> {
        world.break_off_voxels(model, floor)
    }

    /// How the cells of an index look.
    fn palette_entry(world: &World, model: MadeId, index: u32) -> Result<PaletteEntry> {
        Ok(find(world, model)?.palette.0[usize::from(palette_index(index, 1)?)])
    }

    /// Changes the given fields of how they look, and leaves the others.
    fn set_palette_entry(world: &mut World, model: MadeId, index: u32, changes: Changes<PaletteEntry>) -> Result<()> {
        let entry = changes.laid_over(Self::palette_entry(world, model, index)?)?;
        world.made_mut::<Voxels>(model).map(|voxels| voxels.model.palette.0[index as usize] = entry)
    }
}
