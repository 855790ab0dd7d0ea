//! What the player has said of mods. It lies in their data folder, where no script of a game or a mod can write.

use moonseed_base::{Error, Record, Reflect, Result, Value, table_text::Document, write_atomically};
use std::{fs, path::Path};

const FORMAT: u32 = 1;

/// The file `mods.data`. It goes on naming the mods that are not there just now.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct Choices {
    /// These load first, in this order.
    pub order: Vec<String>,
    /// These do not load.
    pub disabled: Vec<String>,
    /// The folders and zips that may have shaders and editor scripts.
    pub trusted: Vec<String>,
}

impl Choices {
    pub(crate) fn read(file: &Path) -> Result<Self> {
        if !file.exists() {
            return Ok(Self::default());
        }
        let name = file.display().to_string();
        let document = Document::parse(&name, &fs::read(file).map_err(|error| Error::new(error).context(&name))?)?;
        document.check_format(FORMAT)?;
        let mut value = document.value().clone();
        value.set_path(&["format"], Value::Nil);
        Self::from_table(&value).map_err(|error| document.blame(error))
    }

    /// A file that cannot be read is kept beside the new one.
    pub(crate) fn write(&self, file: &Path) -> Result<()> {
        if Self::read(file).is_err() {
            fs::copy(file, file.with_extension("unread.data")).map_err(|it| Error::new(it).context(file.display()))?;
        }
        let mut value = self.to_value();
        value.set_path(&["format"], FORMAT.to_value());
        write_atomically(file, Document::new("", value).to_text().as_bytes())
    }

    pub fn set_enabled(&mut self, name: &str, is_enabled: bool) {
        set_member(&mut self.disabled, name, !is_enabled);
    }

    pub(crate) fn set_trusted(&mut self, name: &str, is_trusted: bool) {
        set_member(&mut self.trusted, name, is_trusted);
    }

    /// Those that are left out keep their order, after these.
    pub fn set_order(&mut self, names: Vec<String>) {
        self.order.retain(|name| !names.contains(name));
        self.order.splice(..0, names);
    }
}

fn set_member(names: &mut Vec<String>, name: &str, is_member: bool) {
    names.retain(|other| other != name);
    names.extend(is_member.then(|| name.to_owned()));
}
