//! Files that have moved, and paths in the wrong letter case.

use crate::support::{Project, assert_has, assert_lacks, sources::*};
use serde_json::json;
use std::fs;

const PREFAB: &str = "-- Was assets/chest.glb always?\r\n{ entities = { root = { components = { Model = { source = \"assets/chest.glb\" } } } } }\r\n";

fn rename(project: &Project, from: &str, to: &str) {
    fs::create_dir_all(project.path(to).parent().unwrap()).unwrap();
    fs::rename(project.path(from), project.path(to)).unwrap();
}

fn chest() -> Project {
    let project =
        Project::with_main("function Main:start() print(require('engine.assets').facts('assets/chest.glb').max.y) end");
    project.write("assets/chest.glb", Gltf::chest(1.0).glb());
    project.write("prefabs/chest.prefab", PREFAB);
    project
}

#[test]
fn a_moved_file_is_found_by_its_content_and_its_references_are_rewritten() {
    let project = chest();
    project.write("assets/chest.glb.ron", "(scale: 10)");
    project.write("assets/lid.model.ron", "(source: \"chest.glb\", mesh: \"Lid\")");
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    project.write("data/loot.data", utf16("{ é = 'assets\\chest.glb' }"));
    assert_eq!(project.run("--headless --frames 1").succeeds(), "12\n");
    rename(&project, "assets/chest.glb", "assets/props/Bob's box.glb");

    let moved =
        "assets/chest.glb has moved to assets/props/Bob's box.glb; `moonseed check --fix` rewrites the references";
    let outcome = project.run("--headless --frames 1");
    assert_eq!((outcome.stdout.as_str(), outcome.stderr), ("12\n", format!("warning: {moved}\n")));
    // It stays found when it is edited afterwards.
    project.write("assets/props/Bob's box.glb", Gltf::chest(2.0).glb());
    let outcome = project.run("check");
    assert_has(&outcome.stdout, &format!("prefabs/chest.prefab:2: {moved}"));
    assert_has(&outcome.stdout, "\n5 problems in");
    assert_eq!((outcome.code, project.read("prefabs/chest.prefab").as_str()), (1, PREFAB));
    project.run("cook --out shipped").fails_with(moved);

    assert_has(
        &project.run("check --fix").succeeds(),
        "fixed assets/chest.glb.ron is now assets/props/Bob's box.glb.ron",
    );
    assert_eq!(
        project.read("prefabs/chest.prefab"),
        PREFAB.replace("\"assets/chest.glb", "\"assets/props/Bob's box.glb")
    );
    assert_eq!(fs::read(project.path("data/loot.data")).unwrap(), utf16("{ é = \"assets/props/Bob's box.glb\" }"));
    let outcome = project.run("--headless --frames 1");
    assert_eq!((outcome.stdout.as_str(), outcome.stderr.as_str()), ("22\n", ""));
}

#[test]
fn a_model_and_its_image_find_each_other_whichever_moves() {
    let file = Gltf::triangle().textured(json!({ "uri": "red.png" }));
    for (name, from, to, uri) in [
        ("assets/a.glb", "assets/red.png", "assets/new maps/100%.png", "new%20maps/100%25.png"),
        ("assets/a.gltf", "assets/red.png", "assets/maps/red.png", "maps/red.png"),
        ("assets/deep/a.glb", "assets/a.glb", "assets/deep/a.glb", "../red.png"),
    ] {
        let project =
            Project::with_files([("assets/red.png", png(2, 2, |_, _| [9; 4])), ("assets/a.bin", file.bin.clone())]);
        project.write(
            &name.replace("deep/", ""),
            if name.ends_with("glb") { file.glb() } else { file.text("a.bin").into() },
        );
        project.run("cook").succeeds();
        rename(&project, from, to);
        assert_has(&project.run("cook").stderr, "red.png has moved to");
        project.run("check --fix").succeeds();
        assert_has(&String::from_utf8_lossy(&fs::read(project.path(name)).unwrap()), &format!("\"{uri}\""));
        assert_eq!(project.import_as(name, Default::default()).result.map(|it| it.facts().textures), Ok(Some(1)));
    }
}

