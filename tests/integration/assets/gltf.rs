//! What glTF allows, beyond what the corpus has.

use crate::support::{Project, assert_has, sources::*};
use glam::{Mat4, Quat, Vec2, Vec3, Vec4, vec2, vec3};
use moonseed_assets::{Arrangement, Importer, Interpolation, MapSlot, Model, Purpose, Usage, Wrap};
use serde_json::json;
use std::sync::Arc;

fn model(file: &Gltf) -> Arc<Model> {
    import("a.glb", file.glb())
}

/// As they are drawn, each from its lowest corner on.
fn triangles(model: &Model) -> Vec<[[f32; 3]; 3]> {
    let pieces = Arrangement::new(model, None, Purpose::Drawing);
    let positions: Vec<Vec3> = pieces.positions().map(|at| (at * 1e3).round() / 1e3 + 0.0).collect();
    let mut all: Vec<_> =
        pieces.triangles().map(|corners| corners.map(|at| positions[at as usize].to_array())).collect();
    for corners in &mut all {
        let lowest = (0..3).min_by(|a, b| corners[*a].partial_cmp(&corners[*b]).unwrap()).unwrap();
        corners.rotate_left(lowest);
    }
    all.sort_by(|a, b| a.partial_cmp(b).unwrap());
    all
}

#[test]
fn a_sparse_accessor_needs_no_view() {
    let mut file = Gltf::triangle();
    let (places, values) = (file.view(&[1_u8, 2]), file.view(&TRIANGLE[1..]));
    let sparse = json!({ "count": 2, "indices": { "bufferView": places, "componentType": UNSIGNED_BYTE }, "values": { "bufferView": values } });
    file.json["accessors"][0] = json!({ "componentType": FLOAT, "type": "VEC3", "count": 3, "sparse": sparse });
    assert_eq!(triangles(&model(&file)), [TRIANGLE]);
}

#[test]
fn strips_and_fans_face_one_way_and_get_flat_normals() {
    let [a, b, c, d] = [TRIANGLE[0], TRIANGLE[1], TRIANGLE[2], [1.0, 1.0, 0.0]];
    for (mode, positions, expected) in
        [(5, [a, b, c, d], [[a, b, c], [c, b, d]]), (6, [a, b, d, c], [[a, b, d], [a, d, c]])]
    {
        let mut file = Gltf::new();
        let positions = file.accessor(&positions, FLOAT, "VEC3");
        file.show("Square", json!({ "attributes": { "POSITION": positions }, "mode": mode }));
        assert_eq!(triangles(&model(&file)), expected);
        assert!(model(&file).geometries[0].vertices.iter().all(|vertex| vertex.normal() == Vec3::Z));
    }
}

#[test]
fn quantized_and_interleaved_attributes_are_read() {
    let mut file = Gltf::new();
    // A position and padding, a normal and padding, and a colour.
    let view = file.view(&[
        [0_i16, 0, 0, 0, 0, -127 & 0xff, 0x00ff, -1],
        [32767, 0, 0, 0, 0, -127 & 0xff, 0x00ff, -1],
        [0, -32767, 0, 0, 0, -127 & 0xff, 0x00ff, -1],
    ]);
    file.json["bufferViews"][view]["byteStride"] = 16.into();
    let mut attribute = |offset, component, ty| {
        file.add("accessors", json!({ "bufferView": view, "byteOffset": offset, "componentType": component, "normalized": true, "type": ty, "count": 3 }))
    };
    let attributes = json!({
        "POSITION": attribute(0, SHORT, "VEC3"), "NORMAL": attribute(8, BYTE, "VEC3"), "COLOR_0": attribute(12, UNSIGNED_BYTE, "VEC3"), "_BATCHID": 0, "ODD": 0,
    });
    file.show("Small", json!({ "attributes": attributes }));
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let model = model(&file);
    assert_eq!(triangles(&model), [[[0.0, -1.0, 0.0], [0.0; 3], [1.0, 0.0, 0.0]]]);
    let vertex = model.geometries[0].vertices[0];
    assert_eq!((vertex.normal(), vertex.colour()), (Vec3::NEG_Z, Vec4::new(1.0, 0.0, 1.0, 1.0)));
}

