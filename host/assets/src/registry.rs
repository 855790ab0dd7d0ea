//! Loads each model once, on the worker pool, and hands out handles at once.

use crate::{Model, ShapeKind, shapes};
use crossbeam_channel::{Receiver, Sender};
use moonseed_base::{Error, Files, Result, normalise_path};
use moonseed_diagnostics::{
    memory::{self, Category},
    profile,
};
use std::{
    cell::RefCell,
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

/// Reads the model at a path. Its errors name the file.
pub type ModelImporter = fn(&Files, &str) -> Result<Model>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelId(u32);

impl ModelId {
    /// Handles count up from zero, so they can index a list.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Source {
    File(String),
    Shape(ShapeKind, u32),
}

#[derive(Default)]
struct Loaded {
    ids: HashMap<Source, ModelId>,
    /// `None` while a worker is at it.
    models: Vec<Option<Arc<Model>>>,
    problems: Vec<String>,
}

/// The assets of one project, shared by its worlds and its renderer.
pub struct Assets {
    files: Arc<Files>,
    import: ModelImporter,
    loaded: RefCell<Loaded>,
    sender: Sender<(ModelId, Result<Model>)>,
    finished: Receiver<(ModelId, Result<Model>)>,
    is_blocking: Arc<AtomicBool>,
}

impl Assets {
    pub fn new(files: Files, import: ModelImporter) -> Self {
        let (sender, finished) = crossbeam_channel::unbounded();
        Self {
            files: Arc::new(files),
            import,
            loaded: RefCell::default(),
            sender,
            finished,
            is_blocking: Arc::default(),
        }
    }

    /// Is set while [`Assets::model`] waits, so that a watchdog does not hold that time against a script.
    pub fn blocking_flag(&self) -> Arc<AtomicBool> {
        self.is_blocking.clone()
    }

    pub fn files(&self) -> &Arc<Files> {
        &self.files
    }

    /// Starts to load a model file. One that cannot be loaded becomes a placeholder and is reported once.
    pub fn load_model(&self, path: &str) -> Result<ModelId> {
        let path = normalise_path(path)?;
        Ok(self.find_or_start(Source::File(path.clone()), |id| {
            let (files, import, sender) = (self.files.clone(), self.import, self.sender.clone());
            rayon::spawn(move || {
                let _measured = (profile::scope("import a model"), memory::charge(Category::Assets));
                let outcome = catch_unwind(AssertUnwindSafe(|| import(&files, &path)));
                let outcome = outcome.unwrap_or_else(|_| Err(Error::new("the importer failed on it").context(&path)));
                // Nobody listens once the project has closed.
                let _ = sender.send((id, outcome));
            });
            None
        }))
    }

    pub fn shape(&self, kind: ShapeKind, steps: u32) -> ModelId {
        let steps = if kind == ShapeKind::Stairs { steps } else { 0 };
        self.find_or_start(Source::Shape(kind, steps), |_| Some(Arc::new(kind.build(steps))))
    }

    fn find_or_start(&self, source: Source, start: impl FnOnce(ModelId) -> Option<Arc<Model>>) -> ModelId {
        let Loaded { ids, models, .. } = &mut *self.loaded.borrow_mut();
        *ids.entry(source).or_insert_with(|| {
            let id = ModelId(models.len() as u32);
            models.push(start(id));
            id
        })
    }

    /// The model if it has arrived. Only drawing may ask: the simulation must not see when that happens.
    pub fn model_if_loaded(&self, id: ModelId) -> Option<Arc<Model>> {
        self.loaded.borrow().models[id.index()].clone()
    }

    /// The model, blocking until it has arrived.
    pub fn model(&self, id: ModelId) -> Arc<Model> {
        loop {
            if let Some(model) = self.model_if_loaded(id) {
                return model;
            }
            self.is_blocking.store(true, Ordering::Relaxed);
            self.accept(self.finished.recv().expect("the registry holds a sender"));
            self.is_blocking.store(false, Ordering::Relaxed);
        }
    }

    pub fn wait_for_all(&self) {
        let count = self.loaded.borrow().models.len();
        for index in 0..count {
            self.model(ModelId(index as u32));
        }
    }

    /// Takes in what the workers have finished, and returns what has failed since the last call.
    pub fn poll(&self) -> Vec<String> {
        self.finished.try_iter().for_each(|finished| self.accept(finished));
        std::mem::take(&mut self.loaded.borrow_mut().problems)
    }

    fn accept(&self, (id, outcome): (ModelId, Result<Model>)) {
        let mut loaded = self.loaded.borrow_mut();
        let model = outcome.unwrap_or_else(|error| {
            loaded.problems.push(format!("{error} (a placeholder stands in for the model)"));
            shapes::placeholder()
        });
        loaded.models[id.index()] = Some(Arc::new(model));
    }
}
