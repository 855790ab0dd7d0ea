//! The names by which scripts and components refer to what scripts have made, like `mesh:3`. No path has a colon.

use moonseed_base::{Reflect, Result, Type, Value, fail};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MadeKind {
    Mesh,
    Voxels,
    Texture,
    Material,
}

impl MadeKind {
    pub(super) fn name(self) -> &'static str {
        ["mesh", "voxels", "texture", "material"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MadeId {
    pub kind: MadeKind,
    pub(super) number: u32,
}

impl MadeId {
    pub fn parse(text: &str) -> Option<Self> {
        let ((name, number), kinds) =
            (text.split_once(':')?, [MadeKind::Mesh, MadeKind::Voxels, MadeKind::Texture, MadeKind::Material]);
        Some(Self { kind: kinds.into_iter().find(|kind| kind.name() == name)?, number: number.parse().ok()? })
    }
}

impl fmt::Display for MadeId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.kind.name(), self.number)
    }
}

impl Reflect for MadeId {
    const TYPE: Type = Type::String;

    fn to_value(&self) -> Value {
        Value::String(self.to_string())
    }

    fn from_value(value: &Value) -> Result<Self> {
        match Self::parse(&String::from_value(value)?) {
            Some(id) => Ok(id),
            None => fail!("{value} is not something that a script has made; to edit a file's content, copy it first"),
        }
    }
}
