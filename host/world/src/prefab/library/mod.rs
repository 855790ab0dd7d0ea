//! The prefab files that a game has read, and their blueprints.

mod saved_files;

pub use saved_files::Replaced;

use super::{
    Blueprint, ROOT,
    layer::Problems,
    resolve::{self, Bases, FORMAT},
};
use crate::components::Kind;
use crossbeam_channel::Receiver;
use moonseed_base::{Error, Files, Property, Result, Value, fail, normalise_path, table_text::Document};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    rc::Rc,
    sync::Arc,
};

/// How many files a chain of instances and variants may hold.
const MAX_NESTING: usize = 256;

/// A behaviour's properties, or for a name that is no behaviour's, the end of the message that says so.
pub(super) type Declared = std::result::Result<Property, String>;

pub struct Library {
    pub(super) files: Arc<Files>,
    documents: HashMap<String, Rc<Document>>,
    /// For each file that has unsaved edits, what is on disk.
    pub(super) on_disk: BTreeMap<String, Option<Rc<Document>>>,
    pub(super) behaviours: HashMap<String, Declared>,
    blueprints: HashMap<String, Rc<Blueprint>>,
    /// Counts changes to files and declarations, and notes the last of each file and of all declarations.
    revision: u64,
    file_revisions: HashMap<String, u64>,
    declared_revision: u64,
    /// Files that were saved and are yet to be applied.
    held_back: BTreeSet<String>,
    reading: Option<Receiver<Vec<Document>>>,
    pub(super) warnings: Vec<String>,
}

fn read(files: &Files, path: &str) -> Result<Document> {
    let document = Document::read(files, path)?;
    document.check_format(FORMAT).map(|()| document)
}

impl Library {
    pub fn new(files: Arc<Files>) -> Self {
        let (documents, on_disk, behaviours, blueprints, held_back, reading, warnings) = Default::default();
        let (revision, file_revisions, declared_revision) = Default::default();
        Self {
            files,
            documents,
            on_disk,
            behaviours,
            blueprints,
            revision,
            file_revisions,
            declared_revision,
            held_back,
            reading,
            warnings,
        }
    }

    pub fn has(&self, path: &str) -> bool {
        normalise_path(path).is_ok_and(|path| self.documents.contains_key(&path) || self.files.exists(&path))
    }

    /// Whether nothing that it was made from has changed since.
    pub(super) fn is_current(&self, blueprint: &Blueprint) -> bool {
        let revisions = blueprint.files.iter().filter_map(|path| self.file_revisions.get(path));
        revisions.chain([&self.declared_revision]).all(|revision| *revision <= blueprint.revision)
    }

    /// `path` is normalised, here and in all that is not public.
    pub(super) fn document(&mut self, path: &str) -> Result<Rc<Document>> {
        if !self.documents.contains_key(path) {
            self.documents.insert(path.to_owned(), Rc::new(read(&self.files, path)?));
        }
        Ok(self.documents[path].clone())
    }

    /// Returns the one that it replaces.
    pub(super) fn put(&mut self, path: &str, document: Option<Rc<Document>>) -> Option<Rc<Document>> {
        self.revision += 1;
        self.file_revisions.insert(path.to_owned(), self.revision);
        self.blueprints.retain(|_, blueprint| !blueprint.files.contains(path));
        match document {
            Some(document) => self.documents.insert(path.to_owned(), document),
            None => self.documents.remove(path),
        }
    }

    /// Reads a file and those that it uses on the worker pool, until [`Library::finish_reading`].
    pub fn start_reading(&mut self, path: &str) {
        let (files, mut waiting) = (self.files.clone(), vec![path.to_owned()]);
        let (mut known, (sender, receiver)) =
            (self.documents.keys().cloned().collect::<BTreeSet<_>>(), crossbeam_channel::bounded(1));
        self.reading = Some(receiver);
        rayon::spawn(move || {
            let mut documents = Vec::new();
            while let Some(path) = waiting.pop() {
                // One that fails is read again when it is needed, and reported then.
                let path = normalise_path(&path).ok().filter(|path| known.insert(path.clone()));
                let Some(document) = path.and_then(|path| read(&files, &path).ok()) else { continue };
                let used: BTreeSet<&str> = resolve::instances(document.value()).map(|(_, path)| path).collect();
                waiting.extend(used.into_iter().map(str::to_owned));
                documents.push(document);
            }
            let _ = sender.send(documents);
        });
    }

    pub fn finish_reading(&mut self) {
        for document in self.reading.take().and_then(|reading| reading.recv().ok()).unwrap_or_default() {
            self.documents.entry(document.name().to_owned()).or_insert_with(|| Rc::new(document));
        }
    }

    /// Adds the behaviours that an instance's fields name, or any file below it, and that have not been declared.
    pub fn find_undeclared(&mut self, instance: &Value, names: &mut BTreeSet<String>) {
        self.add_names(instance, names);
        let mut waiting: Vec<String> = instance.get("prefab").as_str().map(str::to_owned).into_iter().collect();
        let mut seen = BTreeSet::new();
        while let Some(path) = waiting.pop() {
            let path =
                normalise_path(&path).ok().filter(|it| !self.blueprints.contains_key(it) && seen.insert(it.clone()));
            let Some(document) = path.and_then(|path| self.document(&path).ok()) else { continue };
            let entries = document.value().get("entities").as_table().into_iter().flatten();
            entries.for_each(|(_, entry)| self.add_names(entry, names));
            let used: BTreeSet<&str> = resolve::instances(document.value()).map(|(_, path)| path).collect();
            waiting.extend(used.into_iter().map(str::to_owned));
        }
    }

