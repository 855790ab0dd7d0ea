//! Saving assets under a running game.

use crate::support::{Live, Project, assert_has, assert_lacks, sources::*};
use serde_json::json;

/// The main script holds every asset and counts the news of each. `top(x)` is the height of what is solid there.
fn watching<const N: usize>(files: [(&str, Vec<u8>); N], start: &str) -> Project {
    let project = Project::with_main(&format!(
        "local assets = require('engine.assets')
        function Main:start()
            self.held, self.heard = {{}}, {{}}
            for _, path in ipairs(assets.list('assets')) do
                self.held[path] = assets.kind_of(path) and assets.load(path)
            end
            assets.wait()
            events.on(self, 'asset_changed', 'hear')
            {start}
        end
        function Main:hear(path) table.insert(self.heard, path:sub(8)); self.top_when_heard = self:top(0) end
        function Main:news() local all = table.concat(self.heard, ' '); table.clear(self.heard); return all end
        function Main:top(x)
            local hit = require('engine.physics').raycast(vector.create(x + 0.01, 50, 0.01), vector.create(0, -1, 0))
            return hit and math.round(hit.position.y * 10) / 10
        end"
    ));
    files.into_iter().for_each(|(path, bytes)| project.write(path, bytes));
    project
}

fn solid(source: &str, x: i32, more: &str) -> String {
    format!(
        "world.spawn({{ position = {{ {x}, 0, 0 }}, components = {{ Model = {{ source = {source}, {more} }}, Collider = {{}} }} }});"
    )
}

#[test]
fn a_model_reloads_once_with_its_colliders_and_all_that_is_made_from_it() {
    let spawns = solid("'assets/chest.glb'", 0, "")
        + &solid("'assets/body.model.ron'", 5, "")
        + &solid("'assets/chest.glb'", 9, "parts = { Lid = { visible = false } }");
    let body = br#"(source: "chest.glb", mesh: "Body", scale: 2)"#.to_vec();
    let project = watching([("assets/chest.glb", Gltf::chest(1.0).glb()), ("assets/body.model.ron", body)], &spawns);
    let mut game = Live::start(&project);
    assert_eq!(game.ask("main:top(0), main:top(5), main:top(9)"), "1.2 2 1");

    // A re-export, with its nodes in another order and on other axes.
    let mut again = Gltf::chest(3.0);
    again.json["scenes"][0]["nodes"] =
        json!([again.add("nodes", json!({ "children": [1, 0], "rotation": [0, 1, 0, 0] }))]);
    assert_eq!(
        game.save(|project| project.write("assets/chest.glb", again.glb())),
        "reloaded assets/body.model.ron, assets/chest.glb\n"
    );
    assert_eq!(game.ask("main:top(0), main:top(5), main:top(9), main.top_when_heard"), "3.2 6 3 3.2");
    assert_eq!(game.ask("main:news()"), "body.model.ron chest.glb");

    project.write("assets/chest.glb", again.glb());
    game.save(|project| project.write("assets/chest.glb.ron", "(scale: 2)"));
    assert_eq!(game.ask("main:top(0), main:news()"), "6.4 chest.glb");
    game.save(|project| std::fs::remove_file(project.path("assets/chest.glb.ron")).unwrap());
    assert_eq!(game.ask("main:top(0)"), "3.2");

    again.json["nodes"][1]["name"] = "Lit".into();
    assert_has(
        &game.save(|project| project.write("assets/chest.glb", again.glb())),
        "assets/chest.glb has no part 'Lid'; did you mean 'Lit'?",
    );
}

#[test]
fn a_broken_file_leaves_the_last_good_version_and_is_tried_again() {
    let project = watching([("assets/wall.vox", Vox::block([2, 2, 10]).bytes())], &solid("'assets/wall.vox'", 0, ""));
    let (mut game, taller) = (Live::start(&project), Vox::block([2, 2, 20]).bytes());
    let report = game.save(|project| project.write("assets/wall.vox", &taller[..100]));
    assert_has(&report, "assets/wall.vox: the file is cut short");
    assert_has(&report, "(the last good version stays)");
    assert_has(&game.save(|project| std::fs::remove_file(project.path("assets/wall.vox")).unwrap()), "no such file");
    assert_eq!(game.ask("main:top(0), main.held['assets/wall.vox']:facts().voxels, #main.heard"), "1 40 0");
    game.save(|project| project.write("assets/wall.vox", &taller));
    assert_eq!(game.ask("main:top(0), main:news()"), "2 wall.vox");
}

#[test]
fn a_placeholder_gives_way_when_its_files_arrive() {
    let (project, file) = (watching([], &solid("'assets/kit/a.gltf'", 0, "")), Gltf::chest(2.0));
    let mut game = Live::start(&project);
    assert_has(
        &game.save(|project| project.write("assets/kit/a.gltf", file.text("a.bin"))),
        "assets/kit/a.bin: no such file",
    );
    assert_eq!(game.ask("main:top(0)"), "0.5");
    game.save(|project| project.write("assets/kit/a.bin", &file.bin));
    assert_eq!(game.ask("main:top(0)"), "2.2");
}