#[test]
fn meshopt_streams_are_unpacked_with_their_filters() {
    let mut file = Gltf::new();
    let normals = meshopt::encode_filter_oct::<i16>(&[[0.6, 0.0, -0.8, 0.0]; 3], 12);
    let streams = [
        (meshopt::encode_vertex_buffer(&TRIANGLE).unwrap(), "ATTRIBUTES", "NONE", 12, FLOAT, "VEC3"),
        (meshopt::encode_vertex_buffer(&normals).unwrap(), "ATTRIBUTES", "OCTAHEDRAL", 8, SHORT, "VEC3"),
        (meshopt::encode_index_buffer(&[0, 2, 1], 3).unwrap(), "TRIANGLES", "NONE", 2, UNSIGNED_SHORT, "SCALAR"),
    ];
    for (bytes, mode, filter, stride, component, ty) in streams {
        let view = file.view(&bytes);
        let mut packed = file.json["bufferViews"][view].take();
        packed.as_object_mut().unwrap().extend(
            json!({ "mode": mode, "filter": filter, "byteStride": stride, "count": 3 }).as_object().cloned().unwrap(),
        );
        file.json["bufferViews"][view] =
            json!({ "buffer": 1, "byteLength": 3 * stride, "extensions": { "EXT_meshopt_compression": packed } });
        if ty == "VEC3" {
            file.json["bufferViews"][view]["byteStride"] = stride.into();
        }
        file.add("accessors", json!({ "bufferView": view, "componentType": component, "normalized": component == SHORT, "type": ty, "count": 3 }));
    }
    file.show("Packed", json!({ "attributes": { "POSITION": 0, "NORMAL": 1 }, "indices": 2 }));
    file.json["buffers"] = json!([{ "byteLength": file.bin.len() }, { "byteLength": 100, "extensions": { "EXT_meshopt_compression": { "fallback": true } } }]);
    let unpacked = model(&file);
    assert_eq!(triangles(&unpacked), [[TRIANGLE[0], TRIANGLE[2], TRIANGLE[1]]]);
    assert!(unpacked.geometries[0].vertices[0].normal().abs_diff_eq(vec3(0.6, 0.0, -0.8), 0.002));

    // The buffer that has no content need not be marked as the fallback.
    file.json["buffers"][1] = json!({ "byteLength": 100 });
    file.json["extensionsUsed"] = json!(["EXT_meshopt_compression"]);
    file.json["extensionsRequired"] = file.json["extensionsUsed"].clone();
    let project =
        Project::with_files([("assets/a.gltf", file.text("a.bin").into()), ("assets/a.bin", file.bin.clone())]);
    for untagged in [model(&file), project.import::<Model>("assets/a.gltf")] {
        assert_eq!(triangles(&untagged), triangles(&unpacked));
    }

    file.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["byteStride"] = 13.into();
    assert_refused(
        "a.glb",
        file.glb(),
        "buffer view 0: the compression mode 'ATTRIBUTES' cannot have 3 elements of 13 bytes",
    );
}

#[test]
fn a_mirrored_node_keeps_its_faces_outwards() {
    let mut file = Gltf::triangle();
    file.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    assert_eq!(triangles(&model(&file)), [[[-1.0, 0.0, 0.0], [0.0; 3], [0.0, 1.0, 0.0]]]);
}

#[test]
fn a_rotation_that_is_not_of_unit_length_only_turns() {
    let mut file = Gltf::triangle();
    file.json["nodes"][0]["rotation"] = json!([0, 0, 1, 1]);
    assert_eq!(triangles(&model(&file)), [[[-1.0, 0.0, 0.0], [0.0; 3], [0.0, 1.0, 0.0]]]);
}

#[test]
fn a_child_hangs_on_its_parent_whatever_the_scene_lists() {
    let mut file = Gltf::triangle();
    file.json["nodes"] = json!([{ "children": [1], "translation": [0, 0, 5] }, { "mesh": 0 }]);
    for scenes in [json!([{ "nodes": [0] }]), json!([{ "nodes": [0, 1] }]), json!([{ "nodes": [1] }]), json!([])] {
        file.json["scenes"] = scenes.clone();
        assert_eq!(triangles(&model(&file)), [TRIANGLE.map(|[x, y, _]| [x, y, 5.0])], "{scenes}");
    }
}

