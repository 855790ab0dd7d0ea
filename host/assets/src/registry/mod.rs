//! The assets that are loaded. Each loads once, in the background, and again when a file that it is made from changes.

mod arrival;
mod handle;
mod live_material;
mod workers;

pub use arrival::{Named, News};
pub use handle::{Handle, Loaded};
pub use live_material::LiveMaterial;
pub use workers::Workers;

use crate::{Asset, AssetKind, Cooker, Database, Model, Outcome, ShapeKind, Usage};
use crossbeam_channel::{Receiver, Sender};
use handle::{Address, Pending, Slot};
use moonseed_base::{Error, Files, Result, normalise_path};
use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, HashMap},
    marker::PhantomData,
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

/// How long an exit waits for a scan, which on a first run reads the whole project.
const SCAN_GRACE: Duration = Duration::from_secs(1);

type Arrival = (Address, u64, Outcome);

/// The assets of one project, shared by its worlds and its renderer.
pub struct Assets {
    cooker: Arc<Cooker>,
    slots: RefCell<BTreeMap<Address, Rc<Slot>>>,
    shapes: RefCell<HashMap<(ShapeKind, u32), Handle<Model>>>,
    arrivals: (Sender<Arrival>, Receiver<Arrival>),
    tickets: Cell<u64>,
    /// The loads that have ended and that have begun, since there was last none under way.
    progress: Cell<(u32, u32)>,
    /// Rises whenever a loaded asset is replaced.
    revision: Cell<u64>,
    report: RefCell<arrival::Report>,
    is_blocking: Arc<AtomicBool>,
    /// Closes when the scan has ended, which the flag asks for.
    scan: RefCell<Option<(Receiver<()>, Arc<AtomicBool>)>>,
}

impl Assets {
    pub fn new(cooker: Cooker) -> Self {
        Self {
            cooker: Arc::new(cooker),
            slots: RefCell::default(),
            shapes: RefCell::default(),
            arrivals: crossbeam_channel::unbounded(),
            tickets: Cell::default(),
            progress: Cell::default(),
            revision: Cell::default(),
            report: RefCell::default(),
            is_blocking: Arc::default(),
            scan: RefCell::default(),
        }
    }

    pub fn cooker(&self) -> &Cooker {
        &self.cooker
    }

    pub fn database(&self) -> &Database {
        &self.cooker.database
    }

    pub fn files(&self) -> &Arc<Files> {
        &self.cooker.database.files
    }

    pub fn revision(&self) -> u64 {
        self.revision.get()
    }

    pub fn progress(&self) -> (u32, u32) {
        self.progress.get()
    }

    /// Is set while [`Assets::blocking`] runs, so that a watchdog does not hold that time against a script.
    pub fn blocking_flag(&self) -> Arc<AtomicBool> {
        self.is_blocking.clone()
    }

    pub fn blocking<R>(&self, work: impl FnOnce() -> R) -> R {
        let was_blocking = self.is_blocking.swap(true, Ordering::Relaxed);
        let result = work();
        self.is_blocking.store(was_blocking, Ordering::Relaxed);
        result
    }

    /// Has the database take note of every file, in the background.
    pub fn start_scan(&self) {
        let (cooker, must_stop) = (self.cooker.clone(), Arc::<AtomicBool>::default());
        let (running, ended) = crossbeam_channel::bounded(0);
        self.scan.replace(Some((ended, must_stop.clone())));
        Workers::start_thread(move || {
            cooker.database.scan(|| must_stop.load(Ordering::Relaxed));
            drop(running);
        });
    }

    /// Starts to load an asset. One that cannot be loaded becomes a placeholder and is reported once.
    pub fn load<T: Loaded>(&self, path: &str) -> Result<Handle<T>> {
        self.load_for(path, Usage::default())
    }

    /// Like [`Assets::load`], for a texture with a usage.
    pub fn load_for<T: Loaded>(&self, path: &str, usage: Usage) -> Result<Handle<T>> {
        Ok(Handle(self.slot(path, T::KIND, usage)?, PhantomData))
    }

    /// Starts to load an asset of whatever kind its name says.
    pub fn load_any(&self, path: &str) -> Result<Handle<Asset>> {
        let kind = AssetKind::of(path).ok_or_else(|| Error::new(AssetKind::explain_unknown(path)))?;
        Ok(Handle(self.slot(path, kind, Usage::default())?, PhantomData))
    }

