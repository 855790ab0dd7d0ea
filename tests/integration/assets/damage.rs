//! Damaged sources are refused by name and cause, or else import whole.

use crate::support::{Outcome, Project, assert_has, assert_lacks, corpus, repository, sources::*};
use moonseed_assets::{Arrangement, Asset, Purpose, Usage};
use moonseed_world::Random;
use serde_json::{Value, json};

fn changed(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut file = Gltf::chest(1.0);
    change(&mut file.json);
    file.glb()
}

/// A PNG's header says its size, and is all that is there.
fn huge_png() -> Vec<u8> {
    let mut bytes = png(1, 1, |_, _| [0; 4]);
    bytes[16..24].copy_from_slice(&[100_000_u32.to_be_bytes(); 2].concat());
    let checksum = bytes[12..29]
        .iter()
        .fold(u32::MAX, |sum, byte| (0..8).fold(sum ^ u32::from(*byte), |sum, _| sum >> 1 ^ (0xedb8_8320 * (sum & 1))));
    bytes[29..33].copy_from_slice(&(!checksum).to_be_bytes());
    bytes
}

#[test]
fn each_fault_of_a_model_is_named() {
    let whole = Gltf::chest(1.0).glb();
    let mistyped_camera = json!({ "type": "orthographic", "perspective": { "yfov": 1, "znear": 1 } });
    for (bytes, cause) in [
        (Vec::new(), "the file is empty"),
        (b"version https://git-lfs.github.com/spec/v1".to_vec(), "git lfs pull"),
        (whole[..whole.len() - 9].to_vec(), "the file is cut short"),
        (Gltf::triangle().text("a.bin")[..40].into(), "the file is cut short"),
        (changed(|json| json["accessors"][0]["count"] = 3.into()), "mesh '#0': index 4 is out of range for 3 vertices"),
        (changed(|json| json["accessors"][0]["count"] = 4_000_000_000_u32.into()), "accessor 0 reaches past the end"),
        (
            changed(|json| json["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = 99.into()),
            "accessor 99, which is out of range",
        ),
        (changed(|json| json["nodes"][0]["mesh"] = 99.into()), "nodes[0].mesh: the index is out of range"),
        (
            changed(|json| json["animations"][0]["channels"][0]["target"]["node"] = 99.into()),
            "an animation's target is out of range",
        ),
        (changed(|json| json["nodes"][2]["children"] = json!([1])), "a node is its own ancestor"),
        (changed(|json| json["nodes"][0]["children"] = json!([2])), "node 2 has two parents"),
        (changed(|json| json["nodes"][0]["scale"] = json!([1e30, 1, 1])), "node 'Body' puts a vertex beyond 1e9"),
        (changed(|json| json["nodes"][1]["translation"] = json!([1, 2])), "nodes[1].translation: invalid length 2"),
        (changed(|json| json["asset"]["version"] = "1.0".into()), "export it again as glTF 2.0"),
        (changed(|json| json["asset"]["version"] = "20.0".into()), "it is glTF 20.0"),
        (changed(|json| json["asset"]["minVersion"] = "2.1".into()), "it is glTF 2.1"),
        (changed(|json| json["accessors"][0]["type"] = "VEC2".into()), "accessor 0 is of the wrong type"),
        (changed(|json| json["cameras"] = json!([mistyped_camera])), "camera 0 lacks the projection"),
        (
            changed(|json| json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])),
            "KHR_draco_mesh_compression; export it again without that, with Draco compression off",
        ),
        (
            changed(|json| json["extensionsRequired"] = json!(["ACME_sparkles"])),
            "it requires the extension ACME_sparkles",
        ),
    ] {
        assert_refused("assets/a.glb", bytes, cause);
    }
}

