//! `moonseed cook`.

use crate::{cli::CookArguments, count_of, project, say};
use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use moonseed_assets::{Cooked, Cooker};
use moonseed_base::{Error, FileLock};
use std::{collections::BTreeSet, path::Path, time::Instant};

/// Cooks all of a project's assets. The bar shows only on a terminal.
pub fn cook_all(cooker: &Cooker) -> Result<Vec<Cooked>> {
    let paths = cooker.asset_paths();
    let style = ProgressStyle::with_template("cooking [{bar:30}] {pos}/{len} {wide_msg}")?.progress_chars("=> ");
    let bar = ProgressBar::new(paths.len() as u64).with_style(style);
    let outcomes = cooker.cook(&paths, |path| {
        bar.set_message(path.to_owned());
        bar.inc(1);
        // The editor has a bar of its own to fill.
        if std::env::var_os("MOONSEED_PROGRESS").is_some() {
            say(format!("cooking: {}%", bar.position() * 100 / paths.len() as u64));
        }
    });
    bar.finish_and_clear();
    Ok(outcomes)
}

pub fn run(arguments: &CookArguments) -> Result<u8> {
    project::check(&arguments.dir)?;
    arguments.workers.start()?;
    if let Some(out) =
        arguments.out.as_ref().filter(|out| out.read_dir().map_or(out.exists(), |mut it| it.next().is_some()))
    {
        bail!("{} is not empty; --out takes a folder that is, or does not exist yet", out.display());
    }
    let (start, assets) = (Instant::now(), project::open(&arguments.dir, []));
    let outcomes = cook_all(assets.cooker())?;
    assets.database().scan(|| false);
    let warnings: BTreeSet<&String> = outcomes.iter().flat_map(|it| &it.outcome.warnings).collect();
    warnings.iter().for_each(|warning| log::warn!("{warning}"));
    let errors: Vec<&Error> = outcomes.iter().filter_map(|it| it.outcome.result.as_ref().err()).collect();
    errors.iter().for_each(|error| log::error!("{error}"));
    let cooked = outcomes.iter().filter(|it| it.was_cooked && it.outcome.result.is_ok()).count();
    let export_lock = project::export_lock(&arguments.dir);
    if let Some(_turn) = FileLock::try_take(&export_lock) {
        assets.cooker().tidy(&outcomes);
    }
    let (failed, seconds) = (errors.len(), start.elapsed().as_secs_f64());
    let (all, fresh) = (count_of(outcomes.len(), "asset"), outcomes.len() - cooked - failed);
    say(format!("{all} in {seconds:.2} s: {cooked} cooked, {fresh} up to date, {failed} failed"));
    if let Some(out) = arguments.out.as_ref().filter(|_| failed == 0) {
        let _turn = FileLock::wait(&export_lock);
        export(assets.cooker(), out)?;
    }
    Ok((failed > 0).into())
}

fn export(cooker: &Cooker, out: &Path) -> Result<()> {
    let mut written = 0;
    cooker.export(|path, bytes| {
        written += 1;
        project::write_file(&out.join(path), bytes).map_err(|error| Error::new(format!("{error:#}")))
    })?;
    say(format!("wrote {} to {}", count_of(written, "file"), out.display()));
    Ok(())
}
