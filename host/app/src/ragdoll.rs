//! `moonseed ragdoll`.

use crate::{project, say};
use anyhow::{Result, ensure};
use moonseed_assets::{Model, RagdollDescription};
use std::path::Path;

pub fn run(model: &Path, out: Option<&Path>) -> Result<()> {
    let (root, path) = project::place_of(model)?;
    let assets = project::open(&root, []);
    let handle = assets.load::<Model>(&path)?;
    assets.try_get(&handle)?;
    let text = RagdollDescription::draft(&assets.get(&handle)).map_err(|error| error.context(&path))?.to_text();
    let Some(out) = out else {
        say(text.trim_end());
        return Ok(());
    };
    ensure!(
        !out.exists(),
        "{}: it is there already, and may have been tuned; delete it for a new draft",
        out.display()
    );
    project::write_file(out, text)
}
