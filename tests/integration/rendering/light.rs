//! Light obeys physics.

use super::{film, measured, with_methods};
use crate::support::{Picture, has_gpu, sources::encoded};

const WALL: &str = "add({ 0, 0, -0.5 }, { Shape = { size = { 40, 40, 1 }, colour = { 1, 1, 1 }, material = 'assets/chalk.material' } })";

fn lit_wall(body: &str) -> Picture {
    let project = measured(&format!("{WALL}; {body}"));
    project.write("assets/chalk.material", "{ roughness = 1 }");
    Picture::of(&project)
}

#[test]
fn a_white_sphere_vanishes_in_a_white_sky() {
    if !has_gpu() {
        return;
    }
    let spheres = "for at = 0, 9 do
        local material = require('engine.materials').create({ metallic = at % 2, roughness = math.floor(at / 2) / 4 })
        add({ math.floor(at / 2) * 1.2 - 2.4, at % 2 * 2 - 1, 0 }, { Shape = { kind = 'sphere', colour = white, material = material } })
    end";
    for image in ["nil", "'assets/white.hdr'"] {
        let picture_with = |white: &str| {
            let project = measured(&format!(
                "local one, white = vector.one, {white}; {spheres}
                add(black, {{ Sky = {{ zenith = one, horizon = one, ground = one, ambient = 1, brightness = 0.5, image = {image} }} }})"
            ));
            let white = image::Rgb32FImage::from_pixel(64, 32, image::Rgb([1.0; 3]));
            project.write("assets/white.hdr", encoded(white, image::ImageFormat::Hdr));
            Picture::of(&project)
        };
        let error = |picture: &Picture| {
            let pixels = (0..160).flat_map(|x| (0..120).flat_map(move |y| picture.light(x, y)));
            pixels.map(|light| (light / 0.5 - 1.0).abs()).fold(0.0, f64::max)
        };
        let [white, grey] = ["vector.one", "vector.one * 0.9"].map(|colour| error(&picture_with(colour)));
        assert!(white < 0.03 && grey > 0.1, "{white} {grey} with {image}");
    }
}

#[test]
fn light_falls_off_with_the_inverse_square() {
    if !has_gpu() {
        return;
    }
    for kind in ["PointLight", "SpotLight"] {
        let at = |metres: f64| {
            let lamp = format!("add({{ 0, 0, {metres} }}, {{ {kind} = {{ intensity = 0.9, range = 1000 }} }})");
            lit_wall(&lamp).light(80, 60)[0] * metres * metres / 0.9
        };
        let whiteness = [1.0, 2.0, 3.0, 4.0].map(at);
        assert!(whiteness.iter().all(|it| (it / whiteness[0] - 1.0).abs() < 0.03), "{kind}: {whiteness:?}");
        assert!((whiteness[0] - 1.0).abs() < 0.05, "an intensity of 1 makes paper white, not {}", whiteness[0]);
    }
}

#[test]
fn sunlight_follows_the_cosine() {
    if !has_gpu() {
        return;
    }
    let at = |angle: f64| {
        let sun = format!(
            "add(black, {{ Sun = {{ colour = vector.one, intensity = 0.8 }} }}).rotation = quat.from_euler(0, {angle}, 0)"
        );
        lit_wall(&sun).light(80, 60)[0] / angle.cos()
    };
    let all = [0.0, 0.5, 1.0].map(at);
    assert!(all.iter().all(|it| (it / all[0] - 1.0).abs() < 0.03), "{all:?}");
}

#[test]
fn a_thousand_lights_in_tiles_equal_a_loop_over_all() {
    if !has_gpu() {
        return;
    }
    let picture_with = |is_tiled: bool, count: u32| {
        Picture::of(&measured(&format!(
            "rendering.configure({{ tiles_lights = {is_tiled} }})
            local function within(size) return vector.create(math.random() - 0.5, math.random() - 0.5, math.random() - 1) * size end
            add({{ 0, 0, -7 }}, {{ Shape = {{ size = {{ 12, 8, 1 }} }} }})
            local glass = require('engine.materials').create({{ alpha = 'blend', opacity = 0.5 }})
            for at = 1, 60 do add(within(6), {{ Shape = {{ size = vector.one * 0.6, material = at % 5 == 0 and glass or nil }} }}) end
            for at = 1, {count} do
                -- The last few hundred are all in the same tiles.
                local light = {{ intensity = 0.03, range = 0.6 + math.random() * 2, colour = vector.abs(within(1)) }}
                local lamp = add(within(at > 700 and 1 or 7), {{ [at % 3 == 0 and 'SpotLight' or 'PointLight'] = light }})
                lamp.rotation = quat.look(within(1) + vector.create(0, 0, 0.3))
            end"
        )))
    };
    let tiled = picture_with(true, 1000);
    assert_eq!(tiled.count_differing(&picture_with(false, 1000), 1), 0);
    assert!(tiled.count_differing(&picture_with(true, 990), 1) > 10, "the last lights count too");
}

