//! Poses against a reading of the glTF that shares no code with the engine: in double precision, straight from the bytes.

use crate::support::{
    Project, corpus,
    sources::{FLOAT, Gltf},
};
use glam::{DMat4, DQuat, DVec3, DVec4};
use serde_json::{Value, json};

fn open(bytes: &[u8]) -> Gltf {
    let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let mut file = Gltf { json: serde_json::from_slice(&bytes[20..end]).unwrap(), bin: bytes[end + 8..].to_vec() };
    file.json["buffers"] = Value::Null;
    file
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

/// An accessor of packed floats, each element padded to four.
fn read(file: &Gltf, accessor: &Value) -> Vec<DVec4> {
    let accessor = &file.json["accessors"][number(accessor)];
    let width = ["SCALAR", "", "VEC3", "VEC4"].iter().position(|it| accessor["type"] == *it).unwrap() + 1;
    let start = number(&file.json["bufferViews"][number(&accessor["bufferView"])]["byteOffset"])
        + number(&accessor["byteOffset"]);
    let float = |at: usize| f64::from(f32::from_le_bytes(file.bin[start + 4 * at..][..4].try_into().unwrap()));
    let element = |index| {
        DVec4::from_array(std::array::from_fn(|part| if part < width { float(index * width + part) } else { 0.0 }))
    };
    (0..number(&accessor["count"])).map(element).collect()
}

/// By the formulas of the specification.
fn sample(file: &Gltf, sampler: &Value, is_rotation: bool, time: f64) -> DVec4 {
    let (times, values) = (read(file, &sampler["input"]), read(file, &sampler["output"]));
    let key = times.iter().rposition(|it| it.x <= time).unwrap_or(0);
    let next = (key + 1).min(times.len() - 1);
    let span = times[next].x - times[key].x;
    let t = if span > 0.0 { ((time - times[key].x) / span).max(0.0) } else { 0.0 };
    match sampler["interpolation"].as_str() {
        Some("STEP") => values[key],
        Some("CUBICSPLINE") => {
            (2.0 * t.powi(3) - 3.0 * t * t + 1.0) * values[3 * key + 1]
                + span * (t.powi(3) - 2.0 * t * t + t) * values[3 * key + 2]
                + (3.0 * t * t - 2.0 * t.powi(3)) * values[3 * next + 1]
                + span * (t.powi(3) - t * t) * values[3 * next]
        }
        _ if is_rotation => {
            DQuat::from_vec4(values[key].normalize()).slerp(DQuat::from_vec4(values[next].normalize()), t).into()
        }
        _ => values[key].lerp(values[next], t),
    }
}

fn locate(file: &Gltf, clip: &Value, node: usize, time: f64) -> DMat4 {
    let nodes = file.json["nodes"].as_array().unwrap();
    let numbers = |value: &Value| {
        value.as_array().map(|all| all.iter().map(|it| it.as_f64().unwrap()).chain([0.0]).collect::<Vec<_>>())
    };
    let property = |path: &str, default: DVec4| {
        let channels = clip["channels"].as_array().unwrap();
        match channels.iter().find(|it| it["target"]["node"] == node && it["target"]["path"] == path) {
            Some(channel) => sample(file, &clip["samplers"][number(&channel["sampler"])], path == "rotation", time),
            None => numbers(&nodes[node][path]).map_or(default, |it| DVec4::from_slice(&it)),
        }
    };
    let local = numbers(&nodes[node]["matrix"]).map(|it| DMat4::from_cols_slice(&it)).unwrap_or_else(|| {
        let rotation = DQuat::from_vec4(property("rotation", DVec4::W).normalize());
        DMat4::from_scale_rotation_translation(
            property("scale", DVec4::ONE).truncate(),
            rotation,
            property("translation", DVec4::ZERO).truncate(),
        )
    });
    let parent = nodes.iter().position(|it| it["children"].as_array().is_some_and(|all| all.contains(&node.into())));
    parent.map_or(local, |parent| locate(file, clip, parent, time) * local)
}

/// The farthest that any named node is from where it should be, over some times of every clip.
fn worst_error(file: &Gltf) -> f64 {
    let project = Project::with_main(
        "function Main:start()
            local animator = world.spawn({ components = { Model = { source = 'assets/a.glb' }, Animator = {} } }):get('Animator')
            for index, clip in ipairs(animator:clips()) do
                for _, share in ipairs({ 0, 0.071, 0.233, 0.389, 0.571, 0.797, 0.953, 1 }) do
                    animator:play(clip, { start = share * animator:duration(clip) + (share == 1 and 1 or 0) })
                    for _, joint in ipairs(animator:joints()) do
                        local at = animator:joint(joint)
                        print(index - 1, share * animator:duration(clip) + (share == 1 and 1 or 0), at.x, at.y, at.z, joint)
                    end
                end
            end
        end",
    );
    project.write("scripts/conf.lua", "return { script_time_limit = 100 }");
    project.write("assets/a.glb", file.glb());
    let (said, mut errors) = (project.run("--headless --frames 1").succeeds(), Vec::new());
    for line in said.lines() {
        let (numbers, name) = line.rsplit_once('\t').unwrap();
        let numbers: Vec<f64> = numbers.split('\t').map(|it| it.parse().unwrap()).collect();
        let node = file.json["nodes"].as_array().unwrap().iter().position(|it| it["name"] == name);
        let expected = node.map(|node| locate(file, &file.json["animations"][numbers[0] as usize], node, numbers[1]));
        errors.extend(expected.map(|it| it.w_axis.truncate().distance(DVec3::from_slice(&numbers[2..]))));
    }
    assert!(errors.len() > 100 && errors.iter().all(|error| error.is_finite()));
    errors.into_iter().fold(0.0, f64::max)
}

/// With a spline through every third key, so that it curves between them.
fn make_cubic(file: &mut Gltf, sampler: &mut Value) {
    let (times, mut values) = (read(file, &sampler["input"]), read(file, &sampler["output"]));
    let is_rotation = file.json["accessors"][number(&sampler["output"])]["type"] == "VEC4";
    for key in (1..values.len()).filter(|_| is_rotation) {
        values[key] = values[key] * values[key].dot(values[key - 1]).signum();
    }
    let (keys, last) = ((0..times.len()).step_by(3), times.len() - 1);
    let triples = keys.clone().flat_map(|key| {
        let (before, after) = (key.saturating_sub(1), (key + 1).min(last));
        let slope = (values[after] - values[before]) / (times[after].x - times[before].x).max(1e-3);
        [slope, values[key], slope * 0.5].map(|it| it.as_vec4())
    });
    let output = match is_rotation {
        true => file.accessor(&triples.map(|it| it.to_array()).collect::<Vec<_>>(), FLOAT, "VEC4"),
        false => file.accessor(&triples.map(|it| it.truncate().to_array()).collect::<Vec<_>>(), FLOAT, "VEC3"),
    };
    let input = file.accessor(&keys.map(|key| times[key].x as f32).collect::<Vec<_>>(), FLOAT, "SCALAR");
    *sampler = json!({ "input": input, "output": output, "interpolation": "CUBICSPLINE" });
}

fn assert_knight_agrees(change: impl Fn(&mut Gltf, &mut Value)) {
    let Some(corpus) = corpus() else { return };
    let mut file = open(&std::fs::read(corpus.join("characters/Knight.glb")).unwrap());
    let mut clips = file.json["animations"].take();
    for clip in clips.as_array_mut().unwrap() {
        clip["samplers"].as_array_mut().unwrap().iter_mut().for_each(|sampler| change(&mut file, sampler));
    }
    file.json["animations"] = clips;
    let error = worst_error(&file);
    println!("the worst joint is {:.3} mm off", error * 1e3);
    assert!(error < 0.001, "{error} m");
}

#[test]
fn the_knights_joints_are_within_a_millimetre_with_linear_keys() {
    assert_knight_agrees(|_, sampler| sampler["interpolation"] = "LINEAR".into());
}

#[test]
fn the_knights_joints_are_within_a_millimetre_with_steps() {
    assert_knight_agrees(|_, sampler| sampler["interpolation"] = "STEP".into());
}

#[test]
fn the_knights_joints_are_within_a_millimetre_with_splines() {
    assert_knight_agrees(make_cubic);
}

#[test]
fn other_exporters_clips_agree_too() {
    let Some(corpus) = corpus() else { return };
    // The fox is in centimetres.
    for (name, millimetre) in [("Fox", 0.1), ("CesiumMan", 0.001), ("InterpolationTest", 0.001)] {
        let error = worst_error(&open(&std::fs::read(corpus.join(format!("gltf/{name}/{name}.glb"))).unwrap()));
        assert!(error < millimetre, "{name}: {error}");
    }
}

#[test]
fn a_clip_survives_a_skeleton_with_other_bones_in_another_order() {
    let (mut old, mut new) = (Gltf::triangle(), Gltf::triangle());
    old.json["nodes"] = json!([{ "name": "arm", "children": [1, 2] }, { "name": "hand", "translation": [1, 0, 0] }, { "name": "gone" }]);
    old.animate("Raise", 0, "rotation", &[0.0], &[[0.0, 0.0, 0.5_f32.sqrt(), 0.5_f32.sqrt()]]);
    old.animate("Keep", 1, "translation", &[0.0], &[[1.0, 0.0, 0.0]]);
    old.animate("Lost", 2, "translation", &[0.0], &[[5.0, 0.0, 0.0]]);
    let clips = old.json["animations"].take();
    let channels = (0..3).map(|at| json!({ "sampler": at, "target": clips[at]["channels"][0]["target"] }));
    let samplers = (0..3).map(|at| clips[at]["samplers"][0].clone());
    old.json["animations"] = json!([{ "channels": Vec::from_iter(channels), "samplers": Vec::from_iter(samplers) }]);
    new.json["nodes"] = json!([
        { "name": "body", "mesh": 0, "children": [2] },
        { "name": "hand", "translation": [2, 0, 0] },
        { "name": "arm", "children": [1] },
    ]);
    let project = Project::with_main(
        "function Main:start()
            local components = { Model = { source = 'assets/new.glb' }, Animator = { clip = 'assets/old.glb' } }
            local hand = world.spawn({ components = components }):get('Animator'):joint('hand')
            print(math.abs(math.round(hand.x * 1000)), math.round(hand.y * 1000))
        end",
    );
    project.write("assets/old.glb", old.glb());
    project.write("assets/new.glb", new.glb());
    assert_eq!(project.run("--headless --frames 1").succeeds(), "0\t2000\n");
}
