//! The player's own bindings, which lie in their settings and over the game's input map.

use crate::{Host, api::settings, binding::HostPart};
use moonseed_base::{Reflect, Result, Value};
use moonseed_world::World;
use std::collections::BTreeMap;

const KEY: &str = "bindings";

/// What the game does not declare is passed over and kept, as it may be a mod's. Returns the mistakes.
fn lay_over<T: Reflect>(declared: &mut BTreeMap<String, T>, stored: &Value, kind: &str) -> Vec<String> {
    let mistakes = stored.get_path(&[KEY, kind]).as_table().into_iter().flatten().filter_map(|(name, value)| {
        let binding = declared.get_mut(name)?;
        let error = T::from_value(value).map(|own| *binding = own).err()?;
        Some(format!("{}: {}; the game's own serves", settings::FILE, error.within_path(&[KEY, kind, name])))
    });
    mistakes.collect()
}

impl Host {
    /// Gives the world the game's input map, with the player's changes if their settings have been read.
    pub(crate) fn bind_input(&mut self) {
        let mut map = self.config.input.clone();
        let mut mistakes = self.add_input_of_mods(&mut map);
        if let Some(stored) = self.user_files.settings.as_ref().map(|document| document.value()) {
            mistakes.extend(lay_over(&mut map.actions, stored, "actions"));
            mistakes.extend(lay_over(&mut map.axes, stored, "axes"));
        }
        mistakes.into_iter().for_each(|mistake| self.warn(mistake));
        self.world.input.set_map(map);
    }

    /// For whoever has devices to sample, or wants to know the bindings. Nothing else needs the file.
    pub fn load_bindings(&mut self) -> Result<()> {
        settings::settings(self).map(drop).map(|()| self.bind_input())
    }

    /// `path` leads to an action, to an axis or, if it is empty, to all. Nil gives the game's own back.
    pub(crate) fn rebind(&mut self, path: &[&str], binding: Value) -> Result<()> {
        World::write(self)?;
        settings::store(self, &[&[KEY], path].concat(), binding).map(|()| self.bind_input())
    }
}