#[test]
fn the_four_nearest_casting_lights_have_shadows() {
    if !has_gpu() {
        return;
    }
    // Each has a blocker between it and the wall. The sixth from the middle is nearest of all, but casts none.
    let picture = lit_wall(
        "for at, x in ipairs({ -1, 1, -2, 2.2, -3.1, 0 }) do
            local light = { intensity = 0.1, range = 0.9, casts_shadow = at < 6 }
            add({ x, 0.4, 0.4 }, { [at == 2 and 'SpotLight' or 'PointLight'] = light }):look_at(vector.create(x, 0, 0))
            add({ x, 0.2, 0.2 }, { Shape = { size = { 0.2, 0.1, 0.1 } } })
        end",
    );
    let is_shaded = |x: f64| picture.brightness((80.0 + x * 20.8) as u32, 61) < 25;
    assert_eq!([-1.0, 1.0, -2.0, 2.2, -3.1, 0.0].map(is_shaded), [true, true, true, true, false, false]);
}

#[test]
fn the_edge_of_a_shadow_stays_put_while_the_camera_moves() {
    if !has_gpu() {
        return;
    }
    // Each step is a whole pixel of the wall, and no whole number of the shadow map's texels.
    let project = measured(
        "rendering.configure({ shadow_size = 128 }); add({ 0, 0, -0.5 }, { Shape = { size = { 40, 40, 1 } } })
        add(black, { Sun = { shadow_distance = 20 } }).rotation = quat.from_euler(0.1, 0.1, 0.4)
        add({ 0.6, -0.6, 8 }, { Shape = { size = { 2, 2, 2 }, kind = 'sphere' } })",
    );
    let step = "function Main:update() self.camera.position += vector.create(5 * math.tan(math.pi / 6) / 60, 0, 0) end";
    let (pictures, _) = film(&with_methods(project, step), 8);
    let row = |tick: u32| (40..120).map(|x| pictures[tick as usize].brightness(x - tick, 60)).collect::<Vec<_>>();
    assert!(row(0).iter().any(|&it| it < 10) && row(0).iter().any(|&it| (60..160).contains(&it)), "{:?}", row(0));
    for tick in 1..8 {
        assert!(row(0).iter().zip(row(tick)).all(|(a, b)| (a - b).abs() <= 4), "{:?}\n{:?}", row(0), row(tick));
    }
}

#[test]
fn fog_hides_by_the_exponential_of_the_distance() {
    if !has_gpu() {
        return;
    }
    let picture = lit_wall("add(black, { Fog = { colour = vector.one, density = 0.25, start = 1 } })");
    assert!((picture.light(80, 60)[0] - (1.0 - (-1.0_f64).exp())).abs() < 0.01);
}

#[test]
fn the_eye_adapts_to_a_mid_grey_in_its_own_time() {
    if !has_gpu() {
        return;
    }
    let project = measured(
        "self.post.auto_exposure, self.post.adaptation_time = true, 5 / 60
        self.sky = add(black, { Sky = { zenith = vector.one, horizon = vector.one, ground = vector.one, brightness = 0.1 } }):get('Sky')",
    );
    let brighten = "function Main:update() self.sky.brightness = time.ticks() < 3 and 0.1 or 0.4 end";
    let greys: Vec<f64> = film(&with_methods(project, brighten), 40).0.iter().map(|it| it.light(80, 60)[0]).collect();
    let dazzled = greys.iter().copied().fold(0.0, f64::max);
    assert!((greys[0] - 0.18).abs() < 0.01 && dazzled > 0.5 && (greys[39] - 0.18).abs() < 0.01, "{greys:?}");
}

#[test]
fn bloom_has_no_threshold_and_makes_no_light() {
    if !has_gpu() {
        return;
    }
    let picture_with = |bloom: f64| {
        Picture::of(&measured(&format!(
            "self.post.bloom = {bloom}; add(black, {{ Shape = {{ colour = vector.one * 0.7, glow = 1, size = {{ 2, 2, 0.1 }} }} }})"
        )))
    };
    let [sharp, bloomed] = [0.0, 0.5].map(picture_with);
    assert!(sharp.brightness(105, 60) == 0 && bloomed.brightness(105, 60) > 20);
    let sum = |it: &Picture| (0..160).flat_map(|x| (0..120).map(move |y| it.light(x, y)[0])).sum::<f64>();
    assert!((sum(&bloomed) / sum(&sharp) - 1.0).abs() < 0.05, "{} {}", sum(&bloomed), sum(&sharp));
}
