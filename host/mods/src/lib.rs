//! Finds mods, reads their folders and zips, puts them in order, and lays them over a game's files. `docs/modding.md` has
//! the rules. Their scripts are kept in bounds by `scripts/engine/internal/mods/`.

mod choices;
mod clashes;
mod contents;
mod layering;
mod manifest;
mod order;
mod shelf;
mod zips;

pub use choices::Choices;
pub use clashes::{Clash, find_clashes};
pub use contents::{FOLDERS, check_name};
pub use shelf::{ConfReader, Focus, Shelf, ShelfOptions};
pub use zips::export;

/// Luau counts memory in 256 categories, and each mod has one.
pub const MAX_ACTIVE: usize = 250;
