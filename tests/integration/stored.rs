//! One frozen file of each stored format. None is ever made anew: every later version must open them as they are.

use crate::support::{Picture, Project, assert_has, has_gpu, repository};

fn stored(name: &str) -> Project {
    let project = Project::empty();
    project.copy(&repository().join("tests/stored").join(name), ".");
    project
}

#[test]
fn a_recording_of_format_one_plays() {
    assert_has(
        &stored("recording_1").run("--headless --replay run.replay").stderr,
        "replayed 40 ticks with no divergence",
    );
}

#[test]
fn vars_of_format_one_open() {
    assert_eq!(stored("vars_1").run("--headless --frames 1").succeeds(), "true\t2.5\t-3\tsay \"hi\"\t1, 2.5, 3\n");
}

#[test]
fn prefabs_and_data_of_format_one_open() {
    let project = stored("content_1");
    project.run("check").succeeds();
    assert_eq!(project.run("--headless --frames 1").succeeds(), project.read("fresh.txt"));
}

#[test]
fn a_saved_game_and_settings_of_format_one_open() {
    let project = stored("content_1");
    project.copy(&project.path("settings.data"), ".player/moonseed/Stored/settings.data");
    let outcome = project.run("--headless --frames 60 --load slot.save");
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.succeeds(), project.read("loaded.txt"));
}

#[test]
fn descriptions_materials_and_saved_made_assets_of_format_one_open() {
    let project = stored("assets_1");
    project.run("check").succeeds();
    for arguments in ["--frames 1", "--frames 1 --load slot.save", "--replay run.replay"] {
        let outcome = project.run(&format!("--headless {arguments}"));
        assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
        assert_eq!(outcome.succeeds(), project.read("said.txt"), "{arguments}");
    }
}

#[test]
fn a_recording_of_format_one_that_starts_from_a_saved_game_plays() {
    let project = stored("content_1");
    assert_eq!(project.run("--headless --replay loaded.replay").succeeds(), project.read("loaded.txt"));
}

#[test]
fn a_graph_a_set_and_a_game_saved_in_mid_transition_of_format_one_open() {
    let project = stored("animation_1");
    project.run("check").succeeds();
    for arguments in ["--frames 60", "--frames 40 --load slot.save", "--replay run.replay"] {
        let outcome = project.run(&format!("--headless {arguments}"));
        assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
        assert_eq!(outcome.succeeds(), project.read("said.txt"), "{arguments}");
    }
}

#[test]
fn baked_light_particles_and_a_material_type_of_format_one_open() {
    let project = stored("drawing_1");
    project.run("check").succeeds();
    project.run("bake --check").succeeds();
    if has_gpu() {
        let picture = Picture::of(&project);
        let ([red, green, _], [wall_red, wall_green, _]) = (picture.at(80, 60), picture.at(20, 60));
        assert!(red > green + 100 && wall_green > wall_red + 60, "{red} {green} {wall_red} {wall_green}");
    }
}

#[test]
fn a_ragdoll_joints_navigation_and_a_game_saved_in_mid_fall_of_format_one_open() {
    let project = stored("physics_1");
    project.run("check").succeeds();
    for arguments in ["--frames 300", "--frames 280 --load slot.save"] {
        let outcome = project.run(&format!("--headless {arguments}"));
        assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
        assert_eq!(outcome.succeeds(), project.read("said.txt"), "{arguments}");
    }
}

#[test]
fn a_translation_a_game_saved_with_music_volumes_and_recorded_typing_of_format_one_open() {
    let project = stored("interface_1");
    project.run("check").succeeds();
    assert_eq!(project.run("--headless --replay run.replay").succeeds(), project.read("said.txt"));
    project.copy(&project.path("settings.data"), ".player/moonseed/Stored/settings.data");
    let outcome = project.run("--headless --frames 60 --load slot.save");
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.succeeds(), project.read("loaded.txt"));
}

#[test]
fn mods_their_choices_and_a_save_that_has_kept_ones_data_of_format_one_open() {
    let project = stored("mods_1");
    project.copy(&project.path("player"), ".player/moonseed/Stored");
    let outcome = project.run("--headless --frames 1 --load slot");
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.succeeds(), project.read("loaded.txt"));
}
