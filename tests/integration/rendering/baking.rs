//! `moonseed bake`, and the light that it makes.

use super::measured;
use crate::support::{Picture, Project, assert_has, assert_lacks, has_gpu};

const LEVEL: &str = "prefabs/level.prefab";

/// A project that plays a level of these entities, with `body` run after that.
fn level(entities: &str, body: &str) -> Project {
    let project = measured(&format!("self.level = world.instantiate('{LEVEL}'); {body}"));
    let root = "root = { components = { BakedLight = { source = 'assets/level.probes' } } }";
    project.write(LEVEL, format!("{{ format = 1, entities = {{ {root},\n{entities} }} }}"));
    project
}

fn slab(name: &str, position: &str, size: &str, colour: &str) -> String {
    format!(
        "{name} = {{ position = {{ {position} }}, components = {{ Shape = {{ size = {{ {size} }}, colour = {{ {colour} }} }} }} }},\n"
    )
}

/// The sun shines from the right, on a white floor and a red wall at x = -1.5. The camera looks down.
fn red_wall(more: &str, body: &str) -> Project {
    let entities = slab("floor", "0, -0.5, 0", "10, 1, 6", "0.8, 0.8, 0.8")
        + &slab("wall", "-2, 1.5, 0", "1, 3, 6", "1, 0, 0")
        + "sun = { rotation = { -0.271, 0.653, 0.271, 0.653 }, components = { Sun = { colour = { 1, 1, 1 } }, Sky = { brightness = 0 } } },
        volume = { position = { 1.5, 1, 0 }, components = { ProbeVolume = { size = { 6, 2, 2 }, spacing = 1 } } },"
        + more;
    level(
        &entities,
        &format!(
            "self.camera.position = vector.create(1, 6, 0); self.camera.rotation = quat.from_euler(-math.pi / 2, 0, 0); {body}"
        ),
    )
}

fn redness(picture: &Picture, x: u32) -> f64 {
    picture.light(x, 60)[0] - picture.light(x, 60)[2]
}

#[track_caller]
fn bake(project: &Project) -> String {
    project.run("bake --validate").succeeds()
}

#[test]
fn a_red_wall_tints_the_floor_beside_it() {
    if !has_gpu() {
        return;
    }
    let project = red_wall("", "");
    assert!(redness(&Picture::of(&project), 45).abs() < 0.01);
    let outcome = project.run("bake --validate");
    assert_has(&outcome.stderr, "baking prefabs/level.prefab: 100%");
    assert_has(&outcome.succeeds(), "baked 24 probes in 1 volume and 0 reflection probes to assets/level.probes");
    let picture = Picture::of(&project);
    let [beside, farther, farthest] = [45, 80, 130].map(|x| redness(&picture, x));
    // The wall sends 0.7 and fills nearly half of the floor's sky, and the floor gives back 0.6 of what it gets.
    assert!(
        (0.13..0.3).contains(&beside) && farther < beside * 0.7 && farthest < farther * 0.7,
        "{beside} {farther} {farthest}"
    );
}

#[test]
fn what_is_not_in_probes_or_can_move_bounces_no_light() {
    if !has_gpu() {
        return;
    }
    for change in [
        "Shape = { in_probes = false, size = { 1, 3, 6 }",
        "RigidBody = { kind = 'kinematic' }, Shape = { size = { 1, 3, 6 }",
    ] {
        let project = red_wall("", "");
        project.edit(LEVEL, "Shape = { size = { 1, 3, 6 }", change);
        bake(&project);
        assert!(redness(&Picture::of(&project), 45).abs() < 0.01, "{change}");
    }
}

#[test]
fn overlapping_volumes_blend_without_a_seam() {
    if !has_gpu() {
        return;
    }
    let inner =
        "inner = { position = { 0, 0.5, 0 }, components = { ProbeVolume = { size = { 1.5, 1, 1 }, spacing = 0.5 } } },";
    let [one, two] = ["", inner].map(|more| {
        let project = red_wall(more, "");
        bake(&project);
        Picture::of(&project)
    });
    assert!(one != two);
    assert!((42..130).all(|x| (redness(&two, x) - redness(&two, x + 1)).abs() < 0.02
        && (redness(&two, x) - redness(&one, x)).abs() < 0.05));
}

