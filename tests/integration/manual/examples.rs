//! The fenced blocks. Each page is a project: a block of Lua, RON or GLSL is the file that its first line names, and a
//! console block is typed into the running game, which must answer as the block shows.

use super::{Block, Page, assert_none, map, shell::Shell};
use crate::editor;
use crate::support::{Live, Outcome, Project, assert_has, program, repository, running, sources::Gltf};
use std::{env, path::Path};

/// Makes a test for each page, which fails unless its function has taken all of the page's blocks.
macro_rules! pages {
    ($($test:ident: $path:literal => $try_out:expr,)*) => {
        const TRIED: &[&str] = &[$($path),*];

        $(#[test]
        fn $test() {
            assert_all_tried($path, $try_out);
        })*
    };
}

pages! {
    readme: "README.md" => |page| run_commands(page, &Project::empty()),
    animation: "docs/animation.md" => |page| run_specs(page, with_hero()),
    animation_graphs: "docs/animation-graphs.md" => run_with_described_clips,
    architecture: "docs/architecture.md" => |page| page.take(&["text"]).iter().for_each(|it| map::assert_crates_follow(&it.text)),
    assets: "docs/assets.md" => |page| run_specs(page, Project::with_files([("assets/chest.glb", Gltf::chest(1.0).glb())])),
    canvas: "docs/canvas.md" => |page| run_specs(page, with_sounds_and_pictures()),
    cloth: "docs/cloth.md" => |page| run_specs(page, with_hero()),
    data: "docs/data.md" => run_alone,
    editor_scripts: "docs/editor-scripts.md" => extend_the_editor,
    effects: "docs/effects.md" => run_alone,
    game_ui: "docs/game-ui.md" => |page| run_specs(page, with_sounds_and_pictures()),
    input: "docs/input.md" => run_alone,
    lighting: "docs/lighting.md" => run_alone,
    making_assets: "docs/making-assets.md" => run_alone,
    modding: "docs/modding.md" => make_mods,
    navigation: "docs/navigation.md" => run_alone,
    panels: "docs/panels.md" => run_alone,
    physics: "docs/physics.md" => |page| run_specs(page, with_hero()),
    prefabs: "docs/prefabs.md" => run_and_merge,
    ragdolls: "docs/ragdolls.md" => |page| run_specs(page, with_hero()),
    reload: "docs/reload.md" => save_while_playing,
    rendering: "docs/rendering.md" => run_alone,
    saving: "docs/saving.md" => run_alone,
    scripting: "docs/scripting.md" => run_alone,
    shaders: "docs/shaders.md" => run_alone,
    shipping: "docs/shipping.md" => |page| run_commands(page, &Project::empty()),
    sound: "docs/sound.md" => |page| run_specs(page, with_sounds_and_pictures()),
    testing: "docs/testing.md" => record_and_run,
    tools: "docs/tools.md" => run_with_vars,
    tutorial: "docs/tutorial.md" => follow_the_tutorial,
}

#[test]
fn each_page_with_examples_has_a_test() {
    let untried =
        Page::all().into_iter().filter(|page| !page.blocks.is_empty() && !TRIED.contains(&page.path.as_str()));
    assert_none(&untried.map(|page| format!("nothing tries the examples of {}", page.path)).collect::<Vec<_>>());
}

fn assert_all_tried(path: &str, try_out: fn(&mut Page)) {
    let mut page = Page::read(path);
    assert!(!page.blocks.is_empty(), "{path} has no examples");
    try_out(&mut page);
    let untried = page.blocks.iter().map(|it| format!("nothing tries this {} in {path}:\n{}", it.language, it.text));
    assert_none(&untried.collect::<Vec<_>>());
}

fn path_of(block: &str) -> &str {
    let comment = block.strip_prefix("-- ").or(block.strip_prefix("// "));
    let path = comment.and_then(|rest| rest.split_whitespace().next());
    path.filter(|path| path.contains('/')).unwrap_or_else(|| panic!("this example names no file:\n{block}"))
}

fn write(project: &Project, files: &[Block]) {
    files.iter().for_each(|file| project.write(path_of(&file.text), &file.text));
}

fn with_hero() -> Project {
    let project = Project::with_main("");
    project.copy(&repository().join("assets/models/gardener.glb"), "assets/hero.glb");
    project.copy(&repository().join("assets/models/cape.glb"), "assets/cape.glb");
    project
}

fn with_sounds_and_pictures() -> Project {
    let project = Project::with_main("");
    ["assets/sounds", "assets/interface"].iter().for_each(|path| project.copy(&repository().join(path), path));
    project
}

fn new_project() -> Project {
    let project = Project::empty();
    project.run("new .").succeeds();
    project
}

fn run_commands(page: &mut Page, project: &Project) {
    let mut shell = Shell::new(project);
    page.take(&["sh"]).iter().for_each(|block| shell.run(&block.text));
}

