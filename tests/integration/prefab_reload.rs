//! Saves of prefabs and data files under a running game.

use crate::support::{Live, Project, assert_has, assert_lacks};

const LEVEL: &str = "-- Typed by hand.
{ entities = { root = {},
  a = { name = 'A', prefab = 'prefabs/goblin.prefab' },
  b = { name = 'B', prefab = 'prefabs/goblin.prefab', components = { goblin = { speed = 9 } } }, -- The fast one.
} }";

fn goblins() -> Project {
    let project = Project::with_main(
        "function Main.mind(name) return world.find(name):get('goblin') end
        Main.prefabs = require('engine.prefabs')",
    );
    project.write("scripts/conf.lua", "return { level = 'prefabs/level.prefab' }");
    project.script("goblin", "return behaviour.define({ properties = { speed = 1 }, state = { kills = 0 } })");
    project.write("prefabs/goblin.prefab", "{ entities = { root = { components = { goblin = { speed = 2 } } } } }");
    project.write("prefabs/level.prefab", LEVEL);
    project
}

const SPEEDS: &str = "main.mind('A').speed, main.mind('B').speed";

#[test]
fn instances_follow_a_saved_base_and_keep_their_overrides_and_their_state() {
    let project = goblins();
    let mut game = Live::start(&project);
    game.run("main.mind('A').kills = 7");
    let report =
        game.save(|it| it.edit("prefabs/goblin.prefab", "speed = 2 } } }", "speed = 3 } } }, hat = { name = 'Hat' }"));
    assert_eq!(report, "reloaded prefabs/goblin.prefab\n");
    assert_eq!(game.ask(&format!("{SPEEDS}, main.mind('A').kills, #world.find('B'):children()")), "3 9 7 1");
}

#[test]
fn a_broken_save_changes_nothing_and_the_next_good_one_applies() {
    let project = goblins();
    let mut game = Live::start(&project);
    for (from, to, message) in [
        ("speed = 2", "speed = = 3", "error: prefabs/goblin.prefab:1:59: expected a value"),
        (
            "= = 3",
            "= 'fast'",
            "error: prefabs/goblin.prefab:1:51: entities.root.components.goblin.speed: expected number",
        ),
        ("root = {", "root = { prefab = 'prefabs/level.prefab',", "the prefab contains itself"),
    ] {
        assert_has(&game.save(|it| it.edit("prefabs/goblin.prefab", from, to)), message);
        assert_eq!(game.ask(SPEEDS), "2 9");
    }
    game.save(|it| {
        it.write("prefabs/goblin.prefab", "{ entities = { root = { components = { goblin = { speed = 4 } } } } }")
    });
    assert_eq!(game.ask(SPEEDS), "4 9");
}

#[test]
fn a_script_and_a_prefab_that_are_saved_together_are_held_back_together() {
    let project = goblins();
    let mut game = Live::start(&project);
    game.save(|it| it.edit("scripts/goblin.lua", "return", "return return"));
    assert_has(
        &game.save(|it| it.edit("prefabs/goblin.prefab", "speed = 2", "speed = 5")),
        "error: scripts/goblin.lua",
    );
    assert_eq!(game.ask(SPEEDS), "2 9");
    game.edit("goblin", "return return", "return");
    assert_eq!(game.ask(SPEEDS), "5 9");
}

#[test]
fn a_renamed_property_takes_its_values_along_if_its_former_name_is_declared() {
    let project = goblins();
    let mut game = Live::start(&project);
    let paces = SPEEDS.replace("speed", "pace");
    let report = game.edit("goblin", "speed = 1", "pace = 1");
    assert_has(
        &report,
        "warning: prefabs/level.prefab:4:81: entities.b.components.goblin.speed: there is no such property",
    );
    assert_eq!(game.ask(&paces), "1 1");
    game.run("main.prefabs.save('prefabs/level.prefab')");
    assert_eq!(project.read("prefabs/level.prefab"), LEVEL);

    assert_lacks(&game.edit("goblin", "pace = 1", "pace = { default = 1, formerly = 'speed' }"), "warning");
    assert_eq!(game.ask(&paces), "2 9");
    game.run("main.mind('A').pace = 6");
    game.edit(
        "goblin",
        "pace = { default = 1, formerly = 'speed' }",
        "rate = { default = 1, formerly = { 'speed', 'pace' } }",
    );
    assert_eq!(game.ask(&SPEEDS.replace("speed", "rate")), "6 9");
    game.run("main.prefabs.save('prefabs/level.prefab')");
    assert_has(&project.read("prefabs/level.prefab"), "rate = 9,");
}