    fn slot(&self, path: &str, kind: AssetKind, usage: Usage) -> Result<Rc<Slot>> {
        let address = Address { path: normalise_path(path)?, kind, usage };
        if let Some(slot) = self.slots.borrow().get(&address) {
            slot.state.borrow_mut().unused_since = None;
            return Ok(slot.clone());
        }
        let slot = Rc::new(Slot { address: address.clone(), ..Slot::default() });
        self.slots.borrow_mut().insert(address, slot.clone());
        self.start(&slot);
        Ok(slot)
    }

    fn start(&self, slot: &Slot) {
        let ticket = self.tickets.replace(self.tickets.get() + 1);
        let (cooker, sender, address) = (self.cooker.clone(), self.arrivals.0.clone(), slot.address.clone());
        let job = Workers::spawn(move || {
            let outcome = cooker.load(&address.path, address.kind, address.usage);
            // Nobody listens once the project has closed.
            let _ = sender.send((address, ticket, outcome));
        });
        slot.state.borrow_mut().pending = Some(Pending { ticket, job, missed: Vec::new() });
        self.progress.update(|(ended, begun)| (ended, begun + 1));
    }

    pub fn shape(&self, kind: ShapeKind, steps: u32) -> Handle<Model> {
        let steps = if kind == ShapeKind::Stairs { steps } else { 0 };
        self.shapes.borrow_mut().entry((kind, steps)).or_insert_with(|| Handle::of(Arc::new(kind.build(steps)))).clone()
    }

    /// The asset or its placeholder, blocking until that has arrived.
    pub fn get<T: Loaded>(&self, handle: &Handle<T>) -> Arc<T> {
        T::find_in(&self.wait_for(&handle.0)).expect("a slot holds what its handles are of").clone()
    }

    /// Like [`Assets::get`], with an error in place of a placeholder.
    pub fn try_get<T>(&self, handle: &Handle<T>) -> Result<Asset> {
        let (asset, state) = (self.wait_for(&handle.0), handle.0.state.borrow());
        state.version.map(|_| asset).ok_or_else(|| Error::new(state.problem.as_deref().unwrap_or_default()))
    }

    fn wait_for(&self, slot: &Slot) -> Asset {
        loop {
            if let Some(asset) = &slot.state.borrow().asset {
                return asset.clone();
            }
            // It need not wait for its turn behind what is only to be drawn.
            let job = slot.state.borrow().pending.as_ref().map(|pending| pending.job.clone());
            self.blocking(|| {
                job.inspect(|job| job.run());
                self.accept(self.arrivals.1.recv().expect("the registry holds a sender"));
            });
        }
    }

    /// Waits for all loads and reloads that have begun.
    pub fn wait_for_all(&self) {
        while self.progress() != (0, 0) {
            self.blocking(|| {
                while self.arrivals.1.is_empty() && Workers::help() {}
                self.accept(self.arrivals.1.recv().expect("the registry holds a sender"));
            });
        }
    }

    /// Drops the assets that have had no handle for so long, and returns how many. They are freed on a worker.
    pub fn unload_unused(&self, grace: Duration) -> usize {
        let is_due = |_: &Address, slot: &mut Rc<Slot>| {
            let mut state = slot.state.borrow_mut();
            let is_unused = Rc::strong_count(slot) == 1 && state.pending.is_none();
            state.unused_since = is_unused.then(|| state.unused_since.unwrap_or_else(std::time::Instant::now));
            state.unused_since.is_some_and(|since| since.elapsed() >= grace)
        };
        let dropped: Vec<_> =
            self.slots.borrow_mut().extract_if(.., is_due).map(|(_, slot)| slot.state.take().asset).collect();
        let count = dropped.len();
        if count > 0 {
            Workers::spawn(move || drop(dropped));
        }
        count
    }

    /// The path of each asset that has arrived, with it and the number of its handles.
    pub fn loaded(&self) -> Vec<(String, Asset, usize)> {
        let slots = self.slots.borrow();
        let described = slots.iter().filter_map(|(address, slot)| {
            let state = slot.state.borrow();
            Some((address.path.clone(), state.version.and(state.asset.clone())?, Rc::strong_count(slot) - 1))
        });
        described.collect()
    }
}

impl Drop for Assets {
    fn drop(&mut self) {
        for slot in self.slots.get_mut().values() {
            slot.state.borrow().pending.iter().for_each(|pending| pending.job.cancel());
        }
        if let Some((ended, must_stop)) = self.scan.take() {
            let _ = ended.recv_timeout(SCAN_GRACE);
            must_stop.store(true, Ordering::Relaxed);
        }
        self.cooker.database.save();
    }
}
