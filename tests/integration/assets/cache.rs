//! Cooking, its cache, and games without sources.

use crate::support::{Project, assert_has, assert_lacks, sources::*};
use serde_json::json;
use std::{fs, path::PathBuf};

/// Of every kind, with a buffer and an image beside one model and an image inside another.
fn stocked() -> Project {
    let (outer, mut inner) = (Gltf::triangle().textured(json!({ "uri": "red.png" })), Gltf::triangle());
    let view = inner.view(&png(4, 4, |_, _| [0, 255, 0, 255]));
    Project::with_files([
        ("assets/outer.gltf", outer.text("outer.bin").into()),
        ("assets/outer.bin", outer.bin),
        ("assets/red.png", png(4, 4, |_, _| [255, 0, 0, 255])),
        ("assets/inner.glb", inner.textured(json!({ "bufferView": view })).glb()),
        ("assets/chest.glb", Gltf::chest(1.0).glb()),
        ("assets/wall.vox", Vox::block([8, 2, 8]).bytes()),
        ("assets/beep.wav", wav(1, 1, 8, &[1, 2, 3])),
    ])
}

#[track_caller]
fn assert_cooks(project: &Project, count: usize) {
    assert_has(&project.run("cook").succeeds(), &format!(": {count} cooked, "));
}