#[test]
fn huge_claims_are_refused_within_a_little_memory() {
    let mut with_image = Gltf::triangle();
    let view = with_image.view(&huge_png());
    let zeros = json!({ "componentType": FLOAT, "type": "VEC3", "count": 2_000_000_000 });
    for (name, bytes, cause) in [
        (
            "a.glb",
            changed(|json| json["buffers"] = json!([{ "byteLength": 4_u64 << 30 }])),
            "a.glb: buffer 0 claims 4294967296 bytes but has ",
        ),
        (
            "a.glb",
            changed(|json| json["accessors"][0] = zeros),
            "a.glb: mesh '#0': accessor 0: it would unpack to 22888 MiB",
        ),
        (
            "a.glb",
            with_image.textured(json!({ "bufferView": view })).glb(),
            "a.glb: image 0: it is 100000 by 100000 pixels",
        ),
        ("a.png", huge_png(), "a.png: it is 100000 by 100000 pixels; a side goes from 1 to 8192"),
        (
            "a.hdr",
            b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 100000 +X 100000\n".to_vec(),
            "a.hdr: it is 100000 by 100000 pixels",
        ),
        (
            "a.vox",
            Vox::default().object([100_000; 3], &[]).bytes(),
            "a.vox: an object claims 100000 by 100000 by 100000 voxels",
        ),
        ("a.vox", Vox::default().chunk("XYZI", &[vec![0xff; 4]]).bytes(), "a.vox: an object claims 4294967295 voxels"),
    ] {
        let (project, mut limited) = (Project::with_files([(name, bytes)]), std::process::Command::new("sh"));
        limited.args(["-c", "ulimit -d 1500000; exec \"$0\" inspect \"$1\"", env!("CARGO_BIN_EXE_moonseed"), name]);
        Outcome::of(limited.current_dir(project.root())).fails_with(cause);
    }
}

/// Cuts it short, changes a byte, or changes a digit, and expects no panic and no index out of range.
fn mangle(name: &str, whole: &[u8], rounds: usize) {
    let (folder, mut random) = (Project::empty(), Random::new(7));
    let digits: Vec<usize> = (0..whole.len().min(4000)).filter(|&at| whole[at].is_ascii_digit()).chain([9]).collect();
    let mut below = |limit: usize| (random.fraction() * limit as f64) as usize;
    let mut refused = 0;
    for round in 0..rounds {
        let mut bytes = whole.to_vec();
        match round % 3 {
            0 => bytes.truncate(below(whole.len())),
            1 => bytes[below(whole.len().min(4000))] = below(256) as u8,
            _ => bytes[digits[below(digits.len())]] = b'0' + below(10) as u8,
        }
        folder.write(name, bytes);
        match folder.import_as(name, Usage::Colour).result {
            Ok(Asset::Model(model)) => {
                let pieces = Arrangement::new(&model, None, Purpose::Drawing);
                let count = pieces.positions().inspect(|position| assert!(position.is_finite())).count();
                assert!(pieces.triangles().flatten().all(|at| (at as usize) < count));
                Asset::Model(model).facts();
            }
            Ok(other) => drop(other.facts()),
            Err(error) => {
                assert_has(&error.to_string(), &format!("{name}: "));
                assert_lacks(&error.to_string(), "the importer failed");
                refused += 1;
            }
        }
    }
    assert!(refused > rounds / 4, "{name}: only {refused} of {rounds} were refused");
}

#[test]
fn mangled_files_never_panic() {
    let picture = image::RgbImage::from_fn(20, 9, |x, y| image::Rgb([x as u8 * 9, y as u8 * 20, 7]));
    let scene = Vox::block([3, 2, 2]).transform(0, 1, -1, &[], &[]).group(1, &[2]).transform(
        2,
        3,
        0,
        &[],
        &[("_r", "17"), ("_t", "1 2 3")],
    );
    mangle("rock.glb", &std::fs::read(repository().join("assets/models/rock.glb")).unwrap(), 900);
    mangle("chest.glb", &Gltf::chest(1.0).glb(), 900);
    mangle("a.vox", &scene.shape(3, 0).bytes(), 600);
    mangle("a.png", &encoded(picture.clone(), image::ImageFormat::Png), 300);
    mangle("a.jpg", &encoded(picture.clone(), image::ImageFormat::Jpeg), 300);
    mangle("a.hdr", &encoded(image::DynamicImage::from(picture).into_rgb32f(), image::ImageFormat::Hdr), 300);
    mangle("a.wav", &wav(1, 2, 16, &[7; 40]), 600);
}

#[test]
fn mangled_real_files_never_panic() {
    let Some(corpus) = corpus() else { return };
    for path in [
        "gltf/BoxMeshopt/BoxMeshopt.glb",
        "gltf/SimpleSkin/SimpleSkin.gltf",
        "gltf/AnimatedMorphCube/AnimatedMorphCube.glb",
        "audio/jump.ogg",
    ] {
        mangle(path.rsplit('/').next().unwrap(), &std::fs::read(corpus.join(path)).unwrap(), 600);
    }
}
