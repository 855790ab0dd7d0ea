//! Transparency, particles, trails, flares, decals, outlines and cameras, by what they must come to.

use super::{film, hue, measured, with_methods};
use crate::support::{Picture, Project, assert_has, has_gpu, sources::png};

const LAMP: &str = "local function lamp(colour, more)
    more = more or {}; more.colour, more.unlit = colour, true; return require('engine.materials').create(more)
end";

fn assert_near(light: [f64; 3], expected: [f64; 3]) {
    assert!(light.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.015), "{light:?} is not {expected:?}");
}

fn with_particles(emitters: &str, body: &str) -> Project {
    let project = measured(&format!(
        "self.source = add(black, {{ Particles = {{ source = 'assets/a.particles' }} }}); {LAMP}; {body}"
    ));
    project.write("assets/a.particles", format!("{{ format = 1, emitters = {{ {emitters} }} }}"));
    project.write("assets/white.png", png(4, 4, |_, _| [255; 4]));
    project
}

const SQUARE: &str = "bursts = { { count = 1 } }, lifetime = 9, speed = 0, size = 2, texture = 'assets/white.png'";

#[test]
fn meshes_and_particles_blend_from_the_back_to_the_front() {
    if !has_gpu() {
        return;
    }
    let project = with_particles(
        &format!("{{ {SQUARE}, colour = {{ 0, 1, 0 }}, opacity = 0.5 }}"),
        "for z, colour in pairs({ [1] = { 1, 0, 0 }, [-1] = { 0, 0, 1 } }) do
            add({ 0, 0, z }, { Shape = { size = { 2, 2, 0.1 }, colour = vector.one, material = lamp(colour, { alpha = 'blend', opacity = 0.5 }) } })
        end",
    );
    assert_near(Picture::of(&project).light(80, 60), [0.5, 0.25, 0.125]);
    project.edit(
        "scripts/main.lua",
        "for z,",
        "self.camera.position = vector.create(0, 0, -5); self.camera:look_at(vector.zero); for z,",
    );
    assert_near(Picture::of(&project).light(80, 60), [0.125, 0.25, 0.5]);
}

#[test]
fn a_particle_fades_where_it_nears_a_surface() {
    if !has_gpu() {
        return;
    }
    let walls = "for x, z in pairs({ [-1] = -0.5, [0] = -2, [1] = 0.5 }) do add({ x * 0.7, 0, z }, { Shape = { size = { 0.4, 1, 0.001 } } }) end";
    let picture = Picture::of(&with_particles(&format!("{{ {SQUARE}, softness = 1 }}"), walls));
    let [half, whole, hidden] = [67, 80, 96].map(|x| picture.light(x, 60)[0]);
    assert!((half - 0.5).abs() < 0.03 && whole > 0.98 && hidden == 0.0, "{half} {whole} {hidden}");
}

#[test]
fn a_particle_flies_as_its_forces_say_through_its_curves_and_frames() {
    if !has_gpu() {
        return;
    }
    let project = with_particles(
        "{ bursts = { { count = 1 } }, lifetime = 0.6, direction = { 1, 0, 0 }, spread = 0, speed = 4, acceleration = { 0, -16, 0 },
            size = 0.5, opacity = { 1, 0.4 }, texture = 'assets/book.png', columns = 2 }",
        "",
    );
    project.write("assets/book.png", png(32, 16, |x, _| if x < 16 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }));
    let (pictures, _) = film(&project, 38);
    // After half a second it has gone 2 m and fallen 2 m.
    assert_near(pictures[29].light(121, 101), [0.5 / 6.0, 0.0, 0.5 * 5.0 / 6.0]);
    assert_eq!(pictures[37].share(|colour| colour != [0; 3]), 0.0);
}

