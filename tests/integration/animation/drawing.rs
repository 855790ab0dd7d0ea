//! What is drawn of a pose.

use super::with_hero;
use crate::support::{
    Picture, Project, assert_has, has_gpu,
    sources::{FLOAT, Gltf, TRIANGLE, UNSIGNED_BYTE},
};
use serde_json::json;

/// A small red triangle at x = -40, far out of view, on two joints. `Skin`, `Node` and `Morph` each take it or its twin to
/// the same place in view, and make it four times as large.
fn travellers(alpha: &str) -> Gltf {
    let mut file = Gltf::new();
    let corners = TRIANGLE.map(|[x, y, z]| [x / 2.0 - 40.0, y / 2.0, z]);
    let positions = file.accessor(&corners, FLOAT, "VEC3");
    let joints = file.accessor(&[[0_u8, 1, 0, 0]; 3], UNSIGNED_BYTE, "VEC4");
    let weights = file.accessor(&[[0.25_f32, 0.75, 0.0, 0.0]; 3], FLOAT, "VEC4");
    let deltas = file.accessor(&TRIANGLE.map(|[x, y, z]| [1.5 * x + 39.0, 1.5 * y - 1.0, z]), FLOAT, "VEC3");
    file.json["materials"] = json!([{ "alphaMode": alpha, "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0 } }]);
    file.show(
        "Skinned",
        json!({ "material": 0, "attributes": { "POSITION": positions, "JOINTS_0": joints, "WEIGHTS_0": weights } }),
    );
    file.show("Rigid", json!({ "material": 0, "attributes": { "POSITION": positions } }));
    file.show(
        "Morphed",
        json!({ "material": 0, "attributes": { "POSITION": positions }, "targets": [{ "POSITION": deltas }] }),
    );
    let [still, moved] = ["still", "moved"].map(|name| file.add("nodes", json!({ "name": name })));
    file.json["scenes"][0]["nodes"] = json!([0, 1, 2, still, moved]);
    (file.json["skins"], file.json["nodes"][0]["skin"]) = (json!([{ "joints": [still, moved] }]), 0.into());
    for (name, node, offset, scale) in
        [("Skin", moved, [212.0, -4.0 / 3.0, 0.0], 5.0), ("Node", 1, [159.0, -1.0, 0.0], 4.0)]
    {
        file.animate(name, node, "translation", &[0.0], &[offset]);
        let sampler = json!({ "input": file.accessor(&[0.0_f32], FLOAT, "SCALAR"), "output": file.accessor(&[[scale as f32; 3]], FLOAT, "VEC3") });
        let clip = file.json["animations"].as_array_mut().unwrap().last_mut().unwrap();
        clip["samplers"].as_array_mut().unwrap().push(sampler);
        clip["channels"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "sampler": 1, "target": { "node": node, "path": "scale" } }));
    }
    file.animate("Morph", 2, "weights", &[0.0], &[[1.0]]);
    file
}

/// Before a white wall, on which a slanting sun lays its shadow.
fn picture_of(file: &Gltf, components: &str) -> Picture {
    let project = Project::with_main(&format!(
        "function Main:start()
            world.spawn({{ position = {{ 0, 0, 5 }}, components = {{ Camera = {{}} }} }})
            world.spawn({{ rotation = quat.from_euler(0, -0.8, 0), components = {{ Sun = {{}} }} }})
            world.spawn({{ position = {{ 0, 0, -2 }}, components = {{ Shape = {{ size = {{ 30, 30, 0.1 }} }} }} }})
            world.spawn({{ components = {{ Model = {{ source = 'assets/a.glb' }}, Outline = {{}}, {components} }} }})
        end"
    ));
    project.write("assets/a.glb", file.glb());
    Picture::of(&project)
}

#[test]
fn skins_nodes_and_morphs_are_drawn_culled_shadowed_and_outlined_where_their_pose_has_them() {
    if !has_gpu() {
        return;
    }
    for alpha in ["OPAQUE", "MASK", "BLEND"] {
        let (file, mut expected) = (travellers(alpha), Gltf::new());
        let positions = expected.accessor(&TRIANGLE.map(|[x, y, z]| [2.0 * x - 1.0, 2.0 * y - 1.0, z]), FLOAT, "VEC3");
        expected.json["materials"] = file.json["materials"].clone();
        expected.show("Still", json!({ "material": 0, "attributes": { "POSITION": positions } }));
        let (expected, at_rest) = (picture_of(&expected, ""), picture_of(&file, "Animator = {}"));
        assert!(expected.count_differing(&at_rest, 20) > 1400, "the triangle and its shadow are in view");
        for animator in ["clip = 'Skin'", "clip = 'Node'", "clip = 'Morph'", "morphs = { ['#0'] = 1 }"] {
            let differing = picture_of(&file, &format!("Animator = {{ {animator} }}")).count_differing(&expected, 8);
            assert!(differing < 10, "{alpha}, {animator}: {differing} pixels");
        }
    }
}

const GLANCING: &str = "{
    variables = { far = { 9, 1, -2 } },
    layers = { { name = 'body', states = { idle = { node = 'Idle' } } } },
    cosmetic = { { type = 'look_at', joints = { 'chest', 'head' }, target = 'far' } },
}";