    fn add_names(&self, entry: &Value, names: &mut BTreeSet<String>) {
        let layers = entry.get("overrides").as_table().into_iter().flatten().map(|(_, layer)| layer).chain([entry]);
        for (name, _) in layers.filter_map(|layer| layer.get("components").as_table()).flatten() {
            if Kind::find(name).is_none() && !self.behaviours.contains_key(name) && !names.contains(name) {
                names.insert(name.clone());
            }
        }
    }

    pub fn declared_names(&self) -> Vec<String> {
        self.behaviours.keys().cloned().collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn declare(&mut self, name: String, declared: Declared) {
        if self.behaviours.get(&name).is_some_and(|known| *known != declared) {
            self.revision += 1;
            self.declared_revision = self.revision;
            self.blueprints.clear();
        }
        self.behaviours.insert(name, declared);
    }

    /// For when behaviours have been declared that some blueprint may have passed over.
    pub fn forget_blueprints(&mut self) {
        self.blueprints.clear();
    }

    /// All behaviours that it names must have been declared.
    pub fn blueprint(&mut self, path: &str) -> Result<Rc<Blueprint>> {
        self.nested_blueprint(&normalise_path(path)?, &mut Vec::new())
    }

    fn nested_blueprint(&mut self, path: &str, chain: &mut Vec<String>) -> Result<Rc<Blueprint>> {
        if let Some(blueprint) = self.blueprints.get(path) {
            return Ok(blueprint.clone());
        }
        let document = self.document(path)?;
        let (mut blueprint, problems) = self.resolve(&document, chain)?;
        if let Some(error) = problems.errors.into_iter().next() {
            return Err(document.blame(error));
        }
        self.warnings.extend(problems.warnings.into_iter().map(|warning| document.blame(warning).to_string()));
        blueprint.files.insert(path.to_owned());
        blueprint.revision = self.revision;
        Ok(self.blueprints.entry(path.to_owned()).or_insert(Rc::new(blueprint)).clone())
    }

    fn resolve(&mut self, document: &Document, chain: &mut Vec<String>) -> Result<(Blueprint, Problems)> {
        let (bases, mut problems) = (self.bases(document, chain)?, Problems::default());
        Ok((resolve::resolve(document.value(), &bases, &self.behaviours, &mut problems), problems))
    }

    /// `chain` holds the files that are being resolved, and wait for this one.
    pub(super) fn bases<'a>(&mut self, document: &'a Document, chain: &mut Vec<String>) -> Result<Bases<'a>> {
        let mut bases = Bases::new();
        chain.push(document.name().to_owned());
        for (id, spelt) in resolve::instances(document.value()) {
            if !bases.contains_key(spelt) {
                let blame = |error: Error| error.context(document.place(["entities", id, "prefab"]));
                let path = self.check_use(spelt, chain).map_err(blame)?;
                bases.insert(spelt, self.nested_blueprint(&path, chain)?);
            }
        }
        chain.pop();
        Ok(bases)
    }

    fn check_use(&self, spelt: &str, chain: &[String]) -> Result<String> {
        let path = normalise_path(spelt)?;
        if let Some(start) = chain.iter().position(|outer| *outer == path) {
            fail!("the prefab contains itself: {} -> {path}", chain[start..].join(" -> "));
        } else if chain.len() >= MAX_NESTING {
            fail!("prefabs nest at most {MAX_NESTING} deep");
        } else if !self.has(&path) {
            self.files.read(&path)?;
        }
        Ok(path)
    }

    /// The blueprint of an instance that a script describes, with `prefab` and any overrides. A name in those that
    /// nothing has is a slip in the script, unless it `is_old` and so the prefab has changed since.
    pub fn instance_blueprint(&mut self, instance: &Value, is_old: bool) -> Result<Rc<Blueprint>> {
        let path = instance
            .get("prefab")
            .as_str()
            .ok_or_else(|| instance.get("prefab").mismatch("a path").within("prefab"))?;
        let base = self.blueprint(path)?;
        if instance.as_table().is_some_and(|fields| fields.len() == 1) {
            return Ok(base);
        }
        instance.check_data()?;
        let (file, mut problems) =
            (Value::table([("entities", Value::table([(ROOT, instance.clone())]))]), Problems::default());
        let mut blueprint = resolve::resolve(&file, &Bases::from([(path, base)]), &self.behaviours, &mut problems);
        blueprint.revision = self.revision;
        let mut all = problems.errors.into_iter().chain(problems.warnings.into_iter().filter(|_| !is_old));
        all.next().map_or(Ok(Rc::new(blueprint)), |problem| {
            let path: Vec<String> = problem.path().skip(2).map(str::to_owned).collect();
            Err(problem.without_path().within_path(&path.iter().map(String::as_str).collect::<Vec<_>>()))
        })
    }

    /// What has been found since the last call in files that loaded all the same.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// All that is wrong with one file, each with its line.
    pub fn problems(&mut self, path: &str) -> Vec<String> {
        let found = normalise_path(path).and_then(|path| self.document(&path)).and_then(|document| {
            let Problems { errors, warnings } = self.resolve(&document, &mut Vec::new())?.1;
            let all = errors
                .into_iter()
                .chain(warnings)
                .chain(self.files.missing_among(document.value(), &|path| self.has(path)));
            Ok(all.map(|problem| document.blame(problem).to_string()).collect())
        });
        found.unwrap_or_else(|error| vec![error.to_string()])
    }
}
