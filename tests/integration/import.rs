//! glTF files, whole and damaged.

use crate::support::{Project, assert_has, corpus, repository};
use moonseed_base::{Files, Layer};
use moonseed_import::import_model;
use moonseed_world::Random;
use serde_json::Value;

/// Their scenes do not use each mesh just once, which is how the expected counts are made.
const COUNTED_OTHERWISE: [&str; 3] = ["MultipleScenes", "NegativeScaleTest", "TextureTransformTest"];

#[test]
fn real_files_import_with_all_their_triangles() {
    let Some(corpus) = corpus() else { return };
    let files = Files::new(vec![Layer::folder(corpus)]);
    let expected: Value = serde_json::from_slice(&files.read("expected.json").unwrap()).unwrap();
    let models: Vec<_> =
        expected.as_object().unwrap().iter().filter(|(_, facts)| facts["triangles"].is_u64()).collect();
    assert!(models.len() > 60);
    let mut wrong = Vec::new();
    for (path, facts) in models {
        let required = facts["extensions_required"].as_array().unwrap().iter().filter_map(Value::as_str);
        if let Some(compression) = required.into_iter().find(|name| name.ends_with("_compression")) {
            assert_has(&import_model(&files, path).unwrap_err().to_string(), compression);
            continue;
        }
        let triangles: usize =
            import_model(&files, path).unwrap().primitives.iter().map(|it| it.indices.len() / 3).sum();
        if facts["triangles"] != triangles && !COUNTED_OTHERWISE.iter().any(|name| path.contains(name)) {
            wrong.push(format!("{path} has {triangles} triangles, not {}", facts["triangles"]));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn a_damaged_file_is_refused_by_name_or_imports_in_range() {
    let (folder, mut random) = (Project::empty(), Random::new(7));
    let files = Files::new(vec![Layer::folder(folder.root())]);
    let whole = std::fs::read(repository().join("assets/models/rock.glb")).unwrap();
    let json_end = 20 + u32::from_le_bytes(whole[12..16].try_into().unwrap()) as usize;
    let digits: Vec<usize> = (20..json_end).filter(|&at| whole[at].is_ascii_digit()).collect();
    let mut below = |limit: usize| (random.fraction() * limit as f64) as usize;
    let mut refused = 0;
    for round in 0..1500 {
        let mut bytes = whole.clone();
        match round % 3 {
            0 => bytes.truncate(below(whole.len())),
            1 => bytes[below(whole.len())] = below(256) as u8,
            _ => bytes[digits[below(digits.len())]] = b'0' + below(10) as u8,
        }
        folder.write("rock.glb", bytes);
        match import_model(&files, "rock.glb") {
            Ok(model) => {
                assert!(model.positions().all(|position| position.is_finite()));
                assert!(
                    model.primitives.iter().all(|it| it.indices.iter().all(|&at| (at as usize) < it.vertices.len()))
                );
            }
            Err(error) => {
                assert!(error.to_string().starts_with("rock.glb: "), "{error}");
                refused += 1;
            }
        }
    }
    assert!(refused > 500);
}
