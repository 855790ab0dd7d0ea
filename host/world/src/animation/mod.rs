//! Joins animation to entities: gives each `Animator` a player, and keeps that in step with its fields and its files.

mod cast;
mod sockets;
mod steering;
mod tick;

pub(crate) use cast::Cast;
pub use steering::Animated;

use crate::{
    World,
    components::{Animator, Model, Ragdoll, Stored},
    made::MadeId,
};
use glam::Affine3;
use moonseed_anim::{Player, Ruling};
use moonseed_assets::{AssetKind, Posture};
use moonseed_base::{Entity, EntityMap, Error, Result, Value};
use std::{collections::BTreeSet, rc::Rc, sync::Arc};

/// All that a worker needs of one animated entity.
#[derive(Clone)]
struct Character {
    player: Player,
    /// Filled by the player, and then swapped with the scene's.
    posture: Posture,
    /// Whether it has tasks waiting, and where it stands for those.
    is_due: bool,
    world_from_model: Affine3,
    detail: f32,
    /// Feet do not stand on this entity or on those below it.
    body: Entity,
}

#[derive(Clone, Default)]
pub(crate) struct Animation {
    characters: EntityMap<Character>,
    casts: EntityMap<Rc<Cast>>,
    library: cast::Casts,
    sockets: EntityMap<sockets::Attachment>,
    /// Those whose fields, model or files may have changed. They wait, since an entity may get its model last.
    touched: BTreeSet<Entity>,
    /// Those that have no pose yet for how they stand.
    unposed: BTreeSet<Entity>,
}

impl Animation {
    pub fn touch(&mut self, entity: Entity) {
        self.touched.insert(entity);
    }

    pub fn save(&self, entity: Entity) -> Option<Value> {
        Some(self.characters.get(entity)?.player.save())
    }

    pub fn overrule(&mut self, entity: Entity, rulings: &[Ruling]) {
        self.characters.get_mut(entity).into_iter().for_each(|it| it.player.overrule(rulings, &mut it.posture));
    }

    pub fn estimate_bytes(&self) -> usize {
        self.characters.iter().map(|(_, character)| character.player.estimate_bytes()).sum()
    }
}

impl World {
    pub(crate) fn player(&self, entity: Entity) -> Option<&Player> {
        Some(&self.animation.characters.get(entity)?.player)
    }

    /// `None` while there is no skeleton to look in.
    pub(crate) fn cast_of(&mut self, entity: Entity) -> Option<Rc<Cast>> {
        self.has(entity, Animator::KIND).then(|| self.bind_if_touched(entity))?;
        self.animation.casts.get(entity).filter(|cast| cast.failure.is_none()).cloned()
    }

    /// Hands the scene what a player has just filled in. `is_first` has it forget what came before.
    pub(crate) fn show_posture(&mut self, entity: Entity, is_first: bool) {
        let Animation { characters, casts, .. } = &mut self.animation;
        let Some((character, cast)) = characters.get_mut(entity).zip(casts.get(entity)) else { return };
        self.entities.info_mut(entity);
        is_first.then(|| self.scene.remove_posture(entity));
        self.scene.swap_posture(entity, &cast.rig.model, &mut character.posture);
    }

    /// Its skeleton has come, gone or changed.
    fn tell_ragdoll(&mut self, entity: Entity) {
        self.has(entity, Ragdoll::KIND).then(|| self.ragdolls.touch(entity));
    }

    pub(crate) fn stop_animating(&mut self, entity: Entity) {
        self.animation.characters.contains(entity).then(|| self.tell_ragdoll(entity));
        self.animation.characters.remove(entity);
        self.animation.casts.remove(entity);
        self.scene.remove_posture(entity);
    }

    pub(crate) fn follow_animation_files(&mut self) {
        let Animation { casts, touched, .. } = &mut self.animation;
        touched.extend(casts.iter().filter(|(_, cast)| !cast.is_current(&self.assets)).map(|(entity, _)| entity));
    }

    /// `None` for an entity with no model from a file.
    fn cast_for(&mut self, entity: Entity) -> Option<Rc<Cast>> {
        let (settings, source) = (self.component::<Animator>(entity)?, &self.component::<Model>(entity)?.source);
        if source.is_empty() || MadeId::parse(source).is_some() {
            return None;
        }
        let (cast, is_new) = self.animation.library.get([source, &settings.animset, &settings.graph], &self.assets);
        if is_new {
            let outcome = if cast.failure.is_none() { " (the last good version stays)" } else { "" };
            let more = Some(cast.problems.len())
                .filter(|count| *count > 1)
                .map(|count| format!("; `moonseed check` lists all {count} mistakes"));
            let first =
                cast.problems.first().map(|error| Error::new(format!("{error}{outcome}{}", more.unwrap_or_default())));
            self.complain(None, first);
        }
        Some(cast)
    }

