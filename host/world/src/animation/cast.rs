//! What the characters of one model, set and graph share.

use crate::{components::Animator, ragdoll::Harnesses};
use moonseed_anim::{Binding, Player, Rig};
use moonseed_assets::{
    Assets, Handle, Loaded, Model,
    graph::{AnimGraph, AnimNames, find_named},
};
use moonseed_base::{Error, Reflect, Result};
use std::{cell::RefCell, collections::HashMap, rc::Rc, sync::Arc};

/// A file as it is now. With no path, it is empty.
struct Source<T> {
    handle: Option<Handle<T>>,
    loaded: Arc<T>,
}

impl<T: Loaded + Default> Source<T> {
    fn new(path: &str, assets: &Assets) -> Self {
        let handle = (!path.is_empty()).then(|| assets.load(path).ok()).flatten();
        Self { loaded: handle.as_ref().map_or_else(Arc::default, |it| assets.get(it)), handle }
    }

    fn is_current(&self, assets: &Assets) -> bool {
        self.handle.as_ref().is_none_or(|it| Arc::ptr_eq(&assets.get(it), &self.loaded))
    }

    fn failure(&self, assets: &Assets) -> Option<Error> {
        assets.try_get(self.handle.as_ref()?).err()
    }
}

pub(crate) struct Cast {
    pub rig: Rig,
    pub binding: Arc<Binding>,
    /// What is wrong with the graph or the set. The binding is then of the last ones that were right, or of none.
    pub problems: Vec<Error>,
    /// Why the graph is not played at all.
    pub failure: Option<Error>,
    pub harnesses: Harnesses,
    sources: (Source<Model>, Source<AnimNames>, Source<AnimGraph>),
    last_good: Option<(Arc<AnimNames>, Arc<AnimGraph>)>,
    /// For the new set, even where the last good one is played: it knows which files may mend that.
    tried: Option<Rig>,
}

impl Cast {
    /// It blocks until the files are loaded.
    pub fn new([model_path, set_path, graph_path]: [&str; 3], before: Option<&Self>, assets: &Assets) -> Self {
        let sources = (Source::new(model_path, assets), Source::new(set_path, assets), Source::new(graph_path, assets));
        let (model, set, graph): &(Source<Model>, Source<AnimNames>, Source<AnimGraph>) = &sources;
        let bind = |set: &Arc<AnimNames>, graph: &AnimGraph| {
            let rig = Rig::new(model_path, model.loaded.clone(), set.clone(), assets);
            (Binding::new(graph, &rig, assets), rig)
        };
        // The registry reports a file that cannot be loaded.
        let unloaded = model.failure(assets).or(set.failure(assets)).or(graph.failure(assets));
        let (problems, rig) = match bind(&set.loaded, &graph.loaded) {
            (Ok(binding), rig) => {
                let (binding, last_good) = (Arc::new(binding), Some((set.loaded.clone(), graph.loaded.clone())));
                return Self {
                    rig,
                    binding,
                    problems: Vec::new(),
                    failure: unloaded,
                    harnesses: Harnesses::default(),
                    sources,
                    last_good,
                    tried: None,
                };
            }
            (Err(problems), rig) => (problems, rig),
        };
        let last_good = before.and_then(|before| before.last_good.clone());
        let (binding, played, failure) = match last_good.as_ref().map(|(set, graph)| bind(set, graph)) {
            Some((Ok(binding), rig)) => (binding, rig, None),
            _ => {
                let (binding, rig) = bind(&set.loaded, &AnimGraph::default());
                (binding.expect("an empty graph names nothing"), rig, unloaded.clone().or(problems.first().cloned()))
            }
        };
        let problems = if unloaded.is_some() { Vec::new() } else { problems };
        Self {
            rig: played,
            binding: Arc::new(binding),
            problems,
            failure,
            harnesses: Harnesses::default(),
            sources,
            last_good,
            tried: Some(rig),
        }
    }

    pub fn is_current(&self, assets: &Assets) -> bool {
        let (model, set, graph) = &self.sources;
        let has_same_clips = self.tried.iter().chain([&self.rig]).all(Rig::is_current);
        model.is_current(assets) && set.is_current(assets) && graph.is_current(assets) && has_same_clips
    }

    /// Gives a player all that a component says. Each error has the path of its field.
    pub fn apply(&self, settings: &Animator, player: &mut Player, assets: &Assets) -> Vec<Error> {
        let (graph, mut errors) = (self.binding.graph(), Vec::new());
        let mut attempt =
            |path: &[&str], result: Result<()>| errors.extend(result.err().map(|it| it.within_path(path)));
        let clip = |name: &str| (!name.is_empty()).then(|| self.rig.clip(name, assets)).transpose();
        attempt(&["clip"], clip(&settings.clip).map(|clip| player.set_clip(clip, settings.fade)));

        player.variables().iter_mut().zip(&graph.variables).for_each(|(value, variable)| *value = variable.first);
        for (name, value) in &settings.variables {
            let found =
                graph.find_variable(name).and_then(|at| Ok((at, graph.variables[at].kind.read(&value.to_value())?)));
            attempt(&["variables", name], found.map(|(at, value)| player.variables()[at] = value));
        }
        player.slots().fill(None);
        for (name, filling) in &settings.slots {
            let found = find_named("slot", name, graph.slots.iter().map(String::as_str))
                .and_then(|at| Ok((at, clip(filling)?)));
            attempt(&["slots", name], found.map(|(at, clip)| player.slots()[at] = clip));
        }
        player.morphs().clear();
        for (name, weight) in &settings.morphs {
            let found = self.rig.skeleton.find_morph(name);
            attempt(&["morphs", name], found.map(|places| player.morphs().extend(places.map(|at| (at, *weight)))));
        }
        // They would only follow from that.
        if self.failure.is_some() { Vec::new() } else { errors }
    }

    /// For `moonseed check`, which also looks at the entries of a set that nothing uses yet.
    pub fn check(&self, settings: &Animator, assets: &Assets) -> (Vec<Error>, Vec<Error>) {
        let of_set = self.tried.as_ref().unwrap_or(&self.rig).check_set(assets);
        let is_new = |error: &Error| self.problems.iter().all(|it| !it.to_string().ends_with(&error.to_string()));
        let of_files = self.problems.iter().cloned().chain(of_set.into_iter().filter(is_new)).collect();
        (of_files, self.apply(settings, &mut Player::new(self.binding.clone()), assets))
    }
}

/// By the paths of the model, the set and the graph. Snapshots share it.
#[derive(Clone, Default)]
pub(super) struct Casts(Rc<RefCell<HashMap<[String; 3], Rc<Cast>>>>);

impl Casts {
    /// The flag says whether it is new.
    pub fn get(&self, paths: [&str; 3], assets: &Assets) -> (Rc<Cast>, bool) {
        let (key, mut all) = (paths.map(str::to_owned), self.0.borrow_mut());
        match all.get(&key) {
            Some(cast) if cast.is_current(assets) => (cast.clone(), false),
            before => {
                let cast = Rc::new(Cast::new(paths, before.map(Rc::as_ref), assets));
                all.insert(key, cast.clone());
                (cast, true)
            }
        }
    }

    pub fn drop_unused(&self) {
        self.0.borrow_mut().retain(|_, cast| Rc::strong_count(cast) > 1);
    }
}
