//! What RON descriptions and material files say.

use crate::support::{Project, assert_has, sources::*};
use glam::{Quat, Vec3, vec3};
use moonseed_assets::{Animation, Encoding, Material, Model, Texture};
use std::sync::Arc;

fn chest() -> Project {
    Project::with_files([("assets/chest.glb", Gltf::chest(1.0).glb())])
}

#[test]
fn one_picks_a_mesh_scales_it_and_fills_its_slots() {
    let project = chest();
    project.write("assets/gold.material", "{ format = 1, metallic = 1 }");
    let description =
        r#"Model(source: "assets/chest.glb", mesh: "Lock", scale: 10, materials: {"Iron": "assets/gold.material"})"#;
    project.write("assets/props/lock.model.ron", description);
    let model: Arc<Model> = project.import("assets/props/lock.model.ron");
    assert_eq!((model.meshes.len(), model.clips.len(), model.bounds().max), (1, 0, vec3(1.0, 2.0, 1.0)));
    assert_eq!((model.materials[0].name.as_str(), model.materials[0].metallic), ("Iron", 1.0));
}

#[test]
fn one_chooses_the_collider() {
    let project = chest();
    project.write("assets/ball.model.ron", r#"(source: "chest.glb", mesh: "Body", collider: Sphere)"#);
    project.write("assets/chest.glb.ron", r#"(collider_part: "Body")"#);
    project.spec(
        "colliders",
        "local function top(source, x)
            local entity = world.spawn({ components = { Model = { source = source }, Collider = {} } })
            local hit = require('engine.physics').raycast(vector.create(x, 9, 0), vector.create(0, -1, 0))
            entity:destroy()
            return hit.position.y
        end
        it('follows the description', function()
            assert.near(0.9, top('assets/ball.model.ron', 0.3), 0.001)
            assert.near(1, top('assets/chest.glb', 0), 0.001)
            assert.near(1, require('engine.assets').facts('assets/chest.glb').min.y, 0.001)
        end)",
    );
    project.run("test").succeeds();
}

fn clip(project: &Project, fields: &str) -> Arc<Animation> {
    project.write("assets/a.clip.ron", format!(r#"(source: "chest.glb", {fields})"#));
    project.import("assets/a.clip.ron")
}

#[test]
fn a_clip_gets_its_events_and_markers_in_order() {
    let notes = r#"events: [(name: "b", time: 1.002), (name: "a", time: 0.25, duration: 0.5, payload: {"foot": ["left", 2]})],
        sync_markers: [(name: "down", time: 0.5), (name: "up", time: 0)]"#;
    let clip = &clip(&chest(), notes).clip;
    let events: Vec<_> =
        clip.events.iter().map(|it| (it.name.as_str(), it.time, it.duration, it.payload.as_str())).collect();
    assert_eq!(events, [("a", 0.25, 0.5, r#"{"foot":["left",2]}"#), ("b", 1.0, 0.0, "null")]);
    assert_eq!(clip.sync_markers.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["up", "down"]);
}

#[test]
fn root_motion_leaves_its_joint_and_adds_up_to_what_was_there() {
    let (project, mut position) = (chest(), [0.0; 3]);
    let clip_of = |fields| clip(&project, fields).clip.clone();
    let over_ground = clip_of(r#"scale: 2, root_motion: (joint: "Lid")"#);
    over_ground.channels[0].sample(1.0, &mut position);
    assert_eq!(
        (position, *over_ground.root_motion.unwrap().positions.last().unwrap()),
        ([0.0, 2.0, 0.0], vec3(0.0, 0.0, 4.0))
    );

    let circle = clip_of("root_motion: (velocity: (0, 0, 3.14159), turn_rate: 3.14159)").root_motion.unwrap();
    assert!(circle.positions.last().unwrap().abs_diff_eq(vec3(2.0, 0.0, 0.0), 1e-3));

    let mut file = Gltf::chest(1.0);
    let turns = [0.0, 2.0, 4.0].map(|angle| Quat::from_rotation_y(angle).to_array());
    file.animate("Spin", 2, "rotation", &[0.0, 1.0, 2.0], &turns);
    project.write("assets/chest.glb", file.glb());
    let (spin, mut rotation) = (clip_of(r#"clip: "Spin", root_motion: (joint: "Lock", turning: true)"#), [0.0; 4]);
    spin.channels[1].sample(1.7, &mut rotation);
    assert!(Quat::from_array(rotation).angle_between(Quat::IDENTITY) < 1e-3);
    let (motion, pivot) = (spin.root_motion.unwrap(), vec3(0.0, 1.0, 0.6));
    let (travel, turn): (Vec3, f32) = (*motion.positions.last().unwrap(), *motion.yaws.last().unwrap());
    assert!((turn - 4.0).abs() < 1e-3 && (travel + Quat::from_rotation_y(turn) * pivot).abs_diff_eq(pivot, 1e-3));
}

#[test]
fn one_sets_how_an_image_is_stored() {
    let project = Project::with_files([("a.png", png(512, 300, |_, _| [200; 4]))]);
    let stored = |description: &str| {
        project.write("a.png.ron", description);
        let texture: Arc<Texture> = project.import("a.png");
        (texture.size, texture.encoding, texture.is_srgb, texture.level_count)
    };
    assert_eq!(stored("()"), ([512, 300], Encoding::Bc7, true, 10));
    assert_eq!(
        stored("\u{feff}(colour_space: Linear, compress: false, mips: false)\r\n"),
        ([512, 300], Encoding::Rgba8, false, 1)
    );
    assert_eq!(stored("(colour_space: Normals, compress: true, max_size: 200)"), ([128, 75], Encoding::Bc5, false, 8));
}

#[test]
fn a_material_loads_each_map_for_its_use() {
    let material = r#"{ colour_map = "assets/a.png", normal_map = "assets/a.png", emission = 2, uv_scale = { 2, 3 } }"#;
    let project =
        Project::with_files([("assets/a.png", png(2, 2, |_, _| [200; 4])), ("assets/a.material", material.into())]);
    let material: Arc<Material> = project.import("assets/a.material");
    assert_eq!(material.textures().map(|texture| texture.is_srgb).collect::<Vec<_>>(), [true, false]);
    assert_eq!(
        (material.emissive, material.maps[0].as_ref().unwrap().uv_transform.matrix2.y_axis.y),
        (Vec3::splat(2.0), 3.0)
    );
}

#[test]
fn each_mistake_is_named() {
    for (path, text, cause) in [
        ("assets/a.model.ron", "(\n  sorce: \"chest.glb\")", ":2:3: Unexpected field named `sorce`"),
        ("assets/a.model.ron", "()", "source: it is missing"),
        ("assets/a.model.ron", r#"(source: "a.model.ron")"#, "it must not be another description"),
        ("assets/a.model.ron", r#"(source: "chets.glb")"#, "no such file; did you mean 'chest.glb'?"),
        (
            "assets/a.model.ron",
            r#"// New.
            Model(format: 2, sparkle: Some(Much))"#,
            "it is of format 2",
        ),
        (
            "assets/a.model.ron",
            r#"(source: "chest.glb", mesh: "Lit")"#,
            "there is none called 'Lit'; did you mean 'Lid'?",
        ),
        ("assets/a.model.ron", r#"(source: "chest.glb", scale: 0)"#, "scale: must be from"),
        (
            "assets/a.model.ron",
            r#"(source: "chest.glb", materials: {"Irn": "assets/a.material"})"#,
            "did you mean 'Iron'?",
        ),
        ("assets/a.clip.ron", r#"(source: "chest.glb", clip: "Opn")"#, "did you mean 'Open'?"),
        (
            "assets/a.clip.ron",
            r#"(source: "chest.glb", events: [(name: "x", time: 3)])"#,
            "the clip runs from 0 to 1 s",
        ),
        ("assets/a.clip.ron", r#"(source: "chest.glb", root_motion: (joint: "Lis"))"#, "did you mean 'Lid'?"),
        ("assets/a.texture.ron", r#"(source: "chest.glb")"#, "this is a model, and a texture is wanted"),
        ("assets/a.material", "{\n roughness = 3 }", ":2:2: roughness: must be at least 0 and at most 1"),
        ("assets/a.material", "{ colour_map = 'assets/no.png' }", "colour_map: assets/no.png: no such file"),
    ] {
        let project = chest();
        project.write(path, text);
        project.refuses(path, cause);
        assert_has(&project.run("check").stdout, cause);
    }
}