/// Its second corner follows the second of two joints, which is one further along X. The first has this scale.
fn bent_triangle(scale: [f32; 3]) -> Gltf {
    let mut file = Gltf::triangle();
    let joints = file.accessor(&[[0_u8; 4], [1, 0, 0, 0], [0; 4]], UNSIGNED_BYTE, "VEC4");
    let weights = file.accessor(&[[1.0_f32, 0.0, 0.0, 0.0]; 3], FLOAT, "VEC4");
    let normals = file.accessor(&[[0.0_f32, 0.6, 0.8]; 3], FLOAT, "VEC3");
    file.primitive()["attributes"] =
        json!({ "POSITION": 0, "NORMAL": normals, "JOINTS_0": joints, "WEIGHTS_0": weights });
    file.json["nodes"] =
        json!([{ "mesh": 0, "skin": 0 }, { "children": [2], "scale": scale }, { "translation": [1, 0, 0] }]);
    (file.json["skins"], file.json["scenes"][0]["nodes"]) = (json!([{ "joints": [1, 2] }]), json!([0, 1]));
    file
}

#[test]
fn a_skin_that_is_mirrored_or_stretched_keeps_its_faces_and_normals() {
    assert_eq!(triangles(&model(&bent_triangle([-1.0, 1.0, 1.0]))), [[[-2.0, 0.0, 0.0], [0.0; 3], [0.0, 1.0, 0.0]]]);
    let stretched = model(&bent_triangle([1.0, 3.0, 4.0]));
    let normal = stretched.geometry(stretched.pieces[0].primitive).vertices[0].normal();
    assert!(normal.abs_diff_eq(vec3(0.0, 1.0, 1.0).normalize(), 1e-3), "{normal}");
}

#[test]
fn a_quantised_skin_stands_as_its_joints_do_whatever_its_spare_binds_hold() {
    const STEPS: f32 = 16383.0;
    let mut file = bent_triangle([1.0; 3]);
    file.primitive()["attributes"]["POSITION"] =
        file.accessor(&TRIANGLE.map(|corner| corner.map(|part| part * STEPS)), FLOAT, "VEC3").into();
    let bind = Mat4::from_scale(Vec3::splat(1.0 / STEPS)).to_cols_array();
    file.json["skins"][0]["inverseBindMatrices"] = file.accessor(&[bind, bind, [f32::NAN; 16]], FLOAT, "MAT4").into();
    file.json["nodes"][2] = json!({ "rotation": Quat::from_rotation_y(90_f32.to_radians()).to_array() });
    assert_eq!(triangles(&model(&file)), [[[0.0, 0.0, -1.0], [0.0, 1.0, 0.0], [0.0; 3]]]);
}

#[test]
fn an_index_in_a_material_may_have_a_point() {
    let mut file = Gltf::triangle().textured(json!({ "uri": "a.png" }));
    file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = json!(0.0);
    let project = Project::with_files([("a.glb", file.glb()), ("a.png", png(1, 1, |_, _| [255; 4]))]);
    let pieces = Arrangement::new(&project.import::<Model>("a.glb"), None, Purpose::Drawing);
    assert!(pieces.0[0].material.maps[MapSlot::Colour as usize].is_some());
}

#[test]
fn a_data_uri_may_be_in_capitals_and_need_not_be_base64() {
    let file = Gltf::triangle();
    let escaped: String = file.bin.iter().map(|byte| format!("%{byte:02X}")).collect();
    let text = file.text(&format!("DATA:application/octet-stream,{escaped}"));
    assert_eq!(triangles(&import::<Model>("a.gltf", text.into())), [TRIANGLE]);
}

