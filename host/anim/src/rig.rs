//! A model and a set: the skeleton, and the clips and joints that names stand for.

use crate::{Clip, Skeleton};
use moonseed_assets::{Animation, AssetKind, Assets, Handle, Loaded, Model, graph::AnimNames};
use moonseed_base::{Error, Result, did_you_mean, fail};
use std::{cell::RefCell, collections::HashMap, sync::Arc};

pub struct Rig {
    pub model: Arc<Model>,
    pub skeleton: Arc<Skeleton>,
    /// The model's path, for errors.
    source: String,
    set: Arc<AnimNames>,
    clips: RefCell<HashMap<String, Arc<Clip>>>,
    /// The revision of the assets that it is made of, and the files that clips have come from or were looked for in.
    revision: u64,
    models: RefCell<Vec<Handle<Model>>>,
    animations: RefCell<Vec<Handle<Animation>>>,
}

/// Blocks, since the simulation depends on it.
fn fetch<T: Loaded>(assets: &Assets, path: &str, held: &RefCell<Vec<Handle<T>>>) -> Result<Arc<T>> {
    let (handle, mut held) = (assets.load::<T>(path)?, held.borrow_mut());
    if !held.contains(&handle) {
        held.push(handle.clone());
    }
    assets.try_get(&handle).map(|_| assets.get(&handle))
}

impl Rig {
    pub fn new(source: &str, model: Arc<Model>, set: Arc<AnimNames>, assets: &Assets) -> Self {
        let (skeleton, (clips, models, animations)) = (Arc::new(Skeleton::new(&model)), Default::default());
        Self { model, skeleton, source: source.to_owned(), set, clips, revision: assets.revision(), models, animations }
    }

    /// False once a file that a clip has come from has been saved.
    pub fn is_current(&self) -> bool {
        !self.models.borrow().iter().any(|it| it.is_newer_than(self.revision))
            && !self.animations.borrow().iter().any(|it| it.is_newer_than(self.revision))
    }

    pub fn joint(&self, name: &str) -> Result<usize> {
        match self.set.joints.get(name) {
            Some(entry) => self.skeleton.find(&entry.name).map_err(|error| error.context(&entry.place)),
            None => self.skeleton.matching((name, 0)).ok_or_else(|| {
                let known = self.skeleton.names().chain(self.set.joints.keys().map(String::as_str));
                Error::new(format!("{} has no joint '{name}'{}", self.source, did_you_mean(name, known)))
            }),
        }
    }

    pub fn clip(&self, name: &str, assets: &Assets) -> Result<Arc<Clip>> {
        if let Some(clip) = self.clips.borrow().get(name) {
            return Ok(clip.clone());
        }
        let clip = Arc::new(assets.blocking(|| match self.set.clips.get(name) {
            Some(entry) => self.build(name, &entry.name, assets).map_err(|error| error.context(&entry.place)),
            None => self.build(name, name, assets),
        })?);
        self.clips.borrow_mut().insert(name.to_owned(), clip.clone());
        Ok(clip)
    }

    /// The names in the set, and then those of the model that plain names are looked for in.
    pub fn clip_names(&self, assets: &Assets) -> Result<Vec<String>> {
        let own = self.home(assets)?.1.clip_names().into_iter().filter(|name| !self.set.clips.contains_key(name));
        Ok(self.set.clips.keys().cloned().chain(own).collect())
    }

    /// What is wrong with any entry of the set.
    pub fn check_set(&self, assets: &Assets) -> Vec<Error> {
        let clips = self.set.clips.keys().filter_map(|name| self.clip(name, assets).err());
        clips.chain(self.set.joints.keys().filter_map(|name| self.joint(name).err())).collect()
    }

    fn home(&self, assets: &Assets) -> Result<(&str, Arc<Model>)> {
        let Some(source) = &self.set.source else { return Ok((&self.source, self.model.clone())) };
        Ok((&source.name, fetch(assets, &source.name, &self.models).map_err(|error| error.context(&source.place))?))
    }

    fn build(&self, name: &str, meant: &str, assets: &Assets) -> Result<Clip> {
        let build = |clip, nodes| {
            Clip::new(name, clip, nodes, &self.skeleton).map_err(|error| error.context(format!("the clip '{meant}'")))
        };
        let ((path, model), wanted) = match (AssetKind::split_material(meant), AssetKind::of(meant)) {
            (Some((path, wanted)), _) => ((path, fetch(assets, path, &self.models)?), Some(wanted)),
            (_, Some(AssetKind::Clip)) => {
                let animation = fetch(assets, meant, &self.animations)?;
                return build(&animation.clip, &animation.nodes);
            }
            (_, Some(AssetKind::Model)) if meant.contains(['/', '\\']) => {
                ((meant, fetch(assets, meant, &self.models)?), None)
            }
            _ => (self.home(assets)?, Some(meant)),
        };
        let names = model.clip_names();
        match (wanted, names.iter().position(|name| Some(name.as_str()) == wanted)) {
            (_, Some(index)) => build(&model.clips[index], &model.nodes),
            (None, _) if names.len() == 1 => build(&model.clips[0], &model.nodes),
            (None, _) => fail!("{path} has {} clips; name one, as in {path}#Name", names.len()),
            (Some(wanted), _) => {
                let of_set = self.set.clips.keys().filter(|_| name == meant && !self.set.clips.contains_key(name));
                fail!(
                    "{path} has no clip '{wanted}'{}",
                    did_you_mean(wanted, names.iter().chain(of_set).map(String::as_str))
                )
            }
        }
    }
}
