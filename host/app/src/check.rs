//! `moonseed check`.

use crate::{project, say};
use anyhow::Result;
use moonseed_base::Layer;
use moonseed_bindings::{Vm, VmOptions};
use std::path::Path;

pub fn run(folder: &Path) -> Result<u8> {
    project::check(folder)?;
    let vm = Vm::new(project::assets([Layer::folder(folder)]), VmOptions::default())?;
    let (problems, files) = vm.check_project();
    problems.iter().for_each(say);
    let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    say(format!("{} in {}", count(problems.len(), "problem"), count(files, "file")));
    Ok((!problems.is_empty() || vm.host().error_count > 0).into())
}