#[test]
fn of_eight_joints_the_four_heaviest_are_kept() {
    let mut file = Gltf::triangle();
    for (set, joints, weights) in [(0, [0_u8, 1, 2, 3], [1_u8, 64, 2, 16]), (1, [4, 5, 6, 7], [3, 32, 16, 4])] {
        file.primitive()["attributes"][format!("JOINTS_{set}")] =
            file.accessor(&[joints; 3], UNSIGNED_BYTE, "VEC4").into();
        file.primitive()["attributes"][format!("WEIGHTS_{set}")] =
            file.accessor(&[weights; 3], UNSIGNED_BYTE, "VEC4").into();
    }
    let influence = model(&file).geometries[0].influences[0];
    assert_eq!((influence.joints, influence.weights), ([1, 5, 3, 6], [0.5, 0.25, 0.125, 0.125]));
}

#[test]
fn flat_normals_follow_a_morph_target() {
    let mut file = Gltf::triangle();
    let laid_down = file.accessor(&[[0.0_f32; 3], [0.0; 3], [0.0, -1.0, -1.0]], FLOAT, "VEC3");
    file.primitive()["targets"] = json!([{ "POSITION": laid_down }]);
    file.json["meshes"][0]["weights"] = json!([1]);
    let model = model(&file);
    let normals: Vec<Vec3> = model.geometry(model.pieces[0].primitive).vertices.iter().map(|it| it.normal()).collect();
    assert!(normals.iter().all(|normal| normal.abs_diff_eq(Vec3::Y, 1e-4)), "{normals:?}");
}

#[test]
fn a_mesh_that_is_picked_by_a_node_has_its_weights() {
    let mut file = Gltf::triangle();
    file.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    file.json["nodes"] = json!([{ "name": "Small", "mesh": 0 }, { "name": "Large", "mesh": 0, "weights": [1] }]);
    let project = Project::with_files([("a.glb", file.glb())]);
    for (name, width) in [("Small", 1.0), ("Large", 2.0)] {
        project.write("a.glb.ron", format!("(mesh: \"{name}\")"));
        assert_eq!(project.import::<Model>("a.glb").bounds().max.x, width);
    }
}