/// A room of thin walls round the camera, under the sun and a bright sky, with probes inside it and out.
fn room(ceiling: &str, more: &str) -> Project {
    let grey = "0.85, 0.85, 0.85";
    let walls = [
        ("ground", "0, -1.6, 4", "30, 0.2, 30"),
        ("ceiling", "0, 1.6, 4", ceiling),
        ("left", "-2.1, 0, 4", "0.2, 3, 4.4"),
        ("right", "2.1, 0, 4", "0.2, 3, 4.4"),
        ("back", "0, 0, 1.9", "4.4, 3, 0.2"),
        ("front", "0, 0, 6.1", "4.4, 3, 0.2"),
    ];
    let entities = walls.map(|(name, position, size)| slab(name, position, size, grey)).concat()
        + "volume = { position = { 0, 0.5, 4 }, components = { ProbeVolume = { size = { 6, 4, 6 }, spacing = 1 } } },"
        + more;
    level(&entities, "self.camera:get('Camera').field_of_view = 1.8")
}

#[test]
fn a_sealed_room_stays_dark_in_sunlight() {
    if !has_gpu() {
        return;
    }
    let day = "sun = { rotation = { -0.5, 0.2, 0.1, 0.837 }, components = { Sun = { intensity = 3 }, Sky = { ambient = 1 } } },";
    let brightest = |picture: Picture| {
        (0..160).flat_map(|x| (0..120).map(|y| picture.light(x, y)[1]).collect::<Vec<_>>()).fold(0.0, f64::max)
    };
    let (sealed, open) = (room("4.4, 0.2, 4.4", day), room("4.4, 0.2, 2", day));
    assert!(Picture::of(&sealed).light(80, 60)[1] > 0.1, "without a bake the sky lights it");
    bake(&sealed);
    bake(&open);
    let (dark, lit) = (brightest(Picture::of(&sealed)), Picture::of(&open).light(80, 60)[1]);
    assert!(dark < 0.01 && lit > 0.1, "{dark} {lit}");
}

#[test]
fn each_bounce_adds_the_next_term_of_the_series() {
    if !has_gpu() {
        return;
    }
    // Walls that all shine with L and give back a share a have L (1 + a + a² + ...) between them.
    let light_after = |bounces: u32| {
        let project = room("4.4, 0.2, 4.4", "sky = { components = { Sky = { brightness = 0 } } },");
        let walls = project
            .read(LEVEL)
            .replace("colour = { 0.85, 0.85, 0.85 }", "colour = { 1, 1, 1 }, material = 'assets/wall.material'");
        project.write(LEVEL, walls.replace(".probes'", &format!(".probes', bounces = {bounces}")));
        project.write("assets/wall.material", "{ colour = { 0.735, 0.735, 0.735 }, emission = 0.25, roughness = 1 }");
        bake(&project);
        Picture::of(&project).light(80, 60)[0]
    };
    for (bounces, expected) in [(1, 0.375), (2, 0.4375), (4, 0.484)] {
        let light = light_after(bounces);
        assert!((light / expected - 1.0).abs() < 0.04, "{light} after {bounces}");
    }
}

