//! The Lua VM, the API that the host offers it, and the generators that describe that API.

mod api;
mod binding;
mod closures;
mod compiler;
mod config;
pub mod generate;
mod host;
mod members;
#[allow(unsafe_code)]
mod raw;
mod tape;
pub mod user_files;
mod vm;

pub use api::{parse_save, save_path};
pub use compiler::LineCounts;
pub use config::Config;
pub use host::{Host, Panel, Problem, SpecResult, SpecStatus};
pub use tape::Tape;
pub use vm::{Vm, VmOptions};