#[test]
fn a_skin_and_morph_weights_shape_the_rest_pose() {
    let mut file = Gltf::triangle();
    let joints = file.accessor(&[[0_u8; 4], [1, 0, 0, 0], [0, 1, 0, 0]], UNSIGNED_BYTE, "VEC4");
    let weights = file.accessor(&[[1.0_f32, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0], [1.0, 3.0, 0.0, 0.0]], FLOAT, "VEC4");
    let lift = file.accessor(&[[0.0_f32; 3], [0.0; 3], [0.0, 2.0, 0.0]], FLOAT, "VEC3");
    *file.primitive() = json!({ "attributes": { "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights }, "targets": [{ "POSITION": lift }] });
    (file.json["meshes"][0]["weights"], file.json["meshes"][0]["extras"]) =
        (json!([0.5]), json!({ "targetNames": ["Tall"] }));
    // The mesh's own node does not count.
    file.json["nodes"] =
        json!([{ "mesh": 0, "skin": 0, "translation": [50, 0, 0] }, { "children": [2] }, { "translation": [0, 0, 4] }]);
    (file.json["skins"], file.json["scenes"][0]["nodes"]) = (json!([{ "joints": [1, 2] }]), json!([0, 1]));
    let posed = model(&file);
    assert_eq!(triangles(&posed), [[[0.0; 3], [1.0, 0.0, 4.0], [0.0, 2.0, 3.0]]]);
    assert_eq!(
        (posed.geometries[0].morph_targets[0].0.len(), &posed.meshes[0].morph_names[..]),
        (1, &["Tall".to_owned()][..])
    );
    assert_eq!(posed.geometries[0].influences[2].weights, [0.75, 0.25, 0.0, 0.0]);

    file.json["skins"][0]["joints"] = json!([1]);
    assert_refused("a.glb", file.glb(), "joint 1 is out of range for a skin of 1");
}

#[test]
fn a_file_of_animation_alone_keeps_its_channels() {
    let mut file = Gltf::new();
    (file.json["nodes"], file.json["scenes"]) = (json!([{ "name": "Hip" }]), json!([{}]));
    let turns = [Quat::IDENTITY, Quat::from_rotation_y(2.0)].map(|turn| turn.to_array());
    file.animate("Turn", 0, "rotation", &[1.0, 3.0], &turns);
    file.animate("Ease", 0, "translation", &[0.0, 2.0], &[[0.0; 3], [0.0; 3], [0.0; 3], [0.0; 3], [8.0; 3], [0.0; 3]]);
    file.json["animations"][1]["samplers"][0]["interpolation"] = "CUBICSPLINE".into();
    file.json["animations"][1]["channels"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "sampler": 0, "target": { "path": "pointer" } }));
    let model = model(&file);
    let ([turn, ease], mut rotation, mut position) =
        ([0, 1].map(|clip| &model.clips[clip].channels[0]), [0.0; 4], [0.0; 3]);
    turn.sample(1.5, &mut rotation);
    ease.sample(0.5, &mut position);
    assert!(Quat::from_array(rotation).abs_diff_eq(Quat::from_rotation_y(0.5), 1e-5));
    assert_eq!((position, ease.interpolation, model.clips[0].duration), ([1.25; 3], Interpolation::CubicSpline, 3.0));
    assert_eq!(model.nodes[turn.node as usize].name, "Hip");
}

#[test]
fn maps_have_their_samplers_uv_sets_and_transforms() {
    let mut file = Gltf::triangle().textured(json!({ "uri": "a.png" }));
    file.primitive()["attributes"]["TEXCOORD_3"] = file.accessor(&[[0.5_f32, 0.25]; 3], FLOAT, "VEC2").into();
    let transform =
        json!({ "offset": [1, 0], "rotation": std::f32::consts::FRAC_PI_2, "scale": [2, 2], "texCoord": 3 });
    file.json["materials"][0]["occlusionTexture"] =
        json!({ "index": 0, "strength": 0.5, "extensions": { "KHR_texture_transform": transform } });
    file.json["materials"][0]["emissiveFactor"] = json!([1, 0.5, 0]);
    file.json["materials"][0]["extensions"] =
        json!({ "KHR_materials_emissive_strength": { "emissiveStrength": 4 }, "KHR_materials_unlit": {} });
    (file.json["samplers"], file.json["textures"][0]["sampler"]) =
        (json!([{ "wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9729 }]), 0.into());
    let model: Arc<Model> =
        Project::with_files([("a.glb", file.glb()), ("a.png", png(2, 2, |_, _| [9; 4]))]).import("a.glb");
    let (material, vertex) = (&model.materials[0], model.geometries[0].vertices[0]);
    let [colour, occlusion] = [MapSlot::Colour, MapSlot::Occlusion].map(|slot| material.map(slot).unwrap());
    assert_eq!(
        (colour.sampling.wrap, colour.sampling.nearest, colour.sampling.skips_mips),
        ([Wrap::Clamp, Wrap::Mirror], true, true)
    );
    assert_eq!(
        [colour, occlusion].map(|map| (vertex.uvs[map.uv_set as usize], map.texture().unwrap().is_srgb)),
        [(Vec2::ZERO, true), (vec2(0.5, 0.25), false)]
    );
    assert!(occlusion.uv_transform.transform_point2(Vec2::X).abs_diff_eq(vec2(1.0, -2.0), 1e-5));
    assert_eq!((material.emissive, material.unlit, material.occlusion_strength), (vec3(4.0, 2.0, 0.0), true, 0.5));
}

#[test]
fn lights_and_cameras_are_among_the_facts() {
    let mut file = Gltf::triangle();
    file.json["cameras"] =
        json!([{ "type": "orthographic", "orthographic": { "xmag": 4, "ymag": 2, "znear": 1, "zfar": 9 } }]);
    file.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "spot", "intensity": 30, "spot": { "outerConeAngle": 0.5 } }] } });
    file.json["nodes"][0] = json!({ "name": "Rig", "mesh": 0, "camera": 0, "translation": [1, 2, 3], "extensions": { "KHR_lights_punctual": { "light": 0 } } });
    let facts = Project::with_files([("a.glb", file.glb())]).run("inspect a.glb").succeeds();
    assert_has(
        &facts,
        "name Rig, kind spot, position (1, 2, 3), rotation (0, 0, 0, 1), colour (1, 1, 1), intensity 30, inner_angle 0, outer_angle 0.5",
    );
    assert_has(&facts, "height 4, aspect 2, near 1, far 9");
}

