//! `moonseed bake`. `scripts/editor/baker/` stands the level up without its scripts.

use crate::{
    cli::BakeArguments,
    count_of, display, embedded,
    game::{Game, GameOptions},
    project, say,
    subject::{Purpose, Subject},
};
use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use moonseed_assets::{Assets, Bounds, ProbeBox, ProbeGrid, Probes};
use moonseed_base::{Entity, Layer, Reflect, Value, normalise_path, table_text::Document, write_atomically};
use moonseed_gpu::{Gpu, GpuOptions};
use moonseed_render::{BakeOrder, GridOrder, Renderer};
use moonseed_scene::{BakedLight, ProbeVolume, ReflectionProbe, rotation_of};
use moonseed_world::{World, components::Stored};
use std::{collections::BTreeMap, path::Path, rc::Rc, time::Instant};

/// A volume that is fitted to a whole level is spaced more widely until it has no more probes.
const MOST_FITTED_PROBES: u32 = 1024;

/// Whether a prefab gives a `BakedLight` itself, and does not just place a prefab that has one.
fn has_baked_light(prefab: &Value) -> bool {
    let mut is_found = false;
    let _ = prefab.check_each(&mut |inner| {
        is_found |= inner.get_path(&["components", "BakedLight", "source"]).as_str().is_some()
            || inner.get_path(&["components", "BakedLight"]).as_table().is_some()
                && inner.get("prefab").as_str().is_none();
        Ok(())
    });
    is_found
}

fn find_levels(assets: &Assets) -> Result<Vec<String>> {
    let mut levels = Vec::new();
    for path in assets.files().list("prefabs").into_iter().filter(|path| path.ends_with(".prefab")) {
        levels.extend(has_baked_light(Document::read(assets.files(), &path)?.value()).then_some(path));
    }
    Ok(levels)
}

fn stand_up(assets: &Rc<Assets>, level: &str) -> Result<Game> {
    let main = Some(("editor.baker", [("path".into(), level.to_owned().to_value())].into()));
    let game = Game::start(assets.clone(), GameOptions { main, ..GameOptions::default() })?;
    ensure!(game.vm.host().error_count == 0, "{level} cannot be baked until it loads without errors");
    game.vm.host().world.settle();
    Ok(game)
}

fn all_with<C: Stored + 'static>(world: &World) -> impl Iterator<Item = (Entity, &C)> {
    world.query(&[C::KIND], None).into_iter().filter_map(|entity| Some((entity, world.component::<C>(entity)?)))
}

fn counts_for(size: glam::Vec3, spacing: f32) -> glam::Vec3 {
    (size / spacing - 1e-3).ceil().max(glam::Vec3::ONE)
}

fn describe(world: &World, owner: Entity, bounces: u32) -> Result<BakeOrder> {
    let owner = world.matrix(owner);
    let to_owner =
        Some(owner.inverse()).filter(|it| it.is_finite()).context("the BakedLight's entity has a scale of zero")?;
    let place_of = |entity, size: glam::Vec3, fade| {
        let transform = to_owner * world.matrix(entity);
        let size = size * glam::Vec3::from_array([0, 1, 2].map(|axis| transform.matrix3.col(axis).length()));
        ensure!(size.is_finite() && size.min_element() > 0.0, "{} has a scale of zero", world.label(entity));
        Ok(ProbeBox { centre: transform.translation, rotation: rotation_of(&transform), size, fade })
    };
    let mut grids = Vec::new();
    for (entity, volume) in all_with::<ProbeVolume>(world) {
        let place = place_of(entity, volume.size, volume.fade)?;
        let (counts, most) = (counts_for(place.size, volume.spacing), ProbeGrid::MAX_PROBES);
        if counts.element_product() > most as f32 {
            let (label, count) = (world.label(entity), counts.element_product());
            bail!(
                "the ProbeVolume of {label} would have {count} probes, and one has at most {most}; widen its spacing, or split it"
            );
        }
        grids.push(GridOrder { place, counts: counts.as_uvec3() });
    }
    if grids.is_empty() {
        let bounds =
            Bounds::of(world.scene.baked_corners().into_iter().map(|corner| to_owner.transform_point3(corner)));
        let ProbeVolume { mut spacing, fade, .. } = ProbeVolume::default();
        // With room over the top, so that a floor alone has probes above it.
        let (corner, size) = (bounds.min, bounds.size().max(glam::Vec3::splat(spacing)) + glam::Vec3::Y * spacing);
        while counts_for(size, spacing).element_product() > MOST_FITTED_PROBES as f32 {
            spacing *= 1.1;
        }
        let place = ProbeBox { centre: corner + size / 2.0, rotation: glam::Quat::IDENTITY, size, fade };
        grids.push(GridOrder { place, counts: counts_for(size, spacing).as_uvec3() });
    }
    let reflections =
        all_with::<ReflectionProbe>(world).map(|(entity, probe)| place_of(entity, probe.size, probe.fade));
    Ok(BakeOrder { owner, grids, reflections: reflections.collect::<Result<_>>()?, bounces })
}

