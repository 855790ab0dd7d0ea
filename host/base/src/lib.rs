//! What every other crate builds on: handles, values, the schema and layered files.

// Lets `derive(Reflect)` name this crate from inside it.
extern crate self as moonseed_base;

mod entity;
mod entity_map;
mod error;
mod files;
mod reflect;
mod results;
mod schema;
pub mod text;
mod value;

pub use entity::{Entity, WorldId};
pub use entity_map::EntityMap;
pub use error::{Error, Result, did_you_mean};
pub use files::{EmbeddedFiles, Files, Layer, normalise_path};
pub use moonseed_macros::{Reflect, api};
pub use reflect::{Colour, MAX_MAGNITUDE, Record, Reflect};
pub use results::Results;
pub use schema::{ChoiceInfo, FieldInfo, Range, RecordInfo, Type};
pub use value::{ComponentRef, Table, Value};