#[test]
fn a_count_may_have_a_point_and_a_texture_no_image() {
    let mut file = Gltf::triangle().textured(json!({ "uri": "a.webp" }));
    (file.json["accessors"][0]["count"], file.json["textures"][0]) = (json!(3.0), json!({}));
    let outcome = Project::with_files([("a.glb", file.glb())]).import_as("a.glb", Usage::Colour);
    assert_eq!(outcome.warnings, ["a.glb: texture 0 has no PNG or JPEG image, and is left out"]);
    assert_eq!(triangles(&unwrapped::<Model>(outcome)), [TRIANGLE]);
}

#[test]
fn extras_a_stride_of_zero_and_a_later_minor_version_are_no_faults() {
    let mut file = Gltf::triangle();
    file.json["asset"] = json!({ "version": "2.1", "minVersion": "2.0", "extras": "text" });
    (file.json["nodes"][0]["extras"], file.json["meshes"][0]["extras"]) = (json!([1, 2]), json!(null));
    file.json["bufferViews"][0]["byteStride"] = 0.into();
    assert_eq!(triangles(&model(&file)), [TRIANGLE]);
}

#[test]
fn an_unknown_chunk_is_passed_over_and_outlives_a_new_uri() {
    let file = Gltf::triangle();
    let mut text = file.text("a.bin").into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let (unknown, length) = (b"\x04\0\0\0ACMEdata", text.len() as i32);
    let bytes = [b"glTF", &words(&[2, 32 + length, length])[..], b"JSON", &text, unknown].concat();
    let renamed = moonseed_import::Importers.with_uris(&bytes, &|_| Some("longer.bin".into())).unwrap();
    assert!(renamed.ends_with(unknown));
    let project = Project::with_files([("a.glb", renamed), ("longer.bin", file.bin)]);
    assert_eq!(triangles(&project.import::<Model>("a.glb")), [TRIANGLE]);
}

#[test]
fn extensions_and_morphs_that_are_left_out_are_named() {
    let mut file = Gltf::triangle();
    file.json["extensionsUsed"] = json!(["KHR_materials_sheen", "KHR_materials_unlit", "EXT_mesh_gpu_instancing"]);
    file.primitive()["targets"] = json!([{ "POSITION": 0, "COLOR_0": 0 }]);
    assert_eq!(
        Project::with_files([("a.glb", file.glb())]).warnings_of("a.glb"),
        [
            "a.glb: it is read without these extensions: KHR_materials_sheen, EXT_mesh_gpu_instancing",
            "a.glb: mesh '#0': a morph target's COLOR_0 is left out",
        ]
    );
}

#[test]
fn points_and_lines_are_skipped_with_a_warning() {
    let mut file = Gltf::triangle();
    (0..4).for_each(|mode| file.show("Thin", json!({ "attributes": { "POSITION": 0 }, "mode": mode })));
    let outcome = Project::with_files([("a.glb", file.glb())]).import_as("a.glb", Usage::Colour);
    assert_eq!(outcome.warnings, ["a.glb: skipped 4 primitives that are points, lines or empty"]);
    assert_eq!(triangles(&unwrapped::<Model>(outcome)), [TRIANGLE]);
}

#[test]
fn uris_load_however_they_are_escaped() {
    let file = Gltf::triangle();
    for (uri, path) in [
        ("a%20b.bin", "assets/kit/a b.bin"),
        ("a b.bin", "assets/kit/a b.bin"),
        ("100%.bin", "assets/kit/100%.bin"),
        ("a%20b.bin", "assets/kit/a%20b.bin"),
        ("%C3%A9.bin", "assets/kit/é.bin"),
        ("./..\\data/a.bin", "assets/data/a.bin"),
    ] {
        let project = Project::with_files([("assets/kit/a.gltf", file.text(uri).into()), (path, file.bin.clone())]);
        assert_eq!(triangles(&project.import::<Model>("assets/kit/a.gltf")), [TRIANGLE], "{uri}");
    }
    assert_refused("a.gltf", file.text("%FF.bin").into(), "the URI '%FF.bin' is not UTF-8");
}

