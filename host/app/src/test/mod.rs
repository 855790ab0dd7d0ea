//! `moonseed test`.

mod discovery;
mod reports;

use crate::{
    cli::TestArguments,
    project, run, say,
    subject::{Opened, Purpose},
};
use anyhow::{Context, Result, bail};
use discovery::Suite;
use moonseed_bindings::{Debugger, LineCounts, SpecResult, SpecStatus, Vm, VmOptions};
use std::{rc::Rc, time::Duration};

pub fn run(mut arguments: TestArguments, debugger: Option<Rc<Debugger>>) -> Result<u8> {
    arguments.workers.start()?;
    // In `--coverage tests/`, what follows the flag is what to run, and must not be overwritten.
    if let (None, Some(file)) = (&arguments.path, &mut arguments.coverage) {
        arguments.path = file.take_if(|path| path.is_dir() || path.extension().is_some_and(|it| it == "lua"));
    }
    let path = arguments.path.clone().unwrap_or(".".into());
    if !arguments.watch {
        return run_once(&Suite::find(&path, &arguments.modding.folders)?, &arguments, debugger);
    }
    let watcher = run::watch(&Suite::find(&path, &arguments.modding.folders)?.root, arguments.watching.mode())
        .context("cannot watch for saves")?;
    loop {
        if let Err(error) = Suite::find(&path, &arguments.modding.folders)
            .and_then(|suite| run_once(&suite, &arguments, debugger.clone()))
        {
            log::error!("{error:#}");
        }
        log::info!("waiting for a save");
        while watcher.wait(Duration::from_secs(3600)).is_none() {}
    }
}

fn run_once(suite: &Suite, arguments: &TestArguments, debugger: Option<Rc<Debugger>>) -> Result<u8> {
    let Opened { assets, mods, .. } = suite.subject.open(Purpose::Test, []);
    let overlay = assets.files().overlay();
    if let Some((name, problem)) =
        overlay.mods.iter().find_map(|it| Some((&it.name, it.problem.as_ref().filter(|_| it.is_enabled)?)))
    {
        bail!("the mod '{name}' cannot load: {problem}");
    }
    mods.shelf.borrow_mut().forget_choices();
    let mods = Some(mods);
    let options = VmOptions {
        runs_specs: true,
        counts_lines: arguments.coverage.is_some(),
        debugger,
        mods,
        ..VmOptions::default()
    };
    let (mut results, mut line_counts, mut matched) = (Vec::new(), LineCounts::new(), 0);
    // Whole files are dealt out if there are enough, because a file's specs may depend on those before them.
    let (shard, deals_files) = (arguments.shard, suite.files.len() >= arguments.shard.count);
    for (_, file) in suite.files.iter().enumerate().filter(|(at, _)| !deals_files || at % shard.count == shard.index) {
        let vm = Vm::new(assets.clone(), options.clone())?;
        let (first, stride) = if deals_files {
            (0, 1)
        } else {
            ((shard.index + shard.count - matched % shard.count) % shard.count, shard.count)
        };
        matched += vm.run_spec_file(file, arguments.filter.as_deref(), first, stride);
        vm.add_line_counts(&mut line_counts);
        let of_file = take_results(&vm, file);
        reports::print_file(file, &of_file);
        results.push((file.as_str(), of_file));
    }
    assets.wait_for_all();
    let news = assets.poll();
    news.errors.iter().chain(&news.warnings).for_each(|problem| log::warn!("{problem}"));

    if let Some(file) = &arguments.junit {
        project::write_file(file, reports::junit(&results))?;
    }
    if let Some(file) = &arguments.coverage {
        let vm = Vm::new(assets.clone(), options)?;
        assets
            .files()
            .list("scripts")
            .iter()
            .filter(|path| path.ends_with(".lua"))
            .for_each(|path| vm.count_lines_of(path));
        vm.add_line_counts(&mut line_counts);
        let file = file.clone().unwrap_or(suite.root.join("lcov.info"));
        project::write_file(&file, reports::lcov(&line_counts))?;
        say(format!("{}; written to {}", reports::coverage_summary(&line_counts), file.display()));
    }

    let count = |status| results.iter().flat_map(|(_, results)| results).filter(|it| it.status == status).count();
    let [passed, failed, pending] = [SpecStatus::Passed, SpecStatus::Failed, SpecStatus::Pending].map(count);
    // A shard may be left with nothing when the others have all that there is.
    let is_spare_shard = shard.count > 1 && (matched > 0 || deals_files && arguments.filter.is_some());
    let has_found_none = passed + failed + pending == 0 && !is_spare_shard;
    match &arguments.filter {
        Some(filter) if has_found_none => log::error!("no spec matches '{filter}'"),
        None if has_found_none => log::error!("found no spec in {}; a spec file's name ends in _spec.lua", suite.place),
        _ if pending > 0 => say(format!("{pending} pending")),
        _ => {}
    }
    say(format!("{passed} passed, {failed} failed"));
    Ok((failed > 0 || has_found_none).into())
}

/// What the spec library reported, and a failure for anything that ended the file early.
fn take_results(vm: &Vm, file: &str) -> Vec<SpecResult> {
    let host = &mut *vm.host();
    let failure = |message| SpecResult {
        name: file.into(),
        file: file.into(),
        status: SpecStatus::Failed,
        message,
        ..SpecResult::default()
    };
    host.spec_results.drain(..).chain(host.problems.drain(..).map(|problem| failure(problem.message))).collect()
}
