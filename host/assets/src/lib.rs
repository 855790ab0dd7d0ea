//! Assets: their loaded forms, how sources are cooked into those, the registry of what is loaded, the database of all
//! files, and the file watcher.

mod cooking;
mod database;
mod facts;
mod forms;
mod kind;
mod registry;
pub mod voxels;
mod watcher;

pub use cooking::*;
pub use database::{Database, Repairs};
pub use facts::AssetFacts;
pub use forms::*;
pub use kind::AssetKind;
pub use registry::{Assets, Handle, LiveMaterial, Loaded, Named, News, Workers};
pub use watcher::{WatchMode, Watcher};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// An importer's panic is caught, and must not close a lock for good.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
