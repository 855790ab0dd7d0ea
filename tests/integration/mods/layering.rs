//! What mods add, replace and patch, in which order, and how a running game follows them.

use super::{DATA, add_main, game, patch_guard, play, script, zip};
use crate::support::{Live, assert_has, assert_lacks};

const GUARD: &str = "world.find('Guard'):get('guard')";

#[test]
fn a_mod_adds_replaces_and_patches() {
    let project = game();
    patch_guard(&project, "more", "speed = 4");
    script(&project, "more", "rules", "return { damage = function() return 50 end }");
    project.write("mods/more/scripts/conf.lua", "return { input = { actions = { wave = { 'k' } } } }");
    project.write("mods/more/prefabs/dog.prefab", "{ format = 1, entities = { root = { name = 'Dog' } } }");
    project.write("mods/more/prefabs/level.prefab.patch", "{ entities = { dog = { prefab = 'prefabs/dog.prefab' } } }");
    let items = "local items = require('engine.data').load('data/items.data').items";
    let changed = project.read("data/items.data").replace("price = 8", "price = 2");
    project.write("cheap.data", changed);
    project.write("mods/more/data/items.data.patch", project.run("prefab diff data/items.data cheap.data").succeeds());
    project.edit("data/items.data", "items = { {", "items = { { id = 'net', price = 1 }, {");
    add_main(
        &project,
        "more",
        &format!(
            "{items} function Main:late_update() local guard = {GUARD}
            if time.ticks() == 2 then print(guard.health, guard.speed, guard.damage, world.find('Dog') ~= nil,
                items[2].price, items[3].price, input.is_down('wave')) end end"
        ),
    );
    assert_has(&play(&project).stdout, "10\t4\t50\ttrue\t5\t2\tfalse\n");
    project.run("check").succeeds();
}

#[test]
fn mods_are_found_as_folders_and_zips_in_every_place() {
    let project = game();
    let says = |name: &str| format!("print('{name}')");
    project.write("mods/flat.zip", zip(&[("scripts\\main.lua", &says("flat"))]));
    project.write("mods/wrapped-1.2.ZIP", zip(&[("wrapped/scripts/main.lua", &says("wrapped")), ("__MACOSX/x", "")]));
    project.write(&format!("{DATA}/mods/Über mod 1.0/scripts/main.lua"), format!("\u{feff}{}\r\n", says("own")));
    project.write("elsewhere/named/scripts/main.lua", says("named"));
    assert_eq!(project.run("--headless --frames 1 --mods elsewhere").succeeds(), "flat\nnamed\nwrapped\nown\n");
    project.run("--headless --frames 1 --mods nowhere").fails_with("nowhere: there is no such folder");
}

#[test]
fn a_game_whose_conf_requires_its_name_finds_its_mods_and_speaks_once() {
    let project = game();
    project.write("scripts/title.lua", "print('once') return 'Game'");
    project.edit("scripts/conf.lua", "'Game'", "require('title')");
    project.write(&format!("{DATA}/mods/own/scripts/main.lua"), "print('own')");
    assert_eq!(project.run("--headless --frames 1").succeeds(), "once\nown\n");
}

#[test]
fn the_order_is_by_dependencies_then_the_players_then_by_name() {
    let project = game();
    for (name, conf) in [("a", "depends = { d = '>=1.2 <2' }"), ("b", ""), ("c", ""), ("d", "version = '1.3'")] {
        project.write(&format!("mods/{name}/scripts/conf.lua"), format!("return {{ {conf} }}"));
        add_main(&project, name, &format!("function Main:start() print('{name}') end"));
    }
    let order = || project.run("--headless --frames 1").succeeds().replace('\n', "");
    assert_eq!(order(), "bcda");
    project.run("mod order a d c").succeeds();
    assert_eq!(order(), "dacb");
    assert_has(&project.run("mod disable d").succeeds(), "a 0.0.0: off, as it needs the mod 'd', which is off");
    assert_eq!(order(), "cb");
    project.run("mod enable dd").fails_with("there is no mod 'dd'");
}

#[test]
fn what_cannot_load_is_off_and_says_why() {
    let project = game();
    let mods = [
        ("lonely", "depends = { 'absent' }", "it needs the mod 'absent', which is missing"),
        ("hen", "depends = { 'egg' }", "hen -> egg -> hen"),
        ("egg", "depends = { 'hen' }", "egg -> hen -> egg"),
        ("picky", "depends = { fine = '^2' }", "the mod 'fine' in version ^2, and that has 1.0.0"),
        ("modern", "depends = { game = '>=2' }", "the game in version >=2, and that has 1.4.0"),
        ("odd", "version = 'new'", "mods/odd/scripts/conf.lua: version: expected a version"),
        ("broken", "version = ", "mods/broken/scripts/conf.lua:1:"),
        ("fine", "version = 1", ""),
    ];
    for (name, conf, _) in mods {
        project.write(&format!("mods/{name}/scripts/conf.lua"), format!("return {{ {conf} }}"));
        add_main(&project, name, &format!("print('{name}')"));
    }
    let (played, checked) = (play(&project), project.run("check"));
    assert_eq!((played.stdout.as_str(), checked.code), ("fine\nthe game goes on\n", 1));
    for (name, _, cause) in &mods[..7] {
        let line = played.stderr.lines().find(|line| line.contains(&format!("the mod '{name}' is off")));
        assert_has(line.unwrap_or(&played.stderr), cause);
        assert_has(&checked.stdout, cause);
    }
}

