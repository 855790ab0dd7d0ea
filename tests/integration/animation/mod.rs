//! Animation on real characters, its files, and how it is drawn. `tests/specs/animation` has the rules of graphs and events.

mod drawing;
mod files;
mod sampling;

use crate::support::{Project, assert_has, corpus, repository};

/// The sample game's gardener as `assets/hero.glb`, and a main script with this body.
fn with_hero(body: &str) -> Project {
    let project = Project::with_main(body);
    for ending in ["glb", "glb.ron"] {
        project.copy(&repository().join(format!("assets/models/gardener.{ending}")), &format!("assets/hero.{ending}"));
    }
    project
}

#[test]
fn the_knight_and_the_barbarian_pass_their_specs() {
    let Some(corpus) = corpus() else { return };
    let project = Project::with_main("");
    project.copy(&repository().join("tests/integration/animation/knight"), ".");
    std::fs::rename(project.path("tests/knight.lua"), project.path("tests/knight_spec.lua")).unwrap();
    for name in ["Knight", "Barbarian"] {
        project.copy(&corpus.join(format!("characters/{name}.glb")), &format!("assets/{name}.glb"));
    }
    assert_has(&project.run("test").succeeds(), "\n10 passed, 0 failed");
}

#[test]
fn the_sample_games_characters_are_what_their_script_makes() {
    let Some(python) = crate::support::program("python3") else { return };
    let (folder, models) = (Project::empty(), repository().join("assets/models"));
    let status =
        std::process::Command::new(python).arg("-B").arg(models.join("characters/make.py")).arg(folder.root()).status();
    assert!(status.unwrap().success());
    for file in
        "gardener.glb gardener.glb.ron beetle.glb beetle.glb.ron cape.glb banner.glb grass.glb reed.glb".split(' ')
    {
        assert!(std::fs::read(folder.path(file)).unwrap() == std::fs::read(models.join(file)).unwrap(), "{file}");
    }
}
