//! No value from Lua panics the host, hangs it or has it misuse Vulkan. `main.lua` tries them, led by the schema.

use crate::support::{Project, assert_has, assert_lacks, has_gpu, repository};
use std::fs;

fn project() -> Project {
    let (project, folder) = (Project::sample(), repository().join("bindings/generated/definitions"));
    let mut files: Vec<_> = fs::read_dir(folder.join("engine")).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.is_file());
    files.sort();
    files.push(folder.join("types.lua"));
    let definitions: String = files.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    project.write("scripts/definitions.lua", format!("return [=====[{definitions}]=====]"));
    project.write("scripts/main.lua", include_str!("main.lua"));
    project.write("scripts/declared.lua", include_str!("declared.lua"));
    project.write("scripts/values.lua", include_str!("values.lua"));
    let conf = project.read("scripts/conf.lua");
    let without_the_game = conf.lines().filter(|line| !line.contains("level = ") && !line.contains("systems = "));
    project.write("scripts/conf.lua", without_the_game.collect::<Vec<_>>().join("\n"));
    project
}

#[test]
fn the_functions_that_only_tools_may_call_bear_every_wrong_value() {
    let project = project();
    project.write("tests/tools.lua", include_str!("tools.lua"));
    assert_has(&project.run("test tests/tools.lua").succeeds(), "1 passed, 0 failed");
}

#[test]
fn every_function_and_field_bears_every_wrong_value() {
    let project = project();
    // The values that name no file are errors of the game's, so the exit status says nothing.
    let how = if has_gpu() { "bench play --size 64x36 --quality high --validate" } else { "--headless" };
    let outcome = project.run(&format!("{how} --frames 30000"));
    assert_lacks(&outcome.stderr, "Vulkan validation");
    let Some((_, counts)) = outcome.stdout.split_once("done: ") else {
        panic!("it stopped at {:?}:\n{}", outcome.stdout.lines().last(), outcome.stderr)
    };
    let counts: Vec<u32> = counts.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(counts[0] > 10_000 && counts[1] > 3_000, "{counts:?} were refused and accepted");
}