#[test]
fn of_two_that_set_a_field_the_later_wins_and_check_names_both() {
    let project = game();
    patch_guard(&project, "tough", "health = 99, speed = 2");
    patch_guard(&project, "weak", "health = 3");
    project.write("mods/weak/prefabs/gone.prefab.patch", "{ entities = {} }");
    for (name, id, price) in [("tough", "axe", 1), ("weak", "axe", 2), ("other", "bow", 3)] {
        let edit = format!("{{ edit = {{ id = '{id}' }}, with = {{ price = {price} }} }}");
        project.write(
            &format!("mods/{name}/data/items.data.patch"),
            format!("{{ items = {{ ['$list'] = {{ {edit} }} }} }}"),
        );
    }
    project.write("mods/other/scripts/conf.lua", "return { verison = '1' }");
    let mut live = Live::start(&project);
    assert_eq!(live.ask(&format!("{GUARD}.health, {GUARD}.speed")), "3 2");
    live.run("require('engine.mods').set_order({ 'weak', 'tough' })");
    live.wait_for(&format!("{GUARD}.health == 99"));
    live.quit();
    let checked = project.run("check");
    assert_eq!(checked.code, 1);
    assert_has(&checked.stdout, "the mods 'weak' and 'tough' both set entities.root.components.guard.health of");
    assert_has(&checked.stdout, "'tough' wins");
    assert_has(&checked.stdout, "there is no prefabs/gone.prefab to patch");
    assert_has(&checked.stdout, "both set items[axe].price of data/items.data");
    ["speed", "other"].iter().for_each(|text| assert_lacks(&checked.stdout, text));
    assert_has(&checked.stderr, "did you mean 'version'?");
    patch_guard(&project, "weak", "speed = 2,\nhelth = 3");
    assert_has(&project.run("check").stdout, "mods/weak/prefabs/guard.prefab.patch:2:");
}

#[test]
fn a_running_game_follows_a_mod_that_comes_changes_and_goes() {
    let project = game();
    let mut live = Live::start(&project);
    let state = format!(
        "{GUARD}.health .. ' ' .. {GUARD}.damage .. ' ' .. #world.tagged('pet') .. ' ' .. require('rules').bonus"
    );
    let source = game();
    patch_guard(&source, "new", "health = 77");
    script(&source, "new", "rules", "local rules = { bonus = 0 }\nfunction rules.damage() return 50 end\nreturn rules");
    add_main(
        &source,
        "new",
        "require('rules').bonus = 5 function Main:start() world.spawn({ tags = { 'pet' } })
        require('engine.prefabs').set('prefabs/guard.prefab', 'root', 'components/guard/speed', 44) end",
    );
    std::fs::rename(source.path("mods"), project.path("mods")).unwrap();
    live.wait_for(&format!("{state} == '77 50 1 5'"));
    project.edit("mods/new/scripts/rules.lua", "50", "60");
    patch_guard(&project, "new", "health = 88");
    live.wait_for(&format!("{state} == '88 60 1 5'"));

    patch_guard(&project, "new", "health = = 1");
    live.wait_for_line(|line| line.contains("guard.prefab.patch:1:") && line.ends_with("the save was not applied"));
    assert_eq!(live.ask(&state), "88 60 1 5");
    patch_guard(&project, "new", "health = 88");
    live.run("require('engine.saves').write('slot') require('engine.saves').load('slot')");
    let refusal = live.save(|project| project.edit("mods/new/scripts/rules.lua", "60 end", "70"));
    assert_has(&refusal, "mods/new/scripts/rules.lua:3:");
    assert_eq!(live.ask(&state), "88 60 1 5");
    let updates = live.number(&format!("{GUARD}.updates"));
    live.run("require('engine.mods').set_enabled('new', false)");
    live.wait_for(&format!("{state} == '10 2 0 0' and {GUARD}.updates > {updates}"));
    assert_eq!(live.ask(&format!("{GUARD}.speed")), "1");
    project.edit("mods/new/scripts/rules.lua", "70", "70 end");
    live.run("require('engine.mods').set_enabled('new', true)");
    live.wait_for(&format!("{state} == '88 70 1 5'"));
    std::fs::remove_dir_all(project.path("mods/new")).unwrap();
    live.wait_for(&format!("{state} == '10 2 0 0'"));
}

#[test]
fn a_recording_with_mods_replays() {
    let project = game();
    add_main(&project, "dice", "function Main:update() self.last = math.random(1000) end");
    project.run("--headless --frames 60 --record run.replay").succeeds();
    project.run("--headless --replay run.replay").succeeds();
    project.run("mod disable dice").succeeds();
    project.run("--headless --replay run.replay").fails_with("noted at tick 1, mods: dice");
}