#[test]
fn saving_a_level_after_its_base_was_edited_makes_no_diff_and_one_edit_makes_one_line() {
    let project = goblins();
    project.run("prefab fmt").succeeds();
    let before = project.read("prefabs/level.prefab");
    let mut game = Live::start(&project);
    game.save(|it| it.edit("prefabs/goblin.prefab", "speed = 2", "speed = 9"));
    game.run("for _ = 1, 100 do main.prefabs.save('prefabs/level.prefab') end");
    assert_eq!(project.read("prefabs/level.prefab"), before);

    game.run("main.prefabs.set('prefabs/level.prefab', 'b', 'components/goblin/speed', 0.1)");
    game.run("main.prefabs.save('prefabs/level.prefab')");
    assert_has(&before, "-- The fast one.");
    assert_eq!(project.read("prefabs/level.prefab"), before.replace("speed = 9", "speed = 0.1"));
}

#[test]
fn a_file_that_changes_on_disk_is_merged_with_unsaved_edits() {
    let project = goblins();
    let mut game = Live::start(&project);
    game.run("main.prefabs.set('prefabs/level.prefab', 'a', 'components/goblin/speed', 7)");
    game.save(|it| it.edit("prefabs/level.prefab", "speed = 9", "speed = 8"));
    assert_eq!(game.ask(&format!("{SPEEDS}, unpack(main.prefabs.unsaved())")), "7 8 prefabs/level.prefab");
}

#[test]
fn a_game_whose_level_is_broken_starts_once_it_is_mended() {
    let project = goblins();
    project.edit("prefabs/goblin.prefab", "{ entities", "{ entities entities");
    project.run("--headless --frames 1").fails_with("the first level: prefabs/goblin.prefab:1:3:");
    let mut game = Live::start(&project);
    game.save(|it| it.edit("prefabs/goblin.prefab", "entities entities", "entities"));
    assert_eq!(game.ask(SPEEDS), "2 9");
}

#[test]
fn the_command_line_names_another_level_and_a_recording_remembers_it() {
    let project = goblins();
    project.write("prefabs/other.prefab", "{ entities = { root = { name = 'Other' } } }");
    project.edit(
        "scripts/main.lua",
        "Main.prefabs =",
        "function Main:start() print(world.find('Other')) end; Main.prefabs =",
    );
    let printed = project.run("--headless --frames 3 --level prefabs/other.prefab --record run.replay").succeeds();
    assert_has(&printed, "'Other'");
    assert_eq!(project.run("--headless --replay run.replay").succeeds(), printed);
    project.run("--headless --frames 1 --level prefabs/othr.prefab").fails_with("did you mean 'other.prefab'?");
}

#[test]
fn a_data_file_changes_in_place_and_one_that_breaks_its_shape_is_refused() {
    let project = Project::with_main(
        "local items = require('engine.data').load('data/items.data', { items = { fields = { id = '', cost = 1 } } })
        function Main:start() self.axe = items[1]; events.on('data_changed', print) end
        function Main.count() return #items end",
    );
    project.write("data/items.data", "{ { id = 'axe', cost = 5 } }");
    let mut game = Live::start(&project);
    let report = game.save(|it| it.write("data/items.data", "{ { id = 'bow' }, { id = 'axe', cost = 6 } }"));
    assert_eq!(report, "data/items.data\nreloaded data/items.data\n");
    assert_eq!(game.ask("main.axe.cost, main.count()"), "6 2");

    assert_has(
        &game.save(|it| it.edit("data/items.data", "6", "7, weight = 2")),
        "data/items.data:1:43: [2].weight: there is no",
    );
    assert_eq!(game.ask("main.axe.cost"), "6");
    game.edit("main", "cost = 1", "cost = 1, weight = 0");
    assert_eq!(game.ask("main.axe.cost, main.axe.weight"), "7 2");
}

#[test]
fn a_behaviour_that_is_written_after_the_prefab_that_names_it_joins_its_instances() {
    let project = Project::with_main("function Main:start() self.door = world.instantiate('prefabs/door.prefab') end");
    project.write("prefabs/door.prefab", "{ entities = { root = { components = { latch = { turns = 2 } } } } }");
    let mut game = Live::start(&project);
    game.save(|it| it.script("latch", "return behaviour.define({ properties = { turns = 1 } })"));
    assert_eq!(game.ask("main.door:get('latch').turns"), "2");
}