#[test]
fn as_many_particles_live_as_rates_and_bursts_give() {
    if !has_gpu() {
        return;
    }
    let methods = "function Main:update()
        if time.ticks() == 10 then self.source:get('Particles'):burst(25) end
        self.source:get('Particles').emitting = time.ticks() < 20
    end
    function Main.frame() print(rendering.stats().particles) end";
    let project = with_methods(with_particles("{ rate = 600, lifetime = 0.25, prewarm = true }", ""), methods);
    let counts: Vec<i32> = film(&project, 42).1.lines().map(|line| line.parse().unwrap()).collect();
    assert!((counts[8] - 150).abs() <= 1 && (counts[18] - 175).abs() <= 1 && counts[41] == 0, "{counts:?}");
}

#[test]
fn a_bad_particles_file_names_its_line_and_field() {
    for (emitter, message) in [
        ("\nrate = -1", "assets/a.particles:2:"),
        ("rat = 1", "emitters[1]: EmitterDescription has no field 'rat'; did you mean 'rate'?"),
        ("lifetime = 31", "lifetime: must be above 0 and at most 30"),
        ("rate = 900000", "900000 particles would be alive at once; an emitter has at most 100000"),
        ("size = {}", "size: "),
        ("texture = 'assets/gone.png'", "assets/gone.png"),
    ] {
        let outcome = with_particles(&format!("{{ {emitter} }}"), "").run("check");
        assert_eq!(outcome.code, 1);
        assert_has(&outcome.stdout, message);
    }
}

#[test]
fn a_trail_follows_for_its_lifetime_and_a_teleport_cuts_it() {
    if !has_gpu() {
        return;
    }
    let project = measured("self.head = add({ -3, 0, 0 }, { Trail = { lifetime = 0.25, width = 0.5, opacity = 1 } })");
    let methods = "function Main:update()
        if time.ticks() == 14 then self.head:teleport(self.head.position + vector.create(2, 0, 0)) else self.head.position += vector.create(0.2, 0, 0) end
    end";
    let picture = film(&with_methods(project, methods), 20).0.remove(19);
    assert_eq!(
        [-2.6, -1.0, 0.7, 2.2, 3.4].map(|x| picture.brightness((80.0 + x * 20.8) as u32, 60) > 200),
        [false, true, false, true, false]
    );
}

#[test]
fn a_flare_shows_whole_until_its_middle_is_hidden() {
    if !has_gpu() {
        return;
    }
    let picture_with = |x: f64| {
        Picture::of(&measured(&format!(
            "add(black, {{ Flare = {{ size = {{ 4, 4 }} }} }}); add({{ {x}, 0, 1 }}, {{ Shape = {{ size = vector.one * 0.6 }} }})"
        )))
    };
    assert!(picture_with(0.7).brightness(95, 60) > 60);
    assert_eq!(picture_with(0.0).share(|colour| colour != [0; 3]), 0.0);
}

#[test]
fn a_decal_changes_colour_normal_and_roughness_within_its_box() {
    if !has_gpu() {
        return;
    }
    let shown = |target: &str| {
        let project = measured(&format!(
            "rendering.configure({{ show = '{target}' }})
            add({{ -2, 0, -0.5 }}, {{ Shape = {{ size = {{ 4, 9, 1 }} }} }})
            add({{ 2, 0, -0.5 }}, {{ Shape = {{ size = {{ 4, 9, 1 }}, takes_decals = false }} }})
            add(black, {{ Decal = {{ material = 'assets/mark.material', size = {{ 2, 1, 2 }} }} }}).rotation = quat.from_euler(math.pi / 2, 0, 0)"
        ));
        project
            .write("assets/mark.material", "{ colour = { 1, 0, 0 }, roughness = 0.1, normal_map = 'assets/tilt.png' }");
        project.write("assets/tilt.png", png(4, 4, |_, _| [204, 128, 230, 255]));
        let picture = Picture::of(&project);
        assert!((0..3).all(|at| (picture.at(40, 60)[at] - picture.at(90, 60)[at]).abs() <= 1), "{target}");
        [40, 70].map(|x| picture.at(x, 60))
    };
    assert!(shown("albedo")[1][0] > 250 && shown("albedo")[1][1] < 5);
    let ([flat, tilted], [rough, smooth]) = (shown("normals"), shown("roughness"));
    assert!(tilted[0] > flat[0] + 40 && smooth[0] < rough[0] - 60, "{flat:?} {tilted:?} {rough:?} {smooth:?}");
}

