//! Physics with real files, real characters and the project's own layers. `tests/specs/physics` has its rules.

mod cloth;
mod layers;
mod ragdoll_files;

use crate::support::{Project, assert_has, corpus, has_gpu, repository};
use moonseed_base::{Reflect, Value, table_text::Document};

/// The sample game's gardener, cape and grass in `assets/`, and a main script with this body, which has `floor()` to call.
fn with_models(body: &str) -> Project {
    let project = Project::with_main(&format!(
        "local function floor()
            world.spawn({{ position = {{ 0, -0.5, 0 }}, components = {{ Shape = {{ size = {{ 40, 1, 40 }} }}, Collider = {{}} }} }})
        end
        {body}"
    ));
    for name in ["gardener.glb", "gardener.glb.ron", "cape.glb", "banner.glb", "grass.glb"] {
        project.copy(&repository().join("assets/models").join(name), &format!("assets/{name}"));
    }
    project
}

#[test]
fn the_knights_ragdoll_and_the_kits_stairs_pass_their_specs() {
    let Some(corpus) = corpus() else { return };
    let (project, tests) = (Project::with_main(""), repository().join("tests/integration"));
    project.copy(&tests.join("physics/knight.lua"), "tests/knight_spec.lua");
    project.copy(&tests.join("animation/knight/assets/Knight.glb.ron"), "assets/Knight.glb.ron");
    project.copy(&corpus.join("characters/Knight.glb"), "assets/Knight.glb");
    project.copy(&corpus.join("kit/dungeon/stairs.glb"), "assets/stairs.glb");
    project.run("ragdoll assets/Knight.glb --out assets/draft.ragdoll").succeeds();
    let mut tiny = Document::parse("draft", project.read("assets/draft.ragdoll").as_bytes()).unwrap().into_value();
    for hand in ["hand.l", "hand.r"] {
        assert_ne!(*tiny.get_path(&["bodies", hand]), Value::Nil);
        tiny.set_path(&["bodies", hand, "mass"], 0.001_f64.to_value());
        tiny.set_path(&["bodies", hand, "size"], vec![0.005_f64; 3].to_value());
    }
    project.write("assets/tiny_hands.ragdoll", Document::new("tiny", tiny).to_text());
    let said = project.run("test").succeeds();
    println!("{said}");
    assert_has(&said, "\n24 passed, 0 failed");
}

/// Ragdolls that lose limbs, a chain that breaks, agents, triggers, cloth and plants, all in each other's way.
const BUSY: &str = "
    local v = vector.create
    function Main:start()
        floor()
        self.heard, self.dolls = 0, {}
        world.spawn({ components = { NavMesh = { size = { 40, 10, 40 } }, Wind = {} } })
        world.spawn({ components = { Collider = { size = { 6, 2, 6 }, trigger = true } } }):on(self, 'trigger_entered', 'count')
        local above
        for index = 1, 40 do
            local place = v(math.cos(index) * 9, 0, math.sin(index) * 9)
            world.spawn({ position = place, components = { NavAgent = { destination = -place }, CharacterController = {} } })
            world.spawn({ position = place / 2, components = { Model = { source = 'assets/grass.glb' }, Foliage = {} } })
        end
        for index = 1, 6 do
            local joint = { kind = 'ball', other = above, anchor = { -0.6, 0, 0 }, break_force = 150 }
            above = world.spawn({ position = { index * 1.2, 8, 0 }, components = { RigidBody = {}, Collider = {}, Joint = joint, NavObstacle = {} } })
            above:on(self, 'contact_began', 'count')
            self.dolls[index] = world.spawn({
                position = { index / 4, index, 0 },
                components = { Model = { source = 'assets/gardener.glb' }, Animator = { clip = 'Cheer' }, Ragdoll = { profile = 'active' } },
                children = { { components = { Model = { source = 'assets/cape.glb' }, Socket = { joint = 'chest' }, Cloth = { parts = { 'coarse' } } } } },
            }):get('Ragdoll')
        end
    end
    function Main:count() self.heard += 1 end
    function Main:update()
        local doll = self.dolls[time.ticks() // 30 % 6 + 1]
        if time.ticks() % 30 == 0 then
            doll.profile = doll.profile == 'limp' and 'active' or 'limp'
            doll:dismember(random.stream('cuts'):pick({ 'head', 'left_arm', 'right_leg' }))
        end
        if time.ticks() == 400 then
            print(self.heard > 40, #world.query('Ragdoll') > 12, world.query('Joint')[1]:get('Joint').broken)
        end
    end";

#[test]
fn all_of_it_hashes_the_same_in_other_processes_on_any_number_of_threads_and_across_a_snapshot() {
    let project = with_models(BUSY);
    assert_eq!(project.run("--headless --frames 400 --threads 1 --record run.replay").succeeds(), "true\ttrue\ttrue\n");
    for threads in [2, 5] {
        let replayed = project.run(&format!("--headless --replay run.replay --threads {threads}"));
        assert_has(&replayed.stderr, "replayed 400 ticks with no divergence");
    }
    if has_gpu() {
        // Cloth and plants move only in a game that is seen.
        let seen = project.run("--headless --replay run.replay --screenshot seen.png --size 64x64");
        assert_has(&seen.stderr, "replayed 400 ticks with no divergence");
    }
    project.spec(
        "snapshot",
        "local snapshots = require('engine.snapshots')
        it('goes on alike', function()
            world.start_game()
            world.step(100)
            local snapshot, hashes = snapshots.take(), {}
            for tick = 1, 200 do world.step(); hashes[tick] = snapshots.hash() end
            snapshots.restore(snapshot)
            for tick = 1, 200 do world.step(); assert.equal(hashes[tick], snapshots.hash()) end
        end)",
    );
    assert_has(&project.run("test").succeeds(), "1 passed, 0 failed");
}
