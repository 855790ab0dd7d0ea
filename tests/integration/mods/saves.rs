//! Saved games, with mods that come and go.

use super::{DATA, add_main, game, script};
use crate::support::{Live, assert_has, assert_lacks};

#[test]
fn a_missing_mods_data_is_kept_through_later_saves() {
    let project = game();
    let pet = "{ format = 1, entities = { root = { name = 'Pet', components = { pet = {} } } } }";
    let placed = "{ entities = { kept = { prefab = 'prefabs/pet.prefab', name = 'Kept' }, fled = { name = 'Fled' } } }";
    project.write("mods/pets/prefabs/pet.prefab", pet);
    project.write("mods/pets/prefabs/level.prefab.patch", placed);
    project.write("mods/pets/scripts/conf.lua", "return { version = '2.1' }");
    script(&project, "pets", "pet", "return behaviour.define({ state = { tricks = 0 } })");
    script(&project, "pets", "kennel", "return { bones = 0 }");
    add_main(
        &project,
        "pets",
        "function Main:start()
            for _ = 1, 5 do world.spawn():destroy() end
            self.toy, self.pet = world.spawn({ name = 'Toy' }), world.instantiate('prefabs/pet.prefab', { position = { 1, 2, 3 } })
            self.bag = { 'ball' }
            local pet, kept = self.pet:get('pet'), world.find('Kept')
            pet.bag, pet.friend, kept:get('pet').tricks, kept.position = self.bag, world.find('Guard'), 4, vector.create(7, 0, 0)
            world.find('Fled'):destroy()
            require('kennel').bones = 9
        end",
    );
    let start =
        |arguments: &str| Live::start_with(&project, project.command(&format!("--headless --console {arguments}")));
    let save = "require('engine.saves').write('slot')";
    let mut live = start("");
    live.run(save);
    live.quit();
    assert_has(&project.read(&format!("{DATA}/saves/slot.save")), "version = \"2.1.0\"");

    std::fs::rename(project.path("mods"), project.path("away")).unwrap();
    for health in [5, 6] {
        let mut live = start("--load slot");
        assert_eq!(live.ask("world.find('Pet'), world.find('Kept')"), "nil nil");
        live.run(&format!("local guard, shared = world.find('Guard'):get('guard'), {{}} guard.health = {health}"));
        live.run(&format!("main.a = {{ 1 }} main.b = main.a world.spawn() {save}"));
        assert_has(&live.quit(), "it was saved with the mod 'pets', which is missing or off; that mod's data is kept");
    }

    let mut live = start("--load slot");
    live.run("require('engine.levels').load('prefabs/level.prefab') require('engine.saves').write('next level')");
    live.run("require('engine.saves').load('slot')");
    std::fs::rename(project.path("away"), project.path("mods")).unwrap();
    live.wait_for("world.find('Pet')");
    assert_eq!(live.ask("#world.query('pet'), world.find('Kept'):get('pet').tricks, require('kennel').bones"), "2 4 9");
    live.run("require('engine.saves').load('next level')");
    assert_eq!(live.ask("world.find('Pet'), world.find('Kept'):get('pet').tricks, require('kennel').bones"), "nil 0 9");
    live.quit();

    let mut live = start("--load slot");
    live.run("_G.own = world.root():get('mods.pets.main') _G.pet = own.pet:get('pet')");
    assert_eq!(
        live.ask("own.pet.position.y, own.toy.name, pet.bag == own.bag, pet.bag[1], pet.friend:get('guard').health, main.b[1]"),
        "2 Toy true ball 6 1"
    );
    assert_eq!(
        live.ask("world.find('Kept'):get('pet').tricks, world.find('Kept').position.x, world.find('Fled'), require('kennel').bones"),
        "4 7 nil 9"
    );
    assert_lacks(&live.quit(), "warning");
}

#[test]
fn a_new_mod_starts_in_an_old_save_and_a_missing_level_names_its_mod() {
    let project = game();
    let mut live = Live::start(&project);
    live.run("require('engine.saves').write('old')");
    live.quit();
    project.write("mods/cave/prefabs/cave.prefab", "{ format = 1, entities = { root = {} } }");
    add_main(&project, "cave", "function Main:start() require('engine.levels').load('prefabs/cave.prefab') end");
    let mut live = Live::start_with(&project, project.command("--headless --console --load old"));
    assert_eq!(live.ask("(require('engine.levels').current())"), "prefabs/cave.prefab");
    live.run("require('engine.saves').write('new')");
    live.quit();
    project.run("mod disable cave").succeeds();
    project
        .run("--headless --frames 1 --load new")
        .fails_with("it was saved with the mod 'cave', which is missing or off");
}
