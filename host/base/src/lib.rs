//! What every other crate builds on: handles, values, the schema, patches, table text and layered files.

// Lets `derive(Reflect)` name this crate from inside it.
extern crate self as moonseed_base;

mod atomic;
mod colour;
mod entity;
mod entity_map;
mod error;
mod files;
mod lock;
pub mod overlay;
pub mod patch;
mod property;
mod reflect;
mod results;
mod schema;
mod table;
pub mod table_text;
pub mod text;
mod value;

pub use atomic::{write_atomically, write_text};
pub use colour::Colour;
pub use entity::{Entity, WorldId};
pub use entity_map::EntityMap;
pub use error::{Error, Result, did_you_mean, spell_path};
pub use files::{Archive, EmbeddedFiles, Files, Layer, include_path, normalise_path};
pub use lock::FileLock;
pub use moonseed_macros::{Reflect, api};
pub use property::{ENTITY_WORD, Property};
pub use reflect::{MAX_MAGNITUDE, Record, Reflect};
pub use results::Results;
pub use schema::{ChoiceInfo, FieldInfo, Range, RecordInfo, Type};
pub use table::Table;
pub use value::{ComponentRef, MAX_DEPTH, MAX_VALUES, Value};
