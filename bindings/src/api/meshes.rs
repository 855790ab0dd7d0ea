use crate::Host;
use glam::Vec3;
use moonseed_assets::{Arrangement, Purpose};
use moonseed_base::{Entity, Result, api, fail, normalise_path};
use moonseed_world::{
    World,
    made::{MadeId, MeshData},
};

/// More would not fit the memory that scripts have.
const MAX_READ_VERTICES: usize = 2_000_000;

/// Meshes that scripts make. Each has a name like `mesh:1`, which serves as a `Model`'s source. Entities and their
/// colliders follow its edits, and snapshots and saved games keep it.
#[api(module = "engine.meshes")]
impl MeshesModule {
    /// Makes a mesh. It ends with its owner, or else with `assets.destroy`.
    fn create(world: &mut World, data: MeshData, owner: Option<Entity>) -> Result<MadeId> {
        data.check()?;
        world.make(data, owner)
    }

    /// A copy of a made mesh's data.
    fn get(world: &World, mesh: MadeId) -> Result<MeshData> {
        world.made(mesh).cloned()
    }

    /// Replaces all of a made mesh.
    fn set(world: &mut World, mesh: MadeId, data: MeshData) -> Result<()> {
        data.check()?;
        world.made_mut(mesh).map(|old| *old = data)
    }

    /// Replaces a run of positions, from the one at `first` on. Normals that were given stay as they are.
    fn move_vertices(world: &mut World, mesh: MadeId, first: u32, positions: Vec<Vec3>) -> Result<()> {
        let (count, start) = (world.made::<MeshData>(mesh)?.positions.len(), (first as usize).wrapping_sub(1));
        if first == 0 || start + positions.len() > count {
            fail!("{} positions from {first} on are out of range: {mesh} has {count}", positions.len());
        }
        world
            .made_mut::<MeshData>(mesh)
            .map(|data| data.positions[start..][..positions.len()].copy_from_slice(&positions))
    }

    /// What any model shows, in its own space, as one mesh for each piece and material. It waits for the model.
    fn read(host: &mut Host, source: String) -> Result<Vec<MeshData>> {
        let model = host.world.model_of(&source)?;
        let (pieces, path) = (Arrangement::new(&model, None, Purpose::Drawing).0, normalise_path(&source).ok());
        if pieces.iter().map(|piece| piece.geometry.vertices.len()).sum::<usize>() > MAX_READ_VERTICES {
            fail!("{source} has more than the {MAX_READ_VERTICES} vertices that can be read");
        }
        let material = |name: &str| match MadeId::parse(&source) {
            Some(id) => host.world.made::<MeshData>(id).map_or(Some(source.clone()), |mesh| mesh.material.clone()),
            None => path.as_ref().filter(|_| !name.contains([':', '/', '\\'])).map(|path| format!("{path}#{name}")),
        };
        Ok(pieces.iter().map(|piece| MeshData::of(piece, material(&piece.material.name))).collect())
    }
}