    /// Gives an entity a player for another cast, which carries on from its last one or from a saved game. Values that the
    /// game has set may then mean nothing any more, which is nobody's mistake; so they are dropped, unless just given.
    fn recast(&mut self, entity: Entity, cast: &Cast, just_given: Option<&str>) -> Result<()> {
        let (running, mut player, mut restored) =
            (self.animation.save(entity), Player::new(cast.binding.clone()), Ok(()));
        if let Some(settings) = Animator::store_mut(&mut self.stores).get_mut(entity)
            && let Some(state) = Some(std::mem::take(&mut settings.playback)).filter(|it| *it != Value::Nil).or(running)
        {
            restored = player.restore(&state, &cast.rig, &self.assets).map_err(|error| error.within("playback"));
            for error in cast.apply(settings, &mut player, &self.assets) {
                match error.path().collect::<Vec<_>>()[..] {
                    [field, ..] if Some(field) == just_given => {}
                    ["variables", name, ..] => drop(settings.variables.remove(name)),
                    ["slots", name, ..] => drop(settings.slots.remove(name)),
                    ["morphs", name, ..] => drop(settings.morphs.remove(name)),
                    _ => {}
                }
            }
        }
        let (posture, world_from_model) = (Posture::default(), Affine3::IDENTITY);
        let character = Character { player, posture, is_due: false, world_from_model, detail: 0.0, body: entity };
        self.animation.characters.insert(entity, character);
        self.animation.unposed.insert(entity);
        self.tell_ragdoll(entity);
        restored
    }

    /// Brings an entity's player up to date, and returns what is wrong with its `Animator`'s fields.
    fn bind(&mut self, entity: Entity, just_given: Option<&str>) -> Vec<Error> {
        self.animation.touched.remove(&entity);
        let Some(cast) = self.cast_for(entity) else {
            self.stop_animating(entity);
            return Vec::new();
        };
        let is_other =
            self.animation.characters.get(entity).is_none_or(|it| !Arc::ptr_eq(it.player.binding(), &cast.binding));
        let mut errors = Vec::from_iter(is_other.then(|| self.recast(entity, &cast, just_given)).and_then(Result::err));
        if let (Some(settings), Some(character)) =
            (Animator::store(&self.stores).get(entity), self.animation.characters.get_mut(entity))
        {
            errors.extend(cast.apply(settings, &mut character.player, &self.assets));
            self.animation.unposed.extend((!character.player.has_begun()).then_some(entity));
        }
        self.entities.info_mut(entity);
        self.animation.casts.insert(entity, cast);
        errors
    }

    fn bind_if_touched(&mut self, entity: Entity) {
        let is_new = !self.animation.characters.contains(entity);
        if self.is_alive(entity) && (is_new || self.animation.touched.contains(&entity)) {
            let errors = self.bind(entity, None);
            self.complain(Some((entity, Animator::KIND)), errors);
        }
    }

    fn bind_touched(&mut self) {
        while let Some(&entity) = self.animation.touched.first() {
            self.bind_if_touched(entity);
            self.animation.touched.remove(&entity);
        }
    }

    /// With a field's name, it may leave out what is wrong with others.
    pub(crate) fn animator_mistakes(&mut self, entity: Entity, field: Option<&str>) -> Vec<Error> {
        match field {
            // The other of the two may be about to change as well.
            Some("graph" | "animset") => self.missing_files(entity),
            Some("clip" | "variables" | "slots" | "morphs") => self.bind(entity, field),
            Some(_) => Vec::new(),
            None => {
                Some(self.missing_files(entity)).filter(|it| !it.is_empty()).unwrap_or_else(|| self.bind(entity, None))
            }
        }
    }

    fn missing_files(&self, entity: Entity) -> Vec<Error> {
        let Some(Animator { graph, animset, .. }) = self.component::<Animator>(entity) else { return Vec::new() };
        let named = [("graph", graph, AssetKind::AnimGraph), ("animset", animset, AssetKind::AnimSet)];
        let errors = named
            .into_iter()
            .filter(|(_, path, _)| !path.is_empty())
            .filter_map(|(field, path, kind)| Some(self.assets.database().expect(path, kind).err()?.within(field)));
        errors.collect()
    }
}
