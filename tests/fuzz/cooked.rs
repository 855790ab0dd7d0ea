//! The entries of the cache, and baked light. Each is given a right checksum, loaded, and put to use in a world.

use crate::in_repository;
use moonseed_assets::{Asset, AssetKind, Assets, Cooker, Origin, Probes, Usage};
use moonseed_audio::Mixer;
use moonseed_base::{Files, Layer, Reflect, table_text::Document};
use moonseed_import::Importers;
use moonseed_world::{EntityDescription, World, WorldSettings};
use std::{fs, path::PathBuf, rc::Rc, sync::LazyLock};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const HEADER_BYTES: usize = 16;
const PROBES_HEADER_BYTES: usize = 20;
/// Small ones, so that most changes fall on structure and not on bulk.
const SOURCES: [&str; 7] = [
    "assets/big.model.ron",
    "assets/open.clip.ron",
    "assets/post.vox",
    "assets/small.texture.ron",
    "assets/beep.wav",
    "arm.gltf",
    "tune.wav",
];

struct Entry {
    source: &'static str,
    file: PathBuf,
    key: u128,
    original: Vec<u8>,
}

static CACHE: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let of_source = |source: &'static str| {
        let outcome = cooker().load(source, AssetKind::of(source).unwrap(), Usage::Colour);
        outcome.result.unwrap();
        outcome.entries.into_iter().map(move |key| {
            let file = CACHE.path().join(format!("cooked/{key}"));
            Entry { source, key: key.0, original: fs::read(&file).unwrap(), file }
        })
    };
    SOURCES.into_iter().flat_map(of_source).collect()
});

fn cooker() -> Cooker {
    let folders = ["tests/stored/assets_1", "tests/stored/interface_1/assets", "tests/fuzz"];
    Cooker::new(Files::new(folders.map(|it| Layer::folder(in_repository(it))).into()), &Importers, Some(CACHE.path()))
}

fn probes() -> Vec<u8> {
    fs::read(in_repository("tests/stored/drawing_1/assets/level.probes")).unwrap()
}

/// Each starts with a byte that chooses the entry. The one after the last stands for baked light.
pub fn entries() -> Vec<Vec<u8>> {
    let bodies = ENTRIES.iter().map(|entry| entry.original[HEADER_BYTES..].to_vec());
    let bodies = bodies.chain([probes()[PROBES_HEADER_BYTES..].to_vec()]);
    bodies.zip(0..).map(|(body, number)| [vec![number], body].concat()).collect()
}

fn play(assets: &Rc<Assets>, components: &str) {
    let mut world = World::new(WorldSettings { seed: 0, tick_rate: 10 }, Default::default(), assets.clone());
    let description = Document::parse("entity", format!("{{ components = {{ {components} }} }}").as_bytes()).unwrap();
    let _ = world.spawn(EntityDescription::from_value(description.value()).unwrap());
    let mut mixing = components.contains("AudioSource").then(|| Mixer::new(8000));
    assets.wait_for_all();
    for _ in 0..3 {
        world.begin_tick(false);
        world.advance_animation();
        world.step_physics();
        world.settle();
        world.step_sounds(0.1, false);
        if let Some((mixer, output)) = &mut mixing {
            mixer.follow(&world.sounds, |_| 1.0);
            output.fill(&mut [0.0; 256], 2);
        }
    }
}

pub fn use_entry(bytes: &[u8]) {
    let Some((number, body)) = bytes.split_first() else { return };
    let Some(Entry { source, file, key, original }) = ENTRIES.get(usize::from(*number) % (ENTRIES.len() + 1)) else {
        let _ = Probes::from_file(&[&probes()[..PROBES_HEADER_BYTES - 8], &xxh3_64(body).to_le_bytes(), body].concat());
        return;
    };
    fs::write(file, [&original[..8], &xxh3_64_with_seed(body, *key as u64).to_le_bytes(), body].concat()).unwrap();
    let assets = Rc::new(Assets::new(cooker()));
    let outcome = assets.cooker().load(source, AssetKind::of(source).unwrap(), Usage::Colour);
    // One that was refused has been cooked anew from its source.
    if let (Ok(asset), true) = (outcome.result, outcome.read.is_empty()) {
        asset.facts();
        match asset {
            Asset::Texture(texture) => drop(texture.decompressed(texture.level_count)),
            Asset::Sound(_) => play(&assets, &format!("AudioSource = {{ source = '{source}', looping = true }}")),
            Asset::Clip(_) => play(
                &assets,
                &format!("Model = {{ source = 'assets/chest.gltf' }}, Animator = {{ clip = '{source}' }}"),
            ),
            Asset::Model(model) => {
                if let Origin::Vox(scene) = &model.origin {
                    let _ = scene.editable();
                }
                let animator = if model.clips.is_empty() { "" } else { "Animator = { clip = 'Open' }," };
                play(&assets, &format!("{animator} Model = {{ source = '{source}' }}, Collider = {{}}"));
            }
            _ => {}
        }
    }
    fs::write(file, original).unwrap();
}
