use crate::Host;
use moonseed_assets::{Asset, AssetFacts, AssetKind, Handle};
use moonseed_base::{Entity, Reflect, Result, api, normalise_path};
use moonseed_world::{World, made::MadeId};
use std::{collections::BTreeMap, time::Duration};

/// What keeps the assets that scripts have asked for in memory.
pub(crate) type Held = BTreeMap<String, Handle<Asset>>;

/// An asset that is in memory.
#[derive(Reflect)]
pub(crate) struct LoadedAsset {
    /// What it was asked for by.
    path: String,
    /// What it is.
    kind: AssetKind,
    /// Roughly what it takes. A texture counts for each asset that has it.
    bytes: f64,
    /// How many things hold it, snapshots among them. With none, it is soon unloaded.
    holders: u32,
}

/// The host's half of `engine.assets`.
#[api(module = "engine.internal.asset_store")]
impl AssetStoreModule {
    /// Starts to load an asset and holds it. Returns its path as the database spells it, and its kind.
    fn hold(host: &mut Host, path: String) -> Result<(String, AssetKind)> {
        let (path, handle) = (normalise_path(&path)?, host.world.assets().load_any(&path)?);
        host.held_assets.insert(path.clone(), handle);
        Ok((path.clone(), AssetKind::of(&path).unwrap_or_default()))
    }

    /// Lets go of all but these.
    fn hold_only(host: &mut Host, paths: BTreeMap<String, bool>) {
        host.held_assets.retain(|path, _| paths.contains_key(path));
    }

    /// Waits for an asset and describes it. It also takes a mesh or voxels that a script has made.
    fn facts(host: &mut Host, path: String) -> Result<AssetFacts> {
        let assets = host.world.assets().clone();
        let asset = match MadeId::parse(&path) {
            Some(_) => Asset::Model(host.world.model_of(&path)?),
            None => assets.try_get(&assets.load_any(&path)?)?,
        };
        Ok(asset.facts())
    }

    /// What a file's name says that it is.
    fn kind_of(path: String) -> Option<AssetKind> {
        AssetKind::of(&path)
    }

    /// The project's files below a folder.
    fn list(world: &World, folder: Option<String>, kind: Option<AssetKind>) -> Result<Vec<String>> {
        let (assets, folder) = (world.assets(), folder.as_deref().map(normalise_path).transpose()?);
        let folder = folder.filter(|folder| !folder.is_empty());
        let all =
            assets.blocking(|| folder.map_or_else(|| assets.database().list_all(), |it| assets.database().list(&it)));
        Ok(all.into_iter().filter(|path| kind.is_none() || AssetKind::of(path) == kind).collect())
    }

    /// Whether the project has a file.
    fn exists(world: &World, path: String) -> bool {
        normalise_path(&path).is_ok_and(|path| world.assets().database().exists(&path))
    }

    /// The paths that a file names.
    fn uses(world: &World, path: String) -> Result<Vec<String>> {
        normalise_path(&path).map(|path| world.assets().blocking(|| world.assets().database().uses(&path)))
    }

    /// The files that name a path.
    fn users(world: &World, path: String) -> Result<Vec<String>> {
        normalise_path(&path).map(|path| world.assets().blocking(|| world.assets().database().users(&path)))
    }

    /// What is in memory.
    fn loaded(world: &World) -> Vec<LoadedAsset> {
        let describe = |(path, asset, holders): (String, Asset, usize)| LoadedAsset {
            path,
            kind: asset.kind(),
            bytes: asset.bytes() as f64,
            holders: holders as u32,
        };
        world.assets().loaded().into_iter().map(describe).collect()
    }

    /// How many loads have ended and begun since there was last none.
    fn progress(world: &World) -> (u32, u32) {
        world.assets().progress()
    }

    /// Waits for every load that has begun.
    fn wait(world: &World) {
        world.assets().wait_for_all();
    }

    /// Unloads at once what nothing holds.
    fn unload_unused(world: &World) {
        world.assets().unload_unused(Duration::ZERO);
    }

    /// Whether something that a script has made is still there; nil for a text that names no such thing.
    fn has_made(world: &World, name: String) -> Option<bool> {
        MadeId::parse(&name).map(|id| world.has_made(id))
    }

    /// Frees something that a script has made.
    fn destroy(world: &mut World, made: MadeId) {
        world.destroy_made(made);
    }

    /// Has something that a script has made end with an entity.
    fn set_owner(world: &mut World, made: MadeId, owner: Option<Entity>) -> Result<()> {
        world.set_made_owner(made, owner)
    }
}
