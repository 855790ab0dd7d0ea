//! What scripts do to an animator, and ask of it.

use super::Cast;
use crate::{
    World,
    components::{Animator, Stored, Variable},
};
use moonseed_anim::{Player, Rig};
use moonseed_assets::Assets;
use moonseed_base::{Entity, Record, Reflect, Result, Value, fail};

/// One entity's player, ready to be used.
pub struct Animated<'a> {
    pub player: &'a mut Player,
    pub settings: &'a Animator,
    pub assets: &'a Assets,
    cast: &'a Cast,
}

impl<'a> Animated<'a> {
    pub fn rig(&self) -> &'a Rig {
        &self.cast.rig
    }
}

impl World {
    /// It is an error if the entity has no model to animate, or a graph that has never been right.
    pub fn animated(&mut self, entity: Entity) -> Result<Animated<'_>> {
        self.bind_if_touched(entity);
        if !self.animation.characters.contains(entity) {
            fail!("{} has no Model from a file to animate", self.label(entity));
        }
        self.entities.info_mut(entity);
        let (character, cast) = (self.animation.characters.get_mut(entity), self.animation.casts.get(entity));
        let ((character, cast), settings) =
            character.zip(cast).zip(Animator::store(&self.stores).get(entity)).expect("binding has made all three");
        cast.failure
            .clone()
            .map_or(Ok(Animated { player: &mut character.player, settings, assets: &self.assets, cast }), Err)
    }

    /// For a change. Before its first tick, an entity is then posed anew.
    pub fn steered(&mut self, entity: Entity) -> Result<Animated<'_>> {
        if !self.animated(entity)?.player.has_begun() {
            self.animation.unposed.insert(entity);
        }
        self.animated(entity)
    }

    /// For a question about its joints.
    pub fn posed(&mut self, entity: Entity) -> Result<Animated<'_>> {
        self.animated(entity)?;
        self.pose_if_new(entity);
        self.animated(entity)
    }

    /// Scripts do this in every tick, so it goes round the component's hooks.
    pub fn set_variable(&mut self, entity: Entity, name: &str, value: Variable) -> Result<()> {
        let player = self.steered(entity)?.player;
        let graph = player.binding().graph();
        let index = graph.find_variable(name)?;
        let read = graph.variables[index].kind.read(&value.to_value());
        player.variables()[index] = read.map_err(|error| error.within(name))?;
        let Some(settings) = self.component_mut::<Animator>(entity) else { return Ok(()) };
        match settings.variables.get_mut(name) {
            Some(own) => *own = value,
            None => drop(settings.variables.insert(name.to_owned(), value)),
        }
        Ok(())
    }

    /// Changes one entry of an animator's `slots` or `morphs`. `Nil` removes it.
    pub fn set_animator_entry(&mut self, entity: Entity, field: &str, name: &str, value: Value) -> Result<()> {
        self.animated(entity)?;
        let index = Animator::INFO.field_index(field)?;
        let mut entries = self.field(entity, Animator::KIND, index);
        entries.set_path(&[name], value);
        self.set_field_for_script(entity, Animator::KIND, index, &entries)
    }
}
