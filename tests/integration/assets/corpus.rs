//! Other people's files.

use crate::support::{Outcome, Project, corpus, sources::*};
use moonseed_assets::{Model, Sound};
use serde_json::Value;
use std::sync::Arc;

#[test]
fn inspect_agrees_with_the_expected_facts() {
    let Some(corpus) = corpus() else { return };
    let expected: Value = serde_json::from_slice(&std::fs::read(corpus.join("expected.json")).unwrap()).unwrap();
    assert!(expected.as_object().unwrap().len() > 80);
    let folder = Project::empty();
    for (path, facts) in expected.as_object().unwrap() {
        let outcome = Outcome::of(folder.command("inspect --json").arg(corpus.join(path)));
        if path.contains("Draco") {
            outcome.fails_with("Box.gltf: it requires the extension KHR_draco_mesh_compression");
        } else {
            assert_eq!(serde_json::from_str::<Value>(&outcome.succeeds()).unwrap(), *facts, "{path}");
        }
    }
}

/// Blender made this file's tangents with MikkTSpace.
#[test]
fn tangents_that_are_made_agree_with_those_that_were_exported() {
    let Some(corpus) = corpus() else { return };
    let mut bytes = std::fs::read(corpus.join("gltf/NormalTangentMirrorTest/NormalTangentMirrorTest.glb")).unwrap();
    let exported: Arc<Model> = import("a.glb", bytes.clone());
    let at = bytes.windows(9).position(|word| word == b"\"TANGENT\"").unwrap();
    bytes[at + 1] = b'_';
    let made: Arc<Model> = import("a.glb", bytes);
    let [exported, made] = [&exported, &made].map(|model| {
        let geometry = &model.geometries[0];
        geometry.indices.iter().map(|&index| geometry.vertices[index as usize].tangent()).collect::<Vec<_>>()
    });
    let agreeing =
        exported.iter().zip(&made).filter(|(a, b)| a.w == b.w && a.truncate().dot(b.truncate()) > 0.98).count();
    assert!(agreeing > exported.len() * 99 / 100, "{agreeing} of {}", exported.len());
    assert!(made.iter().any(|tangent| tangent.w < 0.0) && made.iter().any(|tangent| tangent.w > 0.0));
}

#[test]
fn sounds_have_their_length_rate_and_channels() {
    let Some(corpus) = corpus() else { return };
    for (name, hundredths, rate, channels) in [
        ("Mysterious acoustic guitar.ogg", 829, 192_000, 2),
        ("coin.ogg", 29, 44100, 2),
        ("jump.ogg", 17, 44100, 1),
        ("walking.ogg", 90, 48000, 2),
        ("waveformatextensible-24bit-192kHz-mono.wav", 0, 192_000, 1),
    ] {
        let bytes = std::fs::read(corpus.join("audio").join(name)).unwrap();
        let sound: Arc<Sound> = import(name, bytes.clone());
        let length = (sound.frames as f64 / f64::from(sound.sample_rate) * 100.0).round();
        assert_eq!((length, sound.sample_rate, sound.channels), (hundredths.into(), rate, channels), "{name}");
        assert_refused(name, bytes[..bytes.len() - 5].to_vec(), "cut short");
    }
}

#[test]
fn the_knight_puts_down_his_spare_swords() {
    let Some(corpus) = corpus() else { return };
    let project = Project::with_main("");
    project.copy(&corpus.join("characters/Knight.glb"), "assets/knight.glb");
    project.spec(
        "knight",
        "it('has a sword to hide', function()
            local model = world.spawn({ components = { Model = { source = 'assets/knight.glb' }, Collider = {} } }):get('Model')
            local function reaches()
                return require('engine.physics').raycast(vector.create(-0.88, 5, 1.5), vector.create(0, -1, 0)) ~= nil
            end
            assert.is_true(reaches())
            model:set_part('2H_Sword', { visible = false })
            assert.is_false(reaches())
        end)",
    );
    project.run("test").succeeds();
}