#[test]
fn a_script_that_failed_for_a_broken_file_goes_on_when_that_is_mended() {
    let project = Project::with_main(
        "function Main:start() self.width = require('engine.assets').facts('assets/a.png').width end",
    );
    project.write("assets/a.png", "rubbish");
    let mut game = Live::start(&project);
    assert_has(&game.log(), "scripts/main.lua:1: assets.facts: assets/a.png: it is no PNG");
    assert_eq!(
        game.save(|project| project.write("assets/a.png", png(3, 1, |_, _| [0; 4]))).matches("reloaded").count(),
        1
    );
    game.wait_for("main.width == 3");
}

#[test]
fn every_kind_reloads_and_an_image_takes_its_users_along() {
    let font = |name: &str| egui::FontDefinitions::default().font_data[name].bytes().to_vec();
    let project = watching(
        [
            ("assets/a.glb", Gltf::triangle().textured(json!({ "uri": "a.png" })).glb()),
            ("assets/a.material", b"{ colour_map = 'assets/a.png' }".to_vec()),
            ("assets/a.png", png(2, 2, |_, _| [9; 4])),
            ("assets/a.ttf", font("Hack")),
            ("assets/a.wav", wav(1, 1, 8, &[1; 8000])),
            ("assets/b.glb", Gltf::chest(1.0).glb()),
            ("assets/b.clip.ron", br#"(source: "b.glb")"#.to_vec()),
        ],
        "self.held['assets/a.wav']:on_reload(function(path) self.length = self.held[path]:facts().duration end)",
    );
    let mut game = Live::start(&project);
    for (path, bytes, news) in [
        ("assets/a.png", png(8, 2, |_, _| [9; 4]), "a.glb a.material a.png"),
        ("assets/a.material", b"{ roughness = 0 }".to_vec(), "a.material"),
        ("assets/a.ttf", font("Ubuntu-Light"), "a.ttf"),
        ("assets/a.wav", wav(1, 1, 8, &[1; 4000]), "a.wav"),
        ("assets/b.clip.ron", br#"(source: "b.glb", sync_markers: [(name: "x", time: 0)])"#.to_vec(), "b.clip.ron"),
    ] {
        assert_lacks(&game.save(|project| project.write(path, bytes)), "error");
        assert_eq!(game.ask("main:news()"), news);
    }
    assert_eq!(
        game.ask("main.length, main.held['assets/a.png']:facts().width, main.held['assets/a.ttf']:facts().family"),
        "0.5 8 Ubuntu"
    );
    project.write("assets/new.png", png(1, 1, |_, _| [0; 4]));
    game.wait_for("main:news() == 'new.png'");
}

#[test]
fn copied_voxels_and_snapshots_follow_the_file() {
    let carve = "local voxels = require('engine.voxels'); self.cells = voxels.copy('assets/wall.vox');
        voxels.fill_box(self.cells, vector.create(-9, 3, -9), vector.create(-1, 9, 9), 0);";
    let spawns = carve.to_owned() + &solid("self.cells", 0, "") + &solid("'assets/wall.vox'", 5, "");
    let project = watching([("assets/wall.vox", Vox::block([20, 2, 10]).bytes())], &spawns);
    let mut game = Live::start(&project);
    game.run("_G.before = require('engine.snapshots').take()");
    game.save(|project| project.write("assets/wall.vox", Vox::block([20, 2, 8]).bytes()));
    assert_eq!(game.ask("main:top(-0.5), main:top(0.5), main:top(5)"), "0.3 0.8 0.8");
    game.run("require('engine.snapshots').restore(_G.before)");
    assert_eq!(game.ask("main:top(-0.5), main:top(0.5), main:top(5)"), "0.3 0.8 0.8");
}

#[test]
fn a_saved_copy_of_voxels_outlives_its_file_being_broken() {
    let start = "self.cells = require('engine.voxels').copy('assets/wall.vox'); require('engine.voxels').set(self.cells, vector.zero, 0)";
    let project = watching([("assets/wall.vox", Vox::block([2; 3]).bytes())], start);
    Live::start(&project).run("require('engine.saves').write('first')");
    project.write("assets/wall.vox", "rubbish");
    let mut game = Live::start_with(&project, project.command("--headless --console --load first"));
    assert_has(&game.log(), "assets/wall.vox: it is no glTF or MagicaVoxel file");
    game.run("require('engine.saves').write('second')");
    game.save(|project| project.write("assets/wall.vox", Vox::block([2; 3]).bytes()));
    assert_eq!(game.ask("require('engine.voxels').count(main.cells)"), "7");
    game.run("require('engine.saves').load('second')");
    assert_eq!(game.ask("require('engine.voxels').count(main.cells)"), "7");
}

#[test]
fn a_folder_that_is_moved_under_the_game_goes_on_reloading() {
    let project = watching([("assets/kit/chest.glb", Gltf::chest(1.0).glb())], &solid("'assets/kit/chest.glb'", 0, ""));
    let mut game = Live::start(&project);
    std::fs::rename(project.path("assets/kit"), project.path("assets/props")).unwrap();
    game.wait_for_line(|line| line.contains("assets/kit/chest.glb has moved to assets/props/chest.glb"));
    game.save(|project| project.write("assets/props/chest.glb", Gltf::chest(2.0).glb()));
    assert_eq!(game.ask("main:top(0)"), "2.2");
}
