//! What an editor needs of the host: the project's files, worlds to show things in, the schema, and a game to start and
//! stop. It decides nothing about editing, which is all in `scripts/editor/`.

pub(crate) mod entries;
mod images;
mod jobs;
pub(crate) mod project;
pub(crate) mod schema;
pub(crate) mod session;
pub(crate) mod stage;

use crate::{Host, api::Tooling, binding::HostPart};
use moonseed_base::{FileLock, Result};
use moonseed_world::World;
pub use session::{EditorMode, GameRequest};
use std::{collections::BTreeMap, path::PathBuf};

/// What passes between the editor and the program round it.
#[derive(Default)]
pub struct Editing {
    pub mode: EditorMode,
    /// For the program to take.
    pub game_request: Option<GameRequest>,
    pub next_project: Option<PathBuf>,
    pub drafted: Vec<String>,
    /// The name of each picture, its stage and its side in pixels.
    pub photographs: Vec<(String, u32, u32)>,
    /// From the program.
    pub starts_editing: bool,
    pub has_project: bool,
    pub is_for_player: bool,
    pub is_game_running: bool,
    pub is_drawn: bool,
    pub is_asked_to_close: bool,
    pub changed_files: Vec<String>,
    pub dropped_files: Vec<PathBuf>,
    /// All but the one that is the host's world just now.
    pub(crate) stages: BTreeMap<u32, World>,
    pub(crate) stage: u32,
    stage_count: u32,
    jobs: Vec<jobs::Job>,
    claims: BTreeMap<PathBuf, FileLock>,
}

impl Host {
    /// The host, unless it is a game's.
    fn for_editing(&mut self) -> Result<&mut Self> {
        Tooling::write(self)?;
        Ok(self)
    }

    pub fn stage(&mut self, number: u32) -> Option<&mut World> {
        if number == self.editing.stage { Some(&mut self.world) } else { self.editing.stages.get_mut(&number) }
    }
}
