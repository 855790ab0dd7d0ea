//! The manual's examples. Each page is a project: a Lua block is the file that its first line names, and a console
//! block is typed into the running game, which must answer as the block shows.

use crate::editor;
use crate::support::{Live, Outcome, Project, assert_has, repository, running, sources::Gltf};

/// The language and text of each fenced block.
fn blocks(page: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(repository().join(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    fenced.map(|(language, body)| (language.to_owned(), body.to_owned())).collect()
}

fn path_of(block: &str) -> &str {
    let path = block.strip_prefix("-- ").and_then(|rest| rest.split_whitespace().next());
    path.filter(|path| path.contains('/')).unwrap_or_else(|| panic!("this example names no file:\n{block}"))
}

/// Writes a page's files of a language whose comments start with two slashes.
fn write_commented(page: &str, language: &str, project: &Project) {
    for (_, block) in blocks(page).iter().filter(|(other, _)| other == language) {
        project.write(path_of(&block.replacen("//", "--", 1)), block);
    }
}

/// Writes a page's files, and runs its specs and its game.
fn assert_specs_pass(page: &str, project: Project) {
    let mut specs = 0;
    for (_, block) in blocks(page).iter().filter(|(language, _)| language == "lua") {
        project.write(path_of(block), block);
        specs += block.matches("it(\"").count() - block.matches("emit(\"").count();
    }
    project.run("--headless --frames 120 --record tests/first_steps.replay").succeeds();
    project.run("check").succeeds();
    assert!(specs > 0);
    assert_has(&project.run("test").succeeds(), &format!("\n{specs} passed, 0 failed"));
}

#[test]
fn the_examples_of_scripting_run() {
    assert_specs_pass("docs/scripting.md", Project::empty());
}

#[test]
fn the_examples_of_input_run() {
    assert_specs_pass("docs/input.md", Project::empty());
}

#[test]
fn the_examples_of_sound_the_canvas_and_the_game_ui_run() {
    for page in ["docs/sound.md", "docs/canvas.md", "docs/game-ui.md"] {
        let project = Project::with_main("");
        ["assets/sounds", "assets/interface"].iter().for_each(|path| project.copy(&repository().join(path), path));
        assert_specs_pass(page, project);
    }
}

#[test]
fn the_examples_of_prefabs_data_and_saving_run() {
    for page in ["docs/prefabs.md", "docs/data.md", "docs/saving.md"] {
        assert_specs_pass(page, Project::with_main(""));
    }
}

#[test]
fn the_examples_of_the_tools_and_of_panels_run() {
    let project = Project::empty();
    blocks("docs/tools.md")
        .iter()
        .filter(|(language, _)| language == "ron")
        .for_each(|(_, it)| project.write("vars.ron", it));
    assert_specs_pass("docs/tools.md", project);
    assert_specs_pass("docs/panels.md", Project::empty());
}

#[test]
fn the_examples_of_extending_the_editor_run() {
    let project = editor::new_project();
    blocks("docs/editor-scripts.md").iter().for_each(|(_, block)| project.write(path_of(block), block));
    editor::assert_passes(&project, include_str!("editor/extensions.lua"));
    project.run("check").succeeds();
    project.write("scripts/editor/tools/broken.lua", "return {");
    assert_has(&project.run("check").stdout, "scripts/editor/tools/broken.lua:1:");
}

#[test]
fn the_examples_of_assets_run() {
    let project = Project::with_files([("assets/chest.glb", Gltf::chest(1.0).glb())]);
    write_commented("docs/assets.md", "ron", &project);
    assert_specs_pass("docs/assets.md", project);
    assert_specs_pass("docs/making-assets.md", Project::with_main(""));
}

#[test]
fn the_examples_of_animation_run() {
    for page in ["docs/animation.md", "docs/animation-graphs.md"] {
        let project = Project::with_main("");
        project.copy(&repository().join("assets/models/gardener.glb"), "assets/hero.glb");
        write_commented("docs/animation.md", "ron", &project);
        assert_specs_pass(page, project);
    }
}

#[test]
fn the_examples_of_physics_run() {
    for page in ["docs/physics.md", "docs/ragdolls.md", "docs/cloth.md", "docs/navigation.md"] {
        let project = Project::with_main("");
        project.copy(&repository().join("assets/models/gardener.glb"), "assets/hero.glb");
        project.copy(&repository().join("assets/models/cape.glb"), "assets/cape.glb");
        assert_specs_pass(page, project);
    }
}

#[test]
fn the_examples_of_drawing_run() {
    for page in ["docs/rendering.md", "docs/lighting.md", "docs/effects.md", "docs/shaders.md"] {
        let project = Project::with_main("");
        write_commented(page, "glsl", &project);
        assert_specs_pass(page, project);
    }
}

#[test]
fn the_examples_of_testing_run() {
    let project = Project::empty();
    project.run("new .").succeeds();
    std::fs::remove_dir_all(project.path("tests")).unwrap();
    assert_specs_pass("docs/testing.md", project);
}

#[test]
fn the_examples_of_reloading_run() {
    let (project, mut game, mut answers) = (Project::empty(), None::<Live>, 0);
    for (language, block) in blocks("docs/reload.md") {
        match (language.as_str(), &mut game) {
            ("lua", None) => project.write(path_of(&block), &block),
            ("lua", Some(game)) => drop(game.save(|project| project.write(path_of(&block), &block))),
            ("text", Some(game)) => assert_has(&game.log(), &block),
            ("console", game) => {
                let game = game.get_or_insert_with(|| Live::start(&project));
                for exchange in format!("\n{block}").split("\n> ").skip(1) {
                    let (line, answer) = exchange.split_once('\n').unwrap_or((exchange, ""));
                    assert_eq!(game.enter(line).trim_end(), answer.trim_end(), "{line}");
                    answers += 1;
                }
            }
            _ => {}
        }
    }
    assert!(answers > 0);
}

#[test]
fn the_examples_of_modding_run() {
    let project = Project::empty();
    project.run("new .").succeeds();
    let page = blocks("docs/modding.md");
    page.iter().filter(|(language, _)| language == "lua").for_each(|(_, block)| project.write(path_of(block), block));
    assert_has(&project.run("test mods/hello").succeeds(), "1 passed, 0 failed");
    project.run("check mods/hello").succeeds();
}

/// Applies a block whose first line names a file, and whose others are kept, removed or added.
fn apply_diff(project: &Project, folder: &str, block: &str) {
    let (path, lines) = block.strip_prefix("--- ").unwrap().split_once('\n').unwrap();
    let side = |mark| -> String {
        lines.lines().filter(|line| line.starts_with([' ', mark])).map(|line| format!("{}\n", &line[1..])).collect()
    };
    let path = format!("{folder}{path}");
    let text = project.read(&path);
    assert_eq!(text.matches(&side('-')).count(), 1, "{block}");
    project.write(&path, text.replace(&side('-'), &side('+')));
}

#[test]
fn the_tutorial_leads_from_an_empty_folder_to_a_modded_release() {
    let (project, mut folder, mut output) = (Project::empty(), String::new(), String::new());
    for (language, block) in blocks("docs/tutorial.md") {
        match language.as_str() {
            "lua" => project.write(&format!("{folder}{}", path_of(&block)), &block),
            "diff" => apply_diff(&project, &folder, &block),
            "text" => assert_has(&output, block.trim()),
            _ => {
                for line in block.lines() {
                    let (program, arguments) = line.split('#').next().unwrap().trim().split_once(' ').unwrap();
                    let mut command = match program {
                        "cd" => {
                            folder = format!("{arguments}/");
                            continue;
                        }
                        "moonseed" => project.command(arguments),
                        _ => running(&project.path(&format!("{folder}{program}")), project.root(), arguments),
                    };
                    output = Outcome::of(command.current_dir(project.path(&folder))).succeeds();
                }
            }
        }
    }
    assert_has(&output, "rush");
}
