//! `moonseed check`.

use crate::{
    cook, count_of, display, project, say,
    subject::{Purpose, Subject},
};
use anyhow::{Result, bail};
use moonseed_assets::{Asset, AssetKind, Assets};
use moonseed_base::{normalise_path, overlay::ModInfo, table_text::Document};
use moonseed_bindings::{Vm, VmOptions};
use moonseed_mods::{Clash, find_clashes};
use std::{collections::BTreeSet, path::Path, rc::Rc};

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

/// A mod that overrules one which it depends on means to, and gets just a warning.
fn problems_of_mods(assets: &Assets) -> Vec<String> {
    let overlay = assets.files().overlay();
    let of_mod = |it: &ModInfo| Some(format!("mods/{}: the mod cannot load: {}", it.name, it.problem.as_ref()?));
    let mut problems: Vec<String> = overlay.mods.iter().filter(|it| it.is_enabled).filter_map(of_mod).collect();
    for Clash { winner, loser, message } in find_clashes(&overlay) {
        match overlay.mods.iter().any(|it| it.name == winner && it.depends.iter().any(|needed| needed == loser)) {
            true => log::warn!("{message}"),
            false => problems.push(message),
        }
    }
    problems.extend(assets.files().orphaned_patches().iter().map(ToString::to_string));
    problems
}

/// It sees no mods, whose files would otherwise end up in the game's.
fn fix(project: &Path) -> Result<()> {
    let assets = project::open(project, []);
    let repairs = assets.database().find_repairs();
    if !repairs.mendable.is_empty() {
        assets.database().repair(&repairs)?.iter().for_each(|change| say(format!("fixed {change}")));
    }
    Ok(())
}

pub fn run(subject: &Subject, fixes: bool) -> Result<u8> {
    match subject.project().filter(|_| subject.focus.is_none()) {
        Some(project) if fixes => fix(project)?,
        None if fixes => bail!("--fix is for a project, and not for a mod or a packed game"),
        _ => {}
    }
    report(&subject.open(Purpose::Check, []).assets)
}

pub fn report(assets: &Rc<Assets>) -> Result<u8> {
    let repairs = assets.database().find_repairs();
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
    let used = of_materials.chain(named_in_prefabs(assets, "ScreenEffect", "shader").map(|path| (path, true)));
    let (shaders, shader_errors) =
        moonseed_render::check_custom_shaders(display::shader_sources(assets), used.collect());
    for path in named_in_prefabs(assets, "BakedLight", "source").filter(|path| !assets.files().exists(path)) {
        log::warn!("{path} has not been baked yet; run `moonseed bake`");
    }
    problems.extend(shader_errors);
    // Where a file has gone says more than that it is missing.
    problems.retain(|problem| {
        !repairs.accounted_for.iter().any(|path| problem.replace('\\', "/").contains(&format!("{path}: no such file")))
    });
    problems.extend(repairs.broken.iter().chain(&repairs.mendable).cloned());
    problems =
        problems.into_iter().map(|it| assets.files().with_mod_behind(it)).chain(problems_of_mods(assets)).collect();
    problems.iter().for_each(say);
    say(format!("{} in {}", count_of(problems.len(), "problem"), count_of(files + outcomes.len() + shaders, "file")));
    Ok((!problems.is_empty() || vm.host().error_count > 0).into())
}
