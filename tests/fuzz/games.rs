//! Saved games and recordings, in the stored projects that they belong to.

use crate::in_repository;
use moonseed_assets::{Assets, Cooker};
use moonseed_base::{Files, Layer, Value, table_text::Document};
use moonseed_bindings::{Vm, VmOptions, save_path};
use moonseed_import::Importers;
use moonseed_world::recording::{Playback, StateHashes};
use std::{cell::RefCell, collections::BTreeMap, fs, rc::Rc, sync::Mutex};

const WITH_SAVES: [&str; 5] = ["content_1", "assets_1", "animation_1", "physics_1", "interface_1"];
const WITH_RECORDINGS: [&str; 3] = ["recording_1", "assets_1", "interface_1"];
const TICKS: usize = 4;
/// What one input leaves behind in a VM must not pile up.
const RUNS_A_VM: u32 = 200;

struct Stage {
    assets: Rc<Assets>,
    folder: tempfile::TempDir,
    vm: Option<Rc<Vm>>,
    runs: u32,
}

thread_local!(static STAGES: RefCell<BTreeMap<String, Stage>> = RefCell::default());

/// A game's own scripts may fail on strange data. The engine's may not.
struct Witness(Mutex<String>);

static WITNESS: Witness = Witness(Mutex::new(String::new()));

impl log::Log for Witness {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        let message = record.args().to_string();
        let is_engines = message.starts_with("scripts/engine/") || message.contains("the engine's scripts failed");
        assert!(!is_engines, "{message}");
        self.0.lock().unwrap().push_str(&message);
    }

    fn flush(&self) {}
}

fn with_game(project: &str, play: impl FnOnce(&Vm, &std::path::Path)) {
    let _ = log::set_logger(&WITNESS).map(|()| log::set_max_level(log::LevelFilter::Warn));
    STAGES.with_borrow_mut(|stages| {
        let stage = stages.entry(project.into()).or_insert_with(|| {
            let engine = Layer::Folder { root: in_repository("scripts/engine"), mount: "scripts/engine/" };
            let files = Files::new(vec![engine, Layer::folder(in_repository("tests/stored").join(project))]);
            let assets = Rc::new(Assets::new(Cooker::new(files, &Importers, None)));
            Stage { assets, folder: tempfile::tempdir().unwrap(), vm: None, runs: 0 }
        });
        stage.runs += 1;
        stage.vm.take_if(|_| stage.runs.is_multiple_of(RUNS_A_VM));
        let vm = stage.vm.get_or_insert_with(|| {
            let vm = Rc::new(Vm::new(stage.assets.clone(), VmOptions::default()).unwrap());
            vm.configure(None, 0);
            vm.host().user_files.keep_in(Some(stage.folder.path().into()));
            vm.start("main", &Value::table([]));
            vm
        });
        WITNESS.0.lock().unwrap().clear();
        play(vm, stage.folder.path());
    });
}

pub fn saves() -> Vec<Vec<u8>> {
    let input = |project: &str| {
        let text = fs::read(in_repository(&format!("tests/stored/{project}/slot.save"))).unwrap();
        let mut save = Document::parse(project, &text).unwrap().into_value();
        save.set_path(&["project"], Value::String(project.into()));
        Document::new(project, save).to_text().into_bytes()
    };
    WITH_SAVES.map(input).into()
}

/// A save that is refused changes nothing, and one that loads can be played on.
pub fn load_save(bytes: &[u8]) {
    let Ok(document) = Document::parse("fuzz", bytes) else { return };
    let Some(project) = document.value().get("project").as_str().filter(|it| WITH_SAVES.contains(it)) else { return };
    with_game(project, |vm, folder| {
        let (file, before) = (folder.join(save_path("slot").unwrap()), vm.state_hash());
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, bytes)).unwrap();
        vm.run_console_line("require('engine.saves').load('slot')");
        if WITNESS.0.lock().unwrap().contains("saves.load: ") {
            return assert_eq!(vm.state_hash(), before, "a save that was refused has changed the game");
        }
        (0..TICKS).for_each(|_| vm.tick());
        vm.run_console_line("require('engine.snapshots').take()");
    });
}

/// Each starts with a byte that chooses its project.
pub fn recordings() -> Vec<Vec<u8>> {
    let input = |(project, number): (&str, u8)| {
        let text = fs::read_to_string(in_repository(&format!("tests/stored/{project}/run.replay"))).unwrap();
        // Most lines are hashes, which are all alike.
        let mut ticks = 0;
        let lines = text.split_inclusive('\n').filter(|line| {
            ticks = if line.starts_with("tick ") { ticks + 1 } else { 0 };
            ticks < 2
        });
        [number].into_iter().chain(lines.flat_map(str::bytes)).collect()
    };
    WITH_RECORDINGS.into_iter().zip(0..).map(input).collect()
}

pub fn play_recording(bytes: &[u8]) {
    let Some((number, text)) = bytes.split_first() else { return };
    let Ok(mut playback) = Playback::parse("fuzz", text) else { return };
    let (state, mut inputs) = (StateHashes::new(vec![(1, 2), (3, 4)]), Vec::new());
    playback.take_reading("--load");
    while let Some(input) = playback.advance() {
        inputs.push(input.clone());
        playback.coming_notes();
    }
    playback.compare(&state);
    assert!(playback.is_over() && playback.past_notes().all(|(tick, _)| tick <= playback.played()));
    inputs.dedup();
    with_game(WITH_RECORDINGS[usize::from(*number) % WITH_RECORDINGS.len()], |vm, _| {
        for input in inputs.into_iter().take(8 * TICKS) {
            vm.host().world.input.next = input;
            vm.tick();
        }
    });
}