/// Writes a page's files, plays its game, has `check` load every one of them, and runs its specs.
fn run_specs(page: &mut Page, project: Project) {
    let files = page.take(&["lua", "ron", "glsl"]);
    write(&project, &files);
    project.run("--headless --frames 120").succeeds();
    project.run("check").succeeds();
    let specs: usize =
        files.iter().map(|it| it.text.matches("it(\"").count() - it.text.matches("emit(\"").count()).sum();
    assert!(specs > 0);
    assert_has(&project.run("test").succeeds(), &format!("\n{specs} passed, 0 failed"));
}

fn run_alone(page: &mut Page) {
    run_specs(page, Project::with_main(""));
}

fn run_with_described_clips(page: &mut Page) {
    let project = with_hero();
    write(&project, &Page::read("docs/animation.md").take(&["ron"]));
    run_specs(page, project);
}

fn run_with_vars(page: &mut Page) {
    let project = Project::empty();
    page.take(&["ron"]).iter().for_each(|block| project.write("vars.ron", &block.text));
    run_specs(page, project);
}

fn record_and_run(page: &mut Page) {
    let project = new_project();
    std::fs::remove_file(project.path("tests/player_spec.lua")).unwrap();
    run_commands(page, &project);
    run_specs(page, project);
}

/// Both sides change the same line, so only the driver that the page sets up can merge them.
fn run_and_merge(page: &mut Page) {
    const MERGE: &str = r#"
        git config user.name test; git config user.email test@example.invalid
        commit() { echo "{ entities = { root = { $1 } } }" > a.prefab; git add .; git commit --message Edit; }
        commit ''; git switch --create theirs; commit 'name = "Gate"'; git switch -; commit 'enabled = false'
        git merge --no-edit theirs"#;
    run_alone(page);
    let set_up: String = page.take(&["sh"]).into_iter().map(|block| block.text).collect();
    if program("git").is_none() {
        return;
    }
    let (project, own) = (Project::empty(), Path::new(env!("CARGO_BIN_EXE_moonseed")).parent().unwrap());
    let mut shell = running(Path::new("sh"), project.root(), "-ec");
    shell.env("PATH", format!("{}:{}", own.display(), env::var("PATH").unwrap()));
    shell.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    Outcome::of(shell.arg(format!("git init\n{set_up}{MERGE}"))).succeeds();
    ["\"Gate\"", "enabled = false"].iter().for_each(|edit| assert_has(&project.read("a.prefab"), edit));
}

fn extend_the_editor(page: &mut Page) {
    let project = editor::new_project();
    write(&project, &page.take(&["lua"]));
    editor::assert_passes(&project, include_str!("../editor/extensions.lua"));
    project.run("check").succeeds();
    project.write("scripts/editor/tools/broken.lua", "return {");
    assert_has(&project.run("check").stdout, "scripts/editor/tools/broken.lua:1:");
}

fn save_while_playing(page: &mut Page) {
    let (project, mut game, mut answers) = (Project::empty(), None::<Live>, 0);
    for Block { language, text } in page.take(&["lua", "text", "console"]) {
        match (language.as_str(), &mut game) {
            ("lua", None) => project.write(path_of(&text), &text),
            ("lua", Some(game)) => drop(game.save(|project| project.write(path_of(&text), &text))),
            ("text", game) => assert_has(&game.as_mut().unwrap().log(), &text),
            (_, game) => {
                let game = game.get_or_insert_with(|| Live::start(&project));
                for exchange in format!("\n{text}").split("\n> ").skip(1) {
                    let (line, answer) = exchange.split_once('\n').unwrap_or((exchange, ""));
                    assert_eq!(game.enter(line).trim_end(), answer.trim_end(), "{line}");
                    answers += 1;
                }
            }
        }
    }
    assert!(answers > 0);
}

/// The commands are for a folder with just the packed game, and the files for a mod in the project.
fn make_mods(page: &mut Page) {
    let (project, folder) = (new_project(), Project::empty());
    project.run(&format!("pack --out {}", folder.path("game").display())).succeeds();
    run_commands(page, &folder);
    assert!(folder.path("hello.zip").is_file());
    write(&project, &page.take(&["lua"]));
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

/// A `text` block is part of what the last command has printed.
fn follow_the_tutorial(page: &mut Page) {
    let project = Project::empty();
    let mut shell = Shell::new(&project);
    for Block { language, text } in page.take(&["lua", "diff", "text", "sh"]) {
        match language.as_str() {
            "lua" => project.write(&format!("{}{}", shell.folder, path_of(&text)), &text),
            "diff" => apply_diff(&project, &shell.folder, &text),
            "text" => assert_has(&shell.output, text.trim()),
            _ => shell.run(&text),
        }
    }
    assert_has(&shell.output, "rush");
}