#[test]
fn a_mirror_shows_the_room_as_bounced_light_has_it() {
    if !has_gpu() {
        return;
    }
    let project = room(
        "4.4, 0.2, 4.4",
        "lamp = { position = { 0, 0, 4 }, components = { SpotLight = { intensity = 30, colour = { 0, 1, 0 } }, Sky = { brightness = 0 } } },
        probe = { position = { 0, 0, 4 }, components = { ReflectionProbe = { size = { 4, 3, 4 } } } },
        mirror = { position = { 0, 0, 4.2 }, components = { Shape = { size = { 1, 1, 0.1 }, colour = { 1, 1, 1 }, in_probes = false,
            material = 'assets/mirror.material' } } },",
    );
    project.write("assets/mirror.material", "{ metallic = 1, roughness = 0 }");
    bake(&project);
    // The lamp points away from the wall that it mirrors.
    let mirrored = Picture::of(&project).light(80, 60);
    project.edit(
        "scripts/main.lua",
        "field_of_view = 1.8",
        "field_of_view = 1.8; self.camera.rotation = quat.from_euler(0, math.pi, 0)",
    );
    let wall = Picture::of(&project).light(80, 60);
    assert!(wall[1] > 0.1 && (mirrored[1] / wall[1] - 1.0).abs() < 0.15 && mirrored[0] < 0.01, "{mirrored:?} {wall:?}");
}

#[test]
fn a_stale_bake_is_reported_and_only_what_sways_light_makes_it_so() {
    if !has_gpu() {
        return;
    }
    let project = red_wall("", "");
    let missing = project.run("bake --check");
    assert_eq!(
        (missing.code, missing.stdout.as_str()),
        (1, "prefabs/level.prefab: assets/level.probes has not been baked yet\n")
    );
    bake(&project);
    project.edit(LEVEL, "wall = {", "-- A comment.\r\nwall = { name = 'Wall',");
    assert_has(&bake(&project), "assets/level.probes is up to date");
    assert_lacks(&project.run("--headless --frames 1 --size 8x8 --screenshot shot.png").stderr, "warning");

    project.edit(LEVEL, "colour = { 1, 0, 0 }", "colour = { 0, 0, 1 }");
    let stale = "assets/level.probes is stale: prefabs/level.prefab has changed";
    let [played, checked, asked] =
        ["--headless --frames 1 --size 8x8 --screenshot shot.png", "check", "bake --check"].map(|it| project.run(it));
    [played.stderr, checked.stdout + &checked.stderr, asked.stdout].iter().for_each(|said| assert_has(said, stale));
    assert_eq!(asked.code, 1);
    bake(&project);
    assert!(redness(&Picture::of(&project), 45) < -0.1);
}

#[test]
fn a_bake_that_cannot_be_done_says_why_and_keeps_the_last() {
    if !has_gpu() {
        return;
    }
    let project = red_wall("", "");
    bake(&project);
    let baked = std::fs::read(project.path("assets/level.probes")).unwrap();
    project.edit(LEVEL, "spacing = 1 ", "spacing = 0.05 ");
    project.run("bake").fails_with("would have 192000 probes, and one has at most 16384");
    project.edit(
        LEVEL,
        "ProbeVolume = { size = { 6, 2, 2 }, spacing = 0.05 }",
        "Model = { source = 'assets/gone.glb' }",
    );
    assert_has(&project.run("bake").stderr, "cannot be baked: assets/gone.glb");
    assert_eq!(std::fs::read(project.path("assets/level.probes")).unwrap(), baked);

    project.write("assets/level.probes", &baked[..baked.len() - 1]);
    assert_has(&project.run("bake --check").stdout, "it is cut short or damaged; `moonseed bake` makes it anew");
}

#[test]
fn what_a_shader_includes_counts_for_a_bake_and_its_comments_do_not() {
    if !has_gpu() {
        return;
    }
    let project = red_wall("", "");
    project.edit(LEVEL, "colour = { 1, 0, 0 }", "material = 'assets/paint.material'");
    project.write("assets/paint.material", "{ shader = 'shaders/paint.glsl' }");
    project.write("shaders/paint.glsl", "#include \"red.glsl\"\nvoid surface(inout Surface s) { s.colour = RED; }");
    project.write("shaders/red.glsl", "const vec3 RED = vec3(1, 0, 0);");
    bake(&project);
    project.edit("shaders/red.glsl", "const", "// Pure.\nconst");
    project.run("bake --check").succeeds();
    project.edit("shaders/red.glsl", "1, 0, 0", "0.9, 0, 0");
    assert_has(&project.run("bake --check").stdout, "shaders/red.glsl has changed");
}
