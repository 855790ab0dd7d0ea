//! Ragdolls as files: drafts, mistakes, and saving one under a running game.

use super::with_models;
use crate::support::{Live, Picture, Project, assert_has, assert_lacks, corpus, has_gpu, wait_until};

const RAGDOLL: &str = r#"{
    bodies = {
        hips = { shape = "box", size = { 0.3, 0.2, 0.3 }, mass = 20 },
        head = { shape = "box", size = { 0.4, 0.4, 0.4 }, offset = { 0, 0.17, 0 } },
        ["thigh.l"] = { offset = { 0, -0.2, 0 }, twist = { -0.1, 0.1 }, ignores = { "head" } },
    },
    profiles = { dazed = { bodies = { ["thigh.l"] = { mode = "limp" } } } },
    parts = { leg = "thigh.l" },
}"#;

const PREFAB: &str = r#"{ entities = { root = { components = {
    Model = { source = "assets/gardener.glb" },
    Animator = { clip = "Idle" },
    Ragdoll = {
        source = "assets/hero.ragdoll",
        profile = "limp",
        lost = {},
    },
} } } }"#;

fn project() -> Project {
    let project = with_models(
        "function Main:start() floor(); self.doll = world.instantiate('prefabs/hero.prefab'):get('Ragdoll') end",
    );
    project.write("assets/hero.ragdoll", RAGDOLL);
    project.write("prefabs/hero.prefab", PREFAB);
    project
}

#[test]
fn a_mistake_is_reported_with_its_line_by_the_game_and_by_check() {
    let (project, file, prefab) = (project(), "assets/hero.ragdoll", "prefabs/hero.prefab");
    assert_has(&project.run("check").succeeds(), "0 problems");
    for (file, from, to, line, message) in [
        (file, "hips =", "hisp =", 3, "has no joint 'hisp'; did you mean 'hips'?"),
        (file, "mass = 20", "mass = -1", 3, "must be at least 0.001"),
        (file, "{ 0.4, 0.4, 0.4 }", "{ 0.4, 0, 0.4 }", 4, "must be above 0"),
        (file, "{ -0.1, 0.1 }", "{ 0.1, -0.1 }", 5, "the least, 0.1, is above the most"),
        (file, "{ \"head\" }", "{ \"haed\" }", 5, "there is no body 'haed'; did you mean 'head'?"),
        (file, "\"limp\"", "\"lmip\"", 7, "did you mean 'limp'?"),
        (file, "leg = \"thigh.l\"", "leg = \"thigh.r\"", 8, "there is no body 'thigh.r'"),
        (prefab, "\"limp\"", "\"dzaed\"", 6, "there is no profile 'dzaed'; did you mean 'dazed'?"),
        (prefab, "lost = {}", "lost = { \"legs\" }", 7, "there is no part or body 'legs'; did you mean 'leg'?"),
    ] {
        let good = project.read(file);
        project.edit(file, from, to);
        for said in [project.run("check").stdout, project.run("--headless --frames 2").stderr] {
            assert_has(&said, &format!("{file}:{line}:"));
            assert_has(&said, message);
        }
        project.write(file, good);
    }
}

#[test]
fn a_saved_ragdoll_lies_on_with_its_new_bodies_and_a_broken_one_keeps_the_last_good() {
    let project = project();
    let mut game = Live::start(&project);
    game.wait_for("main.doll:is_resting()");
    let height = "main.doll:body('hips').position.y";
    let lying = game.number(height);
    assert!(lying < 0.45, "{lying}");

    let foot = "[\"foot.l\"] = { size = { 0.05, 0.05, 0.05 }, mass = 0.1 }, head = {";
    project
        .write("assets/hero.ragdoll", format!("\u{feff}{}", RAGDOLL.replace("head = {", foot).replace('\n', "\r\n")));
    game.wait_for("#main.doll:bodies() == 4");
    assert!((game.number(height) - lying).abs() < 0.05);
    assert_lacks(&game.log(), "error");

    project.edit("assets/hero.ragdoll", "foot.l", "fot.l");
    wait_until("the error", || game.log().contains("has no joint 'fot.l'"));
    assert_eq!(game.ask("#main.doll:bodies()"), "4");
}

#[test]
fn a_written_draft_behaves_as_the_unwritten_one_and_is_never_overwritten() {
    let project = project();
    project.edit(
        "scripts/main.lua",
        "return Main",
        "function Main:update() print(self.doll:body('head').position) end return Main",
    );
    project.run("ragdoll assets/gardener.glb --out assets/hero.ragdoll").fails_with("it is there already");
    assert_eq!(project.read("assets/hero.ragdoll"), RAGDOLL);
    project.write("assets/hero.ragdoll", project.run("ragdoll assets/gardener.glb").succeeds());
    project.run("prefab fmt --check assets").succeeds();
    let written = project.run("--headless --frames 60").succeeds();
    project.edit("prefabs/hero.prefab", "source = \"assets/hero.ragdoll\",", "");
    assert_eq!(project.run("--headless --frames 60").succeeds(), written);
}

#[test]
fn the_drafts_of_other_skeletons_fall_and_rest() {
    let Some(corpus) = corpus() else { return };
    let project = with_models("");
    for file in
        ["characters/Barbarian.glb", "gltf/Fox/Fox.glb", "gltf/CesiumMan/CesiumMan.glb", "kit/dungeon/chest.glb"]
    {
        project.copy(&corpus.join(file), &format!("assets/others/{}", file.rsplit('/').next().unwrap()));
    }
    project.spec(
        "drafts",
        "for name, scale in pairs({ Barbarian = 1, Fox = 0.01, CesiumMan = 1, chest = 1 }) do
            it(name, function()
                world.spawn({ position = { 0, -0.5, 0 }, components = { Collider = { size = { 40, 1, 40 } } } })
                local components = { Model = { source = `assets/others/{name}.glb` }, Animator = {}, Ragdoll = { profile = 'limp' } }
                local entity = world.spawn({ position = { 0, 1, 0 }, scale = vector.one * scale, components = components })
                world.step(300)
                assert.is_true(entity:get('Ragdoll'):is_resting())
                assert.near(0, entity.position.y, 0.02)
                assert.is_true(#entity:get('Ragdoll'):bodies() >= (name == 'chest' and 2 or 12))
            end)
        end",
    );
    assert_has(&project.run("test").succeeds(), "4 passed, 0 failed");
}

#[test]
fn a_lost_part_and_the_rest_are_drawn_as_two_halves_of_the_whole() {
    if !has_gpu() {
        return;
    }
    let project = with_models(
        "function Main:start()
            world.spawn({ position = { 0, 0.7, -2 }, components = { Camera = {} } }):look_at(vector.create(0, 0.7, 0))
            local model = { source = 'assets/gardener.glb', tint = { 1, 0, 0 }, glow = 2 }
            world.spawn({ components = { Model = model, Animator = {}, Ragdoll = { --[[fields]] } } })
        end",
    );
    let main = project.read("scripts/main.lua");
    let [whole, body, head] = ["", "lost = { 'head' }", "only = 'head'"].map(|fields| {
        project.write("scripts/main.lua", main.replace("--[[fields]]", fields));
        let picture = Picture::of(&project);
        // The middle of the head, and of the belly.
        [picture.at(68, 38), picture.at(80, 63)].map(|[red, green, _]| red > green + 60)
    });
    assert_eq!([whole, body, head], [[true, true], [false, true], [true, false]]);
}
