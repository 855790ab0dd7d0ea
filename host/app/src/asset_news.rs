//! Passes on to a running game what has happened to its assets, and unloads those that it no longer uses.

use moonseed_assets::Assets;
use moonseed_bindings::Vm;
use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

const SWEEP_INTERVAL: Duration = Duration::from_secs(1);
/// What a level change or a respawn needs again is still there.
const KEPT_UNUSED_FOR: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct AssetNews {
    /// Scripts hear of these once the colliders have followed.
    reloaded: BTreeSet<String>,
    saved: BTreeSet<String>,
    swept_at: Option<Instant>,
}

impl AssetNews {
    pub fn pass_on(&mut self, assets: &Assets, game: &Vm, tools: Option<&Vm>) {
        let news = assets.poll();
        news.errors.iter().for_each(|error| log::error!("{}", assets.files().with_mod_behind(error.to_string())));
        news.warnings.into_iter().for_each(|warning| game.host().complain(warning));
        // An editor's drafts change with each step of a drag, which is no news to anyone.
        let is_saved = |path: &String| ![path, &format!("{path}.ron")].iter().any(|it| assets.files().is_draft(it));
        self.reloaded.extend(news.reloaded.into_iter().filter(is_saved));
        self.saved.extend(news.saved.into_iter().filter(is_saved));
        let has_caught_up = game.host().world.follow_assets();
        // All that one save has set going is told of together.
        if !(self.reloaded.is_empty() && self.saved.is_empty()) && has_caught_up && !assets.is_reloading() {
            let [reloaded, saved] = [&mut self.reloaded, &mut self.saved].map(|it| Vec::from_iter(std::mem::take(it)));
            [game].into_iter().chain(tools).for_each(|vm| vm.announce_assets(&reloaded, &saved));
        }
        if self.swept_at.get_or_insert_with(Instant::now).elapsed() >= SWEEP_INTERVAL {
            self.swept_at = None;
            [game].into_iter().chain(tools).for_each(Vm::release_assets);
            assets.unload_unused(KEPT_UNUSED_FOR);
        }
    }
}
