//! `moonseed pack`.

use crate::{check, cli::PackArguments, count_of, launch, project, say};
use anyhow::{Context, Result, bail};
use moonseed_base::{Error, FileLock};
use moonseed_bindings::{Vm, VmOptions};
use moonseed_pack::{PackWriter, is_pack};
use std::{
    fs::{self, File},
    path::Path,
};

const PACKED_FOLDERS: [&str; 5] = ["scripts", "shaders", "prefabs", "data", "assets"];

fn check_place(project: &Path, out: &Path) -> Result<()> {
    if out.exists() && !is_pack(out) {
        bail!("{} is there already and is no packed game, so it is left alone", out.display());
    }
    let (project, whole) = (std::path::absolute(project)?, std::path::absolute(out)?);
    match PACKED_FOLDERS.iter().find(|folder| whole.starts_with(project.join(folder))) {
        Some(folder) => bail!("{} lies in {folder}/, and so would be packed into the next game", out.display()),
        None => Ok(()),
    }
}

/// Returns how many files it has.
fn write(project: &Path, out: &Path) -> Result<usize> {
    let assets = project::open(project, []);
    let vm = Vm::new(assets.clone(), VmOptions::default())?;
    vm.configure(None, 0);
    let name = launch::data_name(&vm.host().config, project).context("the game needs a name in scripts/conf.lua")?;
    out.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut writer = PackWriter::start(File::create(out)?)?;
    assets.cooker().export(|path, bytes| writer.add(path, bytes).map_err(Error::new))?;
    writer.finish(name)
}

pub fn run(arguments: &PackArguments) -> Result<u8> {
    let PackArguments { dir, out, workers } = arguments;
    project::check(dir)?;
    check_place(dir, out)?;
    workers.start()?;
    if check::report(&project::open(dir, []))? != 0 {
        bail!("nothing was packed, as the project has problems");
    }
    let _turn = FileLock::wait(&project::export_lock(dir));
    // The last good game stays until the new one is whole.
    let unfinished = out.with_added_extension("part");
    let written = write(dir, &unfinished).and_then(|count| Ok(fs::rename(&unfinished, out).map(|()| count)?));
    let count = written
        .inspect_err(|_| drop(fs::remove_file(&unfinished)))
        .with_context(|| format!("cannot pack {}", out.display()))?;
    say(format!(
        "packed {} into {}, {:.1} MB",
        count_of(count, "file"),
        out.display(),
        out.metadata()?.len() as f64 / 1e6
    ));
    Ok(0)
}
