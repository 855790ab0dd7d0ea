//! `moonseed view`. The viewer is a small game, in `scripts/editor/viewer/`.

use crate::{
    cli::{RunArguments, ViewArguments},
    embedded,
    game::{Game, GameOptions},
    project, run,
};
use anyhow::{Result, bail};
use moonseed_assets::{Asset, AssetKind, Watcher, graph::find_named};
use moonseed_base::{Layer, Reflect, Table};

fn check_clip(path: &str, asset: &Asset, clip: &str) -> Result<()> {
    let Asset::Model(model) = asset else { bail!("{path}: --clip is for a model") };
    let names = model.clip_names();
    Ok(find_named("clip", clip, names.iter().map(String::as_str)).map(drop).map_err(|error| error.context(path))?)
}

pub fn run(
    ViewArguments { file, headless, frames, angle, clip, watching, picture, workers }: ViewArguments,
) -> Result<u8> {
    workers.start()?;
    let (root, path) = project::place_of(&file)?;
    let assets = project::open(&root, [Layer::Embedded(embedded::VIEWER)]);
    // A file that cannot be shown opens no window. The handle keeps one that can for the viewer.
    let _handle = match AssetKind::of(&path) {
        Some(AssetKind::Model | AssetKind::Material | AssetKind::Texture) => {
            let handle = assets.load_any(&path)?;
            let asset = assets.try_get(&handle)?;
            clip.as_ref().map_or(Ok(()), |clip| check_clip(&path, &asset, clip)).map(|()| Some(handle))?
        }
        None if path.ends_with(".prefab") && clip.is_some() => bail!("{path}: --clip is for a model"),
        None if path.ends_with(".prefab") => assets.files().read(&path).map(|_| None)?,
        _ => bail!(
            "{path}: only a model, a prefab, a material or a texture can be shown; `moonseed inspect` describes assets"
        ),
    };
    // With nobody to close a window, a picture ends the run.
    let is_unattended =
        headless || ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none()) && cfg!(unix);
    let wants_picture = picture.screenshot.is_some();
    let (headless, frames) = (headless || wants_picture && is_unattended, frames.or(wants_picture.then_some(1)));
    let mut properties: Table =
        [("path".into(), path.to_value()), ("clip".into(), clip.unwrap_or_default().to_value())].into();
    properties.extend(angle.into_iter().flat_map(|angle| {
        ["yaw", "pitch"].map(String::from).into_iter().zip(angle.map(|it| it.to_radians().to_value()))
    }));
    let watch = || match project::check(&root) {
        Ok(()) => run::watch(&root, watching.mode()),
        Err(_) => Watcher::of_loose_files(&root, watching.mode()).inspect_err(|error| log::warn!("{error}")).ok(),
    };
    let options = GameOptions {
        watcher: frames.is_none().then(watch).flatten(),
        tick_limit: frames,
        main: Some(("editor.viewer", properties)),
        ..GameOptions::default()
    };
    run::play(
        &mut Game::start(assets, options)?,
        &RunArguments { headless, frames, picture, ..RunArguments::default() },
    )
}