#[test]
fn an_outline_has_its_width_and_shows_through_walls_only_if_asked() {
    if !has_gpu() {
        return;
    }
    let picture = Picture::of(&measured(
        "local flat = { 2, 2, 0.001 }
        add({ -2, 0, 0 }, { Shape = { size = flat }, Outline = { colour = { 1, 0, 0 }, width = 3 } })
        add({ 2, 0, 0 }, { Shape = { size = flat }, Outline = { colour = { 0, 1, 0 }, through_walls = true } })
        add({ 0, -1.2, 1 }, { Shape = { size = { 9, 2, 0.1 } } })",
    ));
    let width =
        |columns: std::ops::Range<u32>, y, colour: &str| columns.filter(|&x| hue(&picture, x, y) == colour).count();
    assert_eq!(
        [width(0..40, 50, "r"), width(0..40, 75, "r"), width(120..160, 50, "g"), width(120..160, 75, "g")],
        [3, 0, 2, 2]
    );
}

#[test]
fn cameras_draw_to_parts_of_the_screen_and_to_materials() {
    if !has_gpu() {
        return;
    }
    let picture = Picture::of(&measured(&format!(
        "{LAMP}
        for x, colour in pairs({{ [50] = {{ 0, 1, 0 }}, [100] = {{ 0, 0, 1 }} }}) do
            add({{ x, 0, 0 }}, {{ Shape = {{ size = {{ 20, 20, 1 }}, colour = vector.one, material = lamp(colour) }} }})
        end
        add({{ 50, 0, 5 }}, {{ Camera = {{ corner = {{ 0.75, 0 }}, extent = {{ 0.25, 0.5 }} }} }})
        add({{ 100, 0, 5 }}, {{ Camera = {{ target = 'spy', target_width = 32, target_height = 16 }} }})
        add(black, {{ Shape = {{ colour = vector.one, material = lamp(vector.one, {{ colour_map = 'camera:spy' }}) }} }})"
    )));
    assert_eq!(
        [(120, 0), (159, 59), (119, 30), (140, 60), (80, 60)].map(|(x, y)| hue(&picture, x, y)),
        ["g", "g", "", "", "b"]
    );
}

#[test]
fn a_picture_stands_upright_on_a_box() {
    if !has_gpu() {
        return;
    }
    let project = measured(
        "add(black, { Shape = { size = { 3, 3, 1 }, colour = vector.one, glow = 1, material = 'assets/flag.png' } })",
    );
    project.write(
        "assets/flag.png",
        png(16, 16, |x, y| [if x < 8 { 255 } else { 0 }, if y < 8 { 255 } else { 0 }, 0, 255]),
    );
    let picture = Picture::of(&project);
    assert_eq!([(65, 45), (95, 45), (65, 75)].map(|(x, y)| hue(&picture, x, y)), ["rg", "g", "r"]);
}

#[test]
fn a_loaded_game_does_not_set_a_burst_off_again() {
    if !has_gpu() {
        return;
    }
    let methods = "function Main:update()
        if time.ticks() == 50 then world.spawn({ position = { 3, 0, 0 }, components = { Particles = { source = 'assets/a.particles' } } }) end
        if time.ticks() == 60 then require('engine.saves').write('slot') end
    end";
    let project = with_methods(with_particles(&format!("{{ {} }}", SQUARE.replace("= 9", "= 0.5")), ""), methods);
    project.run("--headless --frames 61").succeeds();
    project.run("--headless --frames 2 --load slot --size 160x120 --screenshot shot.png").succeeds();
    let picture = Picture::open(&project.path("shot.png"));
    assert_eq!([80, 140].map(|x| hue(&picture, x, 60)), ["", "rgb"]);
}
