//! `moonseed check`.

use crate::support::{Project, assert_has};

#[test]
fn each_kind_of_problem_is_reported_once_with_its_file_and_line() {
    let project = Project::with_main("require('engine.data').load('data/items.data', { values = 0 })");
    project.write("scripts/conf.lua", "return {\n    level = 'prefabs/first.prefab',\n}");
    project
        .script("door", "return behaviour.define({ properties = { to = '', key = { type = 'Entity' }, locks = {} } })");
    project.script("broken", "\nreturn return");
    project.write("data/items.data", "{\n    axe = 'sharp',\n}");
    project.write("prefabs/door.prefab", "{ entities = { root = { components = { door = {} } } } }");
    project.write(
        "prefabs/level.prefab",
        r#"{ entities = { root = {},
            a = { prefab = "prefabs\door.prefab", overrides = { knob = {} } },
            b = { components = { Model = { source = "assets/gone.glb" } } },
            c = { components = { RigidBody = { mass = -1 } } },
            d = { components = { Modle = {} } },
            e = { components = { door = { to = "prefabs/gone.prefab" } } },
            f = { components = { door = { key = { ["$entity"] = "nobody" } } } },
            g = { parent = "nowhere" },
            h = { prefab = "prefabs/door.prefab", components = { door = { locks = { ["$list"] = { { remove = "x" } } } } } },
            i = { postion = { 1, 2, 3 } },
        } }"#,
    );
    project.write("prefabs/lost.prefab", "{ entities = {\nroot = { prefab = 'prefabs/dor.prefab' } } }");
    let outcome = project.run("check");
    let expected = [
        ("scripts/broken.lua:2:", "Expected"),
        ("scripts/conf.lua:2:", "there is no level 'prefabs/first.prefab'"),
        ("data/items.data:2:", "axe: expected number, got string"),
        ("prefabs/level.prefab:2:", "has no entity 'knob' to override"),
        ("prefabs/level.prefab:3:", "assets/gone.glb: no such file"),
        ("prefabs/level.prefab:4:", "RigidBody.mass: must be at least 0.001"),
        ("prefabs/level.prefab:5:", "did you mean 'Model'?"),
        ("prefabs/level.prefab:6:", "prefabs/gone.prefab: no such file"),
        ("prefabs/level.prefab:7:", "there is no entity 'nobody'"),
        ("prefabs/level.prefab:8:", "there is no entity 'nowhere'"),
        ("prefabs/level.prefab:9:", "the list has no element \"x\" to remove"),
        ("prefabs/level.prefab:10:", "did you mean 'position'?"),
        ("prefabs/lost.prefab:2:", "did you mean 'door.prefab'?"),
    ];
    for (place, message) in expected {
        let is_it = |line: &str| line.starts_with(place) && line.contains(message);
        assert!(outcome.stdout.lines().any(is_it), "no {place} {message} in:\n{}", outcome.stdout);
    }
    assert_has(&outcome.stdout, &format!("\n{} problems in 8 files\n", expected.len()));
    assert_eq!(outcome.code, 1);
}

#[test]
fn a_prefab_that_contains_itself_through_another_is_refused_with_the_chain() {
    let project = Project::with_main("function Main:start() world.instantiate('prefabs/a.prefab') end");
    project.write("prefabs/a.prefab", "{ entities = { root = {}, inner = { prefab = 'prefabs/b.prefab' } } }");
    project.write("prefabs/b.prefab", "{ entities = { root = { prefab = './prefabs/a.prefab' } } }");
    let chain =
        "prefabs/b.prefab:1:25: the prefab contains itself: prefabs/a.prefab -> prefabs/b.prefab -> prefabs/a.prefab";
    project.run("--headless --frames 1").fails_with(chain);
    assert_has(&project.run("check").stdout, chain);
}

#[test]
fn the_sample_game_has_no_problem() {
    assert_has(&Project::sample().run("check").succeeds(), "0 problems in");
}
