//! What scripts have made, as a saved game has it. `docs/saving.md` gives the format.

use super::{Canvas, Data, MadeId, MadeKind, MeshData, Voxels, voxels::Source};
use crate::World;
use base64::{Engine, engine::general_purpose::STANDARD};
use glam::IVec3;
use moonseed_assets::{
    MaterialDescription,
    voxels::{PaletteEntry, VoxelGrid, VoxelModel},
};
use moonseed_base::{Entity, Error, Reflect, Result, Table, Value, fail};
use std::collections::BTreeMap;

/// A run of cells along X: the x, y and z of its first, its length, and its palette index.
const RUN_BYTES: usize = 14;

/// A made texture.
#[derive(Reflect)]
struct SavedTexture {
    /// In texels.
    width: u32,
    /// In texels.
    height: u32,
    /// Four bytes each, in base64.
    texels: String,
}

/// A made voxel model.
#[derive(Reflect)]
struct SavedVoxels {
    /// The file that it is a copy of.
    source: Option<String>,
    /// Counts where there is no source.
    #[field(default = 0.1, min = 1e-7, max = 1e6)]
    voxel_size: f32,
    /// The cells that differ from the source's, in base64.
    runs: String,
    /// The entries that differ from the source's, by index.
    palette: BTreeMap<String, PaletteEntry>,
}

fn save_voxels(voxels: &Voxels) -> SavedVoxels {
    let (base, mut runs) = (voxels.base(), Vec::<(IVec3, u8, u8)>::new());
    for (at, value) in voxels.edits(&base) {
        match runs.last_mut() {
            Some((first, length, same))
                if (*first + IVec3::X * i32::from(*length), *same) == (at, value) && *length < u8::MAX =>
            {
                *length += 1
            }
            _ => runs.push((at, 1, value)),
        }
    }
    let bytes = runs
        .iter()
        .flat_map(|(at, length, value)| at.to_array().into_iter().flat_map(i32::to_le_bytes).chain([*length, *value]));
    SavedVoxels {
        source: voxels.source.as_ref().map(|source| source.path.clone()),
        voxel_size: voxels.model.voxel_size,
        runs: STANDARD.encode(bytes.collect::<Vec<u8>>()),
        palette: voxels.palette_edits(&base).into_iter().map(|(index, entry)| (index.to_string(), entry)).collect(),
    }
}

fn decode(text: &str) -> Result<Vec<u8>> {
    STANDARD.decode(text).map_err(|error| Error::new(format!("it is not base64: {error}")))
}

impl World {
    /// `Nil` if nothing was ever made.
    pub fn save_made(&self) -> Value {
        let all = self.made.entries.iter().map(|(id, entry)| {
            let data = match &*entry.data {
                Data::Mesh(mesh) => mesh.to_value(),
                Data::Voxels(voxels) => save_voxels(voxels).to_value(),
                Data::Material(description) => description.to_value(),
                Data::Texture(canvas) => {
                    let [width, height] = canvas.size();
                    SavedTexture { width, height, texels: STANDARD.encode(canvas.bytes()) }.to_value()
                }
            };
            (
                id.to_string(),
                Value::table([("owner", entry.owner.map(|it| self.saved_key(it)).to_value()), ("data", data)]),
            )
        });
        let saved = Value::table([("count", self.made.count.to_value()), ("assets", Value::Table(all.collect()))]);
        if self.made.count == 0 { Value::Nil } else { saved }
    }

    /// After [`World::load_entities`], with what that returned.
    pub fn load_made(&mut self, saved: &Value, firsts: &Table, warnings: &mut Vec<String>) -> Result<()> {
        self.made.count = Option::from_value(saved.get("count")).map_err(|error| error.within("count"))?.unwrap_or(0);
        for (name, entry) in saved.get("assets").as_table().into_iter().flatten() {
            let Some(id) = MadeId::parse(name).filter(|id| id.number <= self.made.count) else {
                fail!("assets: '{name}' is nothing that a script has made");
            };
            let find = |key: &str| {
                let (number, id) = key.strip_prefix('#')?.split_once('/')?;
                self.find_saved(Entity::from_value(firsts.get(number)?).ok()?, id)
            };
            // It goes with an owner that the level no longer has.
            let owner @ (None | Some(Some(_))) = entry.get("owner").as_str().map(find) else { continue };
            let data =
                self.load_data(id, entry.get("data"), warnings).map_err(|it| it.within_path(&["assets", name]))?;
            self.insert_made(id, data, owner.flatten());
        }
        Ok(())
    }

    fn load_data(&self, id: MadeId, saved: &Value, warnings: &mut Vec<String>) -> Result<Data> {
        Ok(match id.kind {
            MadeKind::Mesh => Data::Mesh(MeshData::from_value(saved).and_then(|mesh| mesh.check().map(|()| mesh))?),
            MadeKind::Material => Data::Material(MaterialDescription::from_value(saved)?),
            MadeKind::Texture => {
                let SavedTexture { width, height, texels } = Reflect::from_value(saved)?;
                Data::Texture(Canvas::new([width, height], decode(&texels)?)?)
            }
            MadeKind::Voxels => Data::Voxels(self.load_voxels(Reflect::from_value(saved)?, warnings)?),
        })
    }

    fn load_voxels(&self, saved: SavedVoxels, warnings: &mut Vec<String>) -> Result<Voxels> {
        let mut voxels = Voxels::new(VoxelModel::new(VoxelGrid::default(), Default::default(), saved.voxel_size));
        let mut is_broken = false;
        if let Some(path) = saved.source {
            let handle = self.assets.load(&path)?;
            match self.copy_of_voxels(&path) {
                Ok(copy) => voxels = copy,
                Err(error) => {
                    warnings.push(format!("{error}; its copy has just the edits until it is mended"));
                    (voxels.source, is_broken) = (Some(Source::broken(path, handle)), true);
                }
            }
        }
        for run in decode(&saved.runs)?.as_chunks::<RUN_BYTES>().0 {
            let first = IVec3::from_array([0, 1, 2].map(|axis| i32::from_le_bytes(run.as_chunks().0[axis])));
            for step in 0..i32::from(run[12]) {
                let at = first.saturating_add(IVec3::X * step);
                voxels.model.grid.set(at, run[13])?;
                voxels
                    .source
                    .iter_mut()
                    .filter(|_| is_broken && run[13] == 0)
                    .for_each(|source| source.erased.push(at));
            }
        }
        for (index, entry) in saved.palette {
            let Ok(index) = index.parse::<u8>() else { fail!("palette: '{index}' is no index") };
            voxels.model.palette.0[usize::from(index)] = entry;
        }
        Ok(voxels)
    }
}
