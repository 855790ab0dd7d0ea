//! From source files to loaded assets, through the cache. All of it may run on any thread.

mod cache;
mod coherence;
mod cooker;
pub mod description;
mod export;
mod importer;
mod session;
mod uri;

pub use cache::Key;
pub(crate) use cache::{SHIPPED_FOLDER, frame, replace_file, unframe};
use coherence::Coherent;
pub use cooker::{Asset, Cooked, Cooker, Outcome};
pub use importer::{Importer, Surroundings};
pub(crate) use uri::beside;
pub use uri::resolve_uri;