#[test]
fn no_uri_leaves_the_project() {
    let (file, outer) = (Gltf::triangle(), Project::empty());
    outer.write("secret.bin", &file.bin);
    outer.write("game/scripts/main.lua", "");
    let absolute = outer.path("secret.bin").display().to_string();
    for uri in
        ["../../secret.bin", "%2E%2E/..%2Fsecret.bin", "..\\..\\secret.bin", &absolute, &format!("file://{absolute}")]
    {
        outer.write("game/assets/a.gltf", file.text(uri));
        outer.run("inspect game/assets/a.gltf").fails_with("leads outside the project");
    }
    outer.write("game/assets/b.glb", file.textured(json!({ "uri": "../../secret.bin" })).glb());
    outer.run("inspect game/assets/b.glb").fails_with("leads outside the project");
}

#[test]
fn levels_of_detail_halve_and_stray_about_as_far_as_they_say() {
    const STEPS: u16 = 60;
    let height = |x: f32, z: f32| (x * 0.2).sin() * (z * 0.15).cos() * 3.0;
    let places = (0..=STEPS).flat_map(|z| (0..=STEPS).map(move |x| (f32::from(x), f32::from(z))));
    let positions: Vec<[f32; 3]> = places.map(|(x, z)| [x, height(x, z), z]).collect();
    let corners = (0..STEPS).flat_map(|z| (0..STEPS).map(move |x| z * (STEPS + 1) + x));
    let indices: Vec<u16> =
        corners.flat_map(|at| [at, at + STEPS + 1, at + 1, at + 1, at + STEPS + 1, at + STEPS + 2]).collect();
    let mut file = Gltf::new();
    let [positions, normals] =
        [positions.clone(), vec![[0.0, 1.0, 0.0]; positions.len()]].map(|it| file.accessor(&it, FLOAT, "VEC3"));
    let indices = file.accessor(&indices, UNSIGNED_SHORT, "SCALAR");
    file.show("Hills", json!({ "attributes": { "POSITION": positions, "NORMAL": normals }, "indices": indices }));
    let model = model(&file);
    let geometry = &model.geometries[0];
    assert_eq!(geometry.lods.len(), 3);
    for (lod, level) in geometry.lods.iter().zip(1..) {
        assert!(lod.indices.len() <= geometry.indices.len() >> level);
        let centres = lod
            .indices
            .chunks(3)
            .map(|it| it.iter().map(|&at| geometry.vertices[at as usize].position).sum::<Vec3>() / 3.0);
        let strayed = centres.map(|at| (at.y - height(at.x, at.z)).abs()).fold(0.0, f32::max);
        assert!((0.3..3.0).contains(&(strayed / lod.error)), "level {level} strays {strayed} and says {}", lod.error);
    }
    let in_file_order = meshopt::analyze_vertex_cache(&geometry.indices, geometry.vertices.len(), 16, 0, 0);
    assert!(in_file_order.acmr < 0.8, "a grid in rows has 1, and this has {}", in_file_order.acmr);

    // On a skin that stands twice as large, they stray twice as far.
    let count = usize::from(STEPS + 1).pow(2);
    file.primitive()["attributes"]["JOINTS_0"] = file.accessor(&vec![[0_u8; 4]; count], UNSIGNED_BYTE, "VEC4").into();
    file.primitive()["attributes"]["WEIGHTS_0"] = file.accessor(&vec![[1_u8; 4]; count], UNSIGNED_BYTE, "VEC4").into();
    file.json["nodes"] = json!([{ "mesh": 0, "skin": 0 }, { "scale": [2, 2, 2] }, {}]);
    file.json["skins"] = json!([{ "joints": [1, 2] }]);
    let large: Arc<Model> = import("a.glb", file.glb());
    assert_eq!(large.geometry(large.pieces[0].primitive).lods[0].error, 2.0 * large.geometries[0].lods[0].error);
}