/// Why a level needs baking, if it does.
fn staleness(assets: &Assets, level: &str, file: &str) -> Option<String> {
    let Ok(bytes) = assets.files().read(file) else { return Some(format!("{file} has not been baked yet")) };
    match Probes::from_file(&bytes).map(|probes| probes.sources) {
        Err(error) => Some(format!("{file}: {error}")),
        Ok(sources) if sources.first().is_none_or(|(first, _)| first != level) => {
            Some(format!("{file} was baked for another level"))
        }
        Ok(sources) => assets
            .database()
            .find_changed(&sources)
            .map(|changed| format!("{file} is stale: {changed} has changed since")),
    }
}

/// The level's `BakedLight`. Those of the prefabs that it places lie deeper.
fn own_light(world: &World, level: &str) -> Result<(Entity, BakedLight)> {
    let depth = |entity: Entity| std::iter::successors(Some(entity), |&it| world.parent(it)).count();
    let Some((entity, light)) = all_with::<BakedLight>(world).min_by_key(|(entity, _)| depth(*entity)) else {
        bail!("{level} has no BakedLight; give its root `BakedLight = {{ source = \"assets/light/NAME.probes\" }}`");
    };
    ensure!(!light.source.is_empty(), "{level}: its BakedLight needs a source, like \"assets/light/NAME.probes\"");
    Ok((entity, BakedLight { source: normalise_path(&light.source)?, ..*light }))
}

fn bake(
    renderer: &mut Renderer,
    game: &Game,
    folder: &Path,
    level: &str,
    (owner, light): (Entity, BakedLight),
) -> Result<()> {
    let (start, assets, sources) = (Instant::now(), &game.assets, game.assets.database().lighting_sources(level));
    // What it was baked to before must not be reported as broken, or light this.
    let mut host = game.vm.host();
    host.world.scene.baked_lights = Default::default();
    assets.wait_for_all();
    let problems: Vec<String> =
        assets.problems().into_iter().filter(|problem| !problem.starts_with(&light.source)).collect();
    ensure!(problems.is_empty(), "{level} cannot be baked: {}", problems.join("; "));
    let order = describe(&host.world, owner, light.bounces).with_context(|| level.to_owned())?;
    let style = ProgressStyle::with_template("baking {msg} [{bar:30}] {percent}%, {eta} left")?.progress_chars("=> ");
    let bar = ProgressBar::new(order.work()).with_style(style).with_message(level.to_owned());
    // The editor has a bar of its own to fill.
    let parts = if std::env::var_os("MOONSEED_PROGRESS").is_some() { 100 } else { 4 };
    let advance = |step| {
        let part = |done: u64| done * parts / order.work();
        bar.inc(step);
        // A log has no bar.
        if bar.is_hidden() && part(bar.position()) > part(bar.position() - step) {
            log::info!("baking {level}: {}%", bar.position() * 100 / order.work());
        }
    };
    let probes = Probes { sources, ..renderer.bake(&mut host.world.scene, assets, &order, advance)? };
    bar.finish_and_clear();
    if let Some(error) = renderer.shader_errors().first() {
        bail!("{level} cannot be baked: {error}");
    }
    let file = folder.join(&light.source);
    file.parent().map_or(Ok(()), std::fs::create_dir_all).with_context(|| format!("cannot write {}", light.source))?;
    write_atomically(&file, &probes.to_file())?;
    let count = count_of(order.grids.iter().map(|grid| grid.counts.element_product() as usize).sum(), "probe");
    let (volumes, reflections) =
        (count_of(order.grids.len(), "volume"), count_of(order.reflections.len(), "reflection probe"));
    say(format!(
        "{level}: baked {count} in {volumes} and {reflections} to {} in {:.1} s",
        light.source,
        start.elapsed().as_secs_f64()
    ));
    Ok(())
}

pub fn run(arguments: &BakeArguments) -> Result<u8> {
    let subject = Subject::find(&arguments.dir, &[])?;
    let open = || subject.open(Purpose::Test, [Layer::Embedded(embedded::VIEWER)]).assets;
    let folder = subject.focus.as_ref().map(|focus| &*focus.folder).or(subject.project());
    let folder = folder.context("a packed game cannot be baked; name one of its mods")?;
    let levels = match &arguments.level {
        Some(level) => vec![normalise_path(&project::find_file(open().files(), folder, level)?)?],
        None => find_levels(&open())?,
    };
    if levels.is_empty() {
        say("no prefab has a BakedLight, so there is nothing to bake");
    }
    let (mut gpu, mut files, mut has_stale) = (None, BTreeMap::new(), false);
    for level in &levels {
        let game = stand_up(&open(), level)?;
        let (owner, light) = own_light(&game.vm.host().world, level)?;
        if let Some(other) = files.insert(light.source.clone(), level) {
            bail!("{other} and {level} both bake to {}; give each its own file", light.source);
        }
        match staleness(&game.assets, level, &light.source) {
            None if !arguments.force => say(format!("{level}: {} is up to date", light.source)),
            Some(reason) if arguments.check => {
                say(format!("{level}: {reason}"));
                has_stale = true;
            }
            _ => {
                let opened =
                    gpu.take().map_or_else(|| Gpu::offscreen(GpuOptions { validates: arguments.validate }), Ok)?;
                let mut renderer = Renderer::new(gpu.insert(opened), display::shader_sources(&game.assets))?;
                bake(&mut renderer, &game, folder, level, (owner, light))?;
            }
        }
    }
    gpu.map_or(Ok(()), display::close_gpu).map(|()| has_stale.into())
}