#[test]
fn cosmetic_nodes_move_what_is_drawn_of_a_near_character_and_its_sockets_and_nothing_else() {
    if !has_gpu() {
        return;
    }
    let run = |detail_distance: u32| {
        let project = with_hero(&format!(
            "function Main:start()
                world.spawn({{ position = {{ 0, 1, -3 }}, components = {{ Camera = {{}}, Sun = {{}} }} }}):look_at(vector.create(0, 1, 0))
                local animator = {{ graph = 'assets/a.animgraph', detail_distance = {detail_distance} }}
                self.hero = world.spawn({{ components = {{ Model = {{ source = 'assets/hero.glb' }}, Animator = animator }} }})
                local socket = world.spawn({{ parent = self.hero, components = {{ Socket = {{ joint = 'head', offset = {{ 0, 0, -1 }} }} }} }})
                local shape = {{ size = {{ 0.3, 0.3, 0.3 }}, colour = {{ 1, 0, 1 }}, glow = 1 }}
                self.nose = world.spawn({{ parent = socket, components = {{ Shape = shape }} }})
            end
            function Main:late_update() print(self.nose.world_position, self.hero:get('Animator'):joint('head')) end"
        ));
        project.write("assets/a.animgraph", GLANCING);
        (project.run("--headless --frames 2").succeeds(), Picture::of(&project))
    };
    let ((near_said, near), (far_said, far)) = (run(30), run(2));
    assert_eq!(near_said, far_said);
    let is_nose = |picture: &Picture, x| matches!(picture.at(x, 62), [red, green, blue] if red.min(blue) > green + 60);
    assert_eq!(
        [is_nose(&far, 80), is_nose(&far, 43), is_nose(&near, 80), is_nose(&near, 43)],
        [true, false, false, true]
    );
}

#[test]
fn a_pose_that_has_come_to_rest_uploads_nothing_and_a_model_without_its_animator_stands_as_its_file_has_it() {
    if !has_gpu() {
        return;
    }
    let project = with_hero(
        "function Main:start()
            world.spawn({ position = { 0, 0.7, 2 }, components = { Camera = {}, Sun = {} } })
            self.hero = world.spawn({ components = { Model = { source = 'assets/hero.glb' }, Animator = {} } })
        end
        function Main:update()
            if time.ticks() == 3 then self.hero:get('Animator'):play('Jump', { speed = 4, fade = 0 }) end
            if time.ticks() == 15 then self.hero:remove('Animator') end
        end
        function Main:frame() print(time.ticks(), require('engine.rendering').stats().uploaded_instances > 0) end",
    );
    let said = project.run("--headless --frames 16 --validate --size 160x120 --film film").succeeds();
    assert_has(&said, "\n6\ttrue\n");
    assert_has(&said, "\n14\tfalse\n");
    let [rest, jumping, after] = [2, 14, 16].map(|tick| Picture::open(&project.path(&format!("film/{tick:05}.png"))));
    assert!(rest.count_differing(&jumping, 20) > 300);
    assert!(rest.count_differing(&after, 8) < 10);
}

#[test]
fn the_viewer_plays_a_clip_and_names_one_that_is_not_there() {
    let project = with_hero("");
    project
        .run("view assets/hero.glb --headless --frames 1 --clip Wlak")
        .fails_with("there is no clip 'Wlak'; did you mean 'Walk'?");
    if has_gpu() {
        let [rest, falling] = ["", "--clip Fall"].map(|clip| {
            project.run(&format!("view assets/hero.glb --size 160x120 --screenshot a.png {clip}")).succeeds();
            Picture::open(&project.path("a.png"))
        });
        assert!(rest.count_differing(&falling, 20) > 200);
    }
}