#[test]
fn a_moved_prefab_is_followed_and_a_deleted_file_is_not() {
    let project = chest();
    project.write("prefabs/level.prefab", "{ entities = { root = { prefab = 'prefabs/chest.prefab' } } }");
    project.run("check").succeeds();
    rename(&project, "prefabs/chest.prefab", "prefabs/props/box.prefab");
    project.run("check --fix").succeeds();
    assert_has(&project.read("prefabs/level.prefab"), "'prefabs/props/box.prefab'");

    fs::remove_file(project.path("assets/chest.glb")).unwrap();
    project.write("assets/other/chest.glb", Gltf::chest(3.0).glb());
    assert_has(&project.run("check --fix").stdout, "assets/chest.glb: no such file");
}

#[test]
fn a_twin_is_not_taken_for_the_file_that_moved() {
    let image = png(1, 1, |_, _| [9; 4]);
    let project = Project::with_files([("assets/a.png", image.clone()), ("assets/door.png", image)]);
    project.write("assets/door.material", "{ colour_map = 'assets/door.png' }");
    project.run("check").succeeds();
    rename(&project, "assets/door.png", "assets/new/gate.png");
    assert_has(&project.run("check --fix").succeeds(), "assets/door.png is now assets/new/gate.png");
    fs::remove_file(project.path("assets/new/gate.png")).unwrap();
    assert_has(&project.run("check --fix").stdout, "assets/new/gate.png: no such file");
}

#[test]
fn a_material_of_another_model_is_checked_and_follows_that() {
    let project = chest();
    project.edit("prefabs/chest.prefab", "glb\" }", "glb\", material = 'assets/other.glb#Iron' }");
    project.write("assets/other.glb", Gltf::chest(2.0).glb());
    project.run("check").succeeds();
    rename(&project, "assets/other.glb", "assets/tall.glb");
    project.run("check --fix").succeeds();
    project.edit("prefabs/chest.prefab", "'assets/tall.glb#Iron'", "'assets/tall.glb#Irn'");
    assert_has(
        &project.run("check").stdout,
        "prefabs/chest.prefab:2: assets/tall.glb has no material 'Irn'; did you mean 'Iron'?",
    );
}

#[test]
fn with_nothing_on_record_the_only_namesake_is_taken() {
    let project = chest();
    rename(&project, "assets/chest.glb", "assets/props/chest.glb");
    assert_has(
        &project.run("check --fix").stdout,
        "fixed prefabs/chest.prefab: assets/chest.glb is now assets/props/chest.glb",
    );
}

#[test]
fn the_wrong_letter_case_is_reported_and_mended() {
    let project = chest();
    rename(&project, "assets/chest.glb", "assets/Chest.GLB");
    let cause = "assets/chest.glb differs in letter case from the file assets/Chest.GLB";
    let outcome = project.run("--headless --frames 1");
    assert_has(&outcome.stderr, cause);
    assert_eq!(outcome.succeeds(), "1.2000000476837158\n");
    assert_has(&project.run("check").stdout, &format!("prefabs/chest.prefab:2: {cause}"));
    project.run("check --fix").succeeds();
    assert_lacks(&project.run("--headless --frames 1").stderr, "letter case");

    project.script("main", "local Main = behaviour.define(); function Main:start() world.instantiate('Prefabs/Chest.prefab') end return Main");
    project.run("--headless --frames 1").fails_with("did you mean 'prefabs/chest.prefab'? The letter case differs");
}

#[test]
fn check_names_missing_materials_parts_and_sources_of_descriptions() {
    let project = chest();
    project.edit("prefabs/chest.prefab", "glb\" }", "glb\", material = 'assets/no.material',\n parts = { Lod = {} } }");
    project.write("assets/gone.png.ron", "()");
    let said = project.run("check").stdout;
    assert_has(&said, "prefabs/chest.prefab:2: assets/no.material: no such file");
    assert_has(&said, "prefabs/chest.prefab:3: assets/chest.glb has no part 'Lod'; did you mean 'Lid'?");
    assert_has(&said, "assets/gone.png.ron: it describes assets/gone.png, which is not there\n3 problems");
}
