//! Cloth at other rates, on the screen, and with its files saved.

use super::with_models;
use crate::support::{Live, Picture, assert_has, assert_lacks, has_gpu, repository, wait_until};

/// Frames only blend between ticks, so the rate that could matter is the tick's.
#[test]
fn a_cape_hangs_and_trails_alike_at_30_and_at_144_ticks_a_second() {
    let project = with_models("");
    project.spec(
        "rates",
        "it('hangs, and then trails', function()
            local cloth = { parts = { 'coarse' }, drives = { 'fine' }, flutter = 0, damping = 4, colliders = { { radius = 0.2, offset = { 0, -0.2, 0 } } } }
            local cape = world.spawn({ components = { Model = { source = 'assets/cape.glb' }, Cloth = cloth } })
            for _, speed in ipairs({ 0, 3 }) do
                for _ = 1, math.round(5 / time.tick_length()) do
                    cape.position += vector.create(0, 0, -speed * time.tick_length())
                    world.step()
                end
                for _, point in ipairs(cape:get('Cloth'):particles()) do print('at', point - cape.position) end
            end
        end)",
    );
    let [slow, fast] = [30, 144].map(|rate| {
        project.write("scripts/conf.lua", format!("return {{ tick_rate = {rate} }}"));
        let said = project.run("test").succeeds();
        let numbers = said.lines().filter_map(|line| line.strip_prefix("at\t")).flat_map(|line| line.split(", "));
        numbers.map(|number| number.parse().unwrap()).collect::<Vec<f64>>()
    });
    assert_eq!((slow.len(), fast.len()), (2 * 63 * 3, 2 * 63 * 3));
    let furthest = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    println!("the two rates differ by {:.4} m", furthest(&slow, &fast));
    assert!(furthest(&slow, &fast) < 0.02);
    assert!(furthest(&slow[..189], &slow[189..]) > 0.15);
}

#[test]
fn a_game_cannot_ask_where_cloth_is() {
    let project = with_models(
        "function Main:start()
            self.flag = world.spawn({ components = { Model = { source = 'assets/banner.glb' }, Cloth = { pins = 'left' } } })
        end
        function Main:update() self.flag:get('Cloth'):particles() end",
    );
    project.run("--headless --frames 2").fails_with("no part of the simulation");
}

#[test]
fn a_flag_is_drawn_where_it_hangs() {
    if !has_gpu() {
        return;
    }
    let project = with_models(
        "function Main:start()
            world.spawn({ position = { 0.7, -0.7, 2.2 }, components = { Camera = {} } })
            local model = { source = 'assets/banner.glb', tint = { 1, 0, 0 }, glow = 2 }
            world.spawn({ components = { Model = model, Cloth = { pins = 'left' } } })
        end",
    );
    let [stiff, hanging] = [1, 400].map(|ticks| {
        project.run(&format!("--headless --frames {ticks} --validate --size 160x120 --screenshot shot.png")).succeeds();
        let (picture, is_red) =
            (Picture::open(&project.path("shot.png")), |[red, green, _]: [i32; 3]| red > green + 60);
        [is_red(picture.at(105, 46)), (30..70).any(|x| is_red(picture.at(x, 88)))]
    });
    assert_eq!([stiff, hanging], [[true, false], [false, true]]);
}

#[test]
fn cloth_follows_its_model_and_a_missing_part_is_reported_with_its_line() {
    let project = with_models("function Main:start() world.instantiate('prefabs/cape.prefab') end");
    project.write(
        "prefabs/cape.prefab",
        "{ entities = { root = { components = { Model = { source = 'assets/cape.glb' },\nCloth = { parts = { 'coarse' } } } } } }",
    );
    let mut game = Live::start(&project);
    game.wait_ticks(3);
    assert_lacks(&game.log(), "error");
    project.copy(&repository().join("assets/models/banner.glb"), "assets/cape.glb");
    let message = "prefabs/cape.prefab:2: Cloth.parts: the model has no part 'coarse'";
    wait_until("the error", || game.log().contains(message));
    assert_has(&project.run("check").stdout, message);
}