fn entries(project: &Project) -> Vec<PathBuf> {
    fs::read_dir(project.path(".moonseed/cooked")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn just_content_and_settings_decide_what_is_cooked_again() {
    let project = stocked();
    assert_cooks(&project, 6);
    assert_cooks(&project, 0);
    project.write("assets/chest.glb", Gltf::chest(1.0).glb());
    fs::rename(project.path("assets/wall.vox"), project.path("assets/fence.vox")).unwrap();
    project.write("assets/inner.glb.ron", "(format: 1) // Nothing yet.");
    assert_cooks(&project, 0);
    for (path, bytes) in [
        ("assets/inner.glb.ron", b"(scale: 2)".to_vec()),
        ("assets/chest.glb", Gltf::chest(2.0).glb()),
        ("assets/outer.bin", vec![0; 60]),
        ("assets/red.png", png(4, 4, |_, _| [9; 4])),
    ] {
        project.write(path, bytes);
        assert_cooks(&project, 1);
    }
}

#[test]
fn a_change_that_keeps_the_size_and_the_time_is_seen() {
    let (project, long_ago) = (stocked(), std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000));
    for (height, count) in [(1.0, 6), (2.0, 1)] {
        project.write("assets/chest.glb", Gltf::chest(height).glb());
        fs::File::options().write(true).open(project.path("assets/chest.glb")).unwrap().set_modified(long_ago).unwrap();
        assert_cooks(&project, count);
    }
}

#[test]
fn each_damaged_entry_is_rebuilt_unasked() {
    let project = stocked();
    assert_cooks(&project, 6);
    for (entry, damage) in entries(&project).iter().flat_map(|entry| [(entry, 0), (entry, 1)]) {
        let whole = fs::read(entry).unwrap();
        let mut damaged = whole[..whole.len() >> damage].to_vec();
        *damaged.last_mut().unwrap() ^= 1;
        fs::write(entry, damaged).unwrap();
        fs::write(project.path(".moonseed/files.db"), "rubbish").unwrap();
        let outcome = project.run("cook");
        assert_eq!(outcome.stderr, "");
        assert_has(&outcome.succeeds(), ": 1 cooked, ");
        assert_eq!(fs::read(entry).unwrap(), whole);
    }
}

#[test]
fn a_cook_drops_old_entries_that_it_did_not_need() {
    let project = stocked();
    assert_cooks(&project, 6);
    let before = entries(&project);
    before.iter().for_each(|entry| fs::File::open(entry).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap());
    fs::remove_file(project.path("assets/wall.vox")).unwrap();
    assert_cooks(&project, 0);
    assert_eq!(entries(&project).len(), before.len() - 1);
}

#[test]
fn a_broken_asset_fails_the_cook_and_not_the_others() {
    let project = stocked();
    project.write("assets/bad.glb", "glTF");
    assert_has(
        &project.run("cook").fails_with("assets/bad.glb: the file is cut short").stdout,
        "6 cooked, 0 up to date, 1 failed",
    );
    assert!(project.run("cook --out shipped").code == 1 && !project.path("shipped").exists());
}

#[test]
fn a_cache_that_cannot_be_written_is_a_warning() {
    let project = stocked();
    project.write(".moonseed/cooked", "a file in the folder's way");
    let outcome = project.run("cook");
    assert_eq!((outcome.code, outcome.stderr.matches("assets will be cooked at each start").count()), (0, 1));
}

const PLAY: &str =
    "local assets, levels, voxels = require('engine.assets'), require('engine.levels'), require('engine.voxels')
    function Main:start()
        self.wall = voxels.copy('assets/wall.vox')
        local bumps = require('engine.materials').create({ normal_map = 'assets/red.png' })
        world.spawn({ components = { Model = { source = self.wall, material = bumps }, Collider = {} } })
        levels.load('prefabs/level.prefab', { background = true, keep = world.query('Collider') })
        print(#assets.list('assets'), assets.uses('assets/outer.gltf')[2], assets.facts('assets/beep.wav').channels)
    end
    function Main:update()
        voxels.fill_sphere(self.wall, vector.create(math.random(-4, 4), 8, 0), 1.5, 0)
        local chest = world.find('Chest')
        self.height = chest and chest.position.y
    end";

fn playing() -> Project {
    let project = stocked();
    project.script("main", &format!("local Main = behaviour.define(); {PLAY}\nreturn Main\n"));
    let chest = "{ name = 'Chest', position = { 0, 1, 0 }, components = { Model = { source = 'assets/chest.glb' }, Collider = {}, RigidBody = {} } }";
    let others = ["outer.gltf", "inner.glb"]
        .map(|name| format!("{{ components = {{ Model = {{ source = 'assets/{name}' }} }} }}"));
    project.write(
        "prefabs/level.prefab",
        format!("{{ entities = {{ root = {{}}, a = {chest}, b = {}, c = {} }} }}", others[0], others[1]),
    );
    project
}

#[test]
fn a_run_ends_the_same_cold_or_warm_on_any_number_of_threads() {
    let project = playing();
    project.run("--headless --frames 90 --threads 1 --record run.replay").succeeds();
    assert_has(
        &project.run("--headless --threads 4 --replay run.replay").stderr,
        "replayed 90 ticks with no divergence",
    );
    fs::remove_dir_all(project.path(".moonseed")).unwrap();
    assert_has(
        &project.run("--headless --threads 4 --replay run.replay").stderr,
        "replayed 90 ticks with no divergence",
    );
    project.write("assets/wall.vox", Vox::block([8, 2, 7]).bytes());
    assert_eq!(project.run("--headless --replay run.replay").code, 1);
}

#[test]
fn a_game_without_its_sources_plays_the_same() {
    let project = playing();
    let said = project.run("--headless --frames 90 --record run.replay").succeeds();
    assert_eq!(said, "7\tassets/red.png\t1\n");
    project.run("cook --out shipped").succeeds();
    let left: Vec<_> =
        fs::read_dir(project.path("shipped/assets")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(left, [".cooked"]);
    let outcome = project.run("shipped --headless --replay run.replay");
    assert_eq!(
        (outcome.stdout.as_str(), outcome.stderr.trim()),
        (said.as_str(), "replayed 90 ticks with no divergence")
    );
    assert_lacks(&project.run("check shipped").succeeds(), "no such file");
    project.run("cook --out shipped").fails_with("shipped is not empty");

    let cooked = fs::read_dir(project.path("shipped/assets/.cooked")).unwrap().map(|entry| entry.unwrap().path());
    cooked.filter(|file| !file.ends_with("sources")).for_each(|file| fs::write(file, "rubbish").unwrap());
    assert_has(
        &project.run("shipped --headless --frames 1").stderr,
        "assets/wall.vox: the game's cooked form of it is damaged",
    );
}
