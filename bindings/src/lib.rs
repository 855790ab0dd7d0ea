//! The Lua VM, the API that the host offers it, and the generators that describe that API.

mod api;
mod binding;
mod closures;
mod compiler;
mod conf_reader;
mod config;
mod debugger;
mod editing;
pub mod generate;
mod host;
mod members;
#[allow(unsafe_code)]
mod raw;
mod rebinding;
mod stretch;
mod tape;
pub mod ui;
pub mod user_files;
mod vars;
mod vm;

pub use api::{HostVars, Mods, Pace, parse_save, save_path};
pub use compiler::LineCounts;
pub use conf_reader::read_conf;
pub use config::{Config, Cursor, Scaling, WindowConfig, WindowMode};
pub use debugger::Debugger;
pub use editing::{Editing, EditorMode, GameRequest};
pub use host::{Host, Problem, SpecResult, SpecStatus, Typing};
pub use tape::Tape;
pub use vm::{Vm, VmOptions};
