//! `moonseed check`.

use crate::{cook, count_of, display, project, say};
use anyhow::Result;
use moonseed_assets::{Asset, AssetKind, Assets};
use moonseed_base::{normalise_path, table_text::Document};
use moonseed_bindings::{Vm, VmOptions};
use std::{collections::BTreeSet, path::Path};

/// The paths that prefabs give to one field of a component.
fn named_in_prefabs(assets: &Assets, component: &str, field: &str) -> impl Iterator<Item = String> + use<> {
    let (files, mut named) = (assets.files(), BTreeSet::new());
    let prefabs = files.list("prefabs").into_iter().filter(|path| path.ends_with(".prefab"));
    for document in prefabs.filter_map(|path| Document::read(files, &path).ok()) {
        let _ = document.value().check_each(&mut |inner| {
            named.extend(inner.get_path(&[component, field]).as_str().and_then(|path| normalise_path(path).ok()));
            Ok(())
        });
    }
    named.into_iter().filter(|path| !path.is_empty())
}

pub fn run(folder: &Path, fixes: bool) -> Result<u8> {
    project::check(folder)?;
    let assets = project::open(folder, []);
    let mut repairs = assets.database().find_repairs();
    if fixes && !repairs.mendable.is_empty() {
        assets.database().repair(&repairs)?.iter().for_each(|change| say(format!("fixed {change}")));
        repairs = assets.database().find_repairs();
    }
    let outcomes = cook::cook_all(assets.cooker())?;
    let warnings: BTreeSet<&String> =
        outcomes.iter().flat_map(|it| &it.outcome.warnings).chain(&repairs.warnings).collect();
    let is_listed = |warning: &str| repairs.mendable.iter().any(|problem| problem.ends_with(warning));
    warnings.iter().filter(|warning| !is_listed(warning)).for_each(|warning| log::warn!("{warning}"));

    let vm = Vm::new(assets.clone(), VmOptions::default())?;
    let (mut problems, files) = vm.check_project();
    problems.extend(outcomes.iter().filter_map(|it| Some(it.outcome.result.as_ref().err()?.to_string())));
    let materials = outcomes.iter().filter(|it| AssetKind::of(&it.path) == Some(AssetKind::Material));
    let of_materials = materials.filter_map(|it| match assets.try_get(&assets.load_any(&it.path).ok()?) {
        Ok(Asset::Material(material)) => Some((material.shader.clone()?, false)),
        _ => None,
    });
    let used = of_materials.chain(named_in_prefabs(&assets, "ScreenEffect", "shader").map(|path| (path, true)));
    let (shaders, shader_errors) =
        moonseed_render::check_custom_shaders(display::shader_sources(&assets), used.collect());
    for path in named_in_prefabs(&assets, "BakedLight", "source").filter(|path| !assets.files().exists(path)) {
        log::warn!("{path} has not been baked yet; run `moonseed bake`");
    }
    problems.extend(shader_errors);
    // Where a file has gone says more than that it is missing.
    problems.retain(|problem| {
        !repairs.accounted_for.iter().any(|path| problem.replace('\\', "/").contains(&format!("{path}: no such file")))
    });
    problems.extend(repairs.broken.iter().chain(&repairs.mendable).cloned());
    problems.iter().for_each(say);
    say(format!("{} in {}", count_of(problems.len(), "problem"), count_of(files + outcomes.len() + shaders, "file")));
    Ok((!problems.is_empty() || vm.host().error_count > 0).into())
}
