//! Real files, against what their own samples say.

use super::{RATE, assert_near, game, mix};
use crate::support::{assert_has, corpus, repository};
use moonseed_assets::{Sound, SoundData};

/// How alike two signals are, from -1 to 1. A pitch that is off by a hundredth of a semitone ruins it.
fn likeness(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum::<f64>();
    (dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()) as f32
}

/// A sound's first channel at the mixer's rate, by straight lines between its samples.
fn resampled(sound: &Sound) -> Vec<f32> {
    let SoundData::Samples(samples) = &sound.data else { panic!("it is streamed") };
    let at = |frame: usize| samples.get(frame * sound.channels as usize).map_or(0.0, |it| *it);
    let between =
        |place: f64| at(place as usize) + (at(place as usize + 1) - at(place as usize)) * place.fract() as f32;
    let step = f64::from(sound.sample_rate) / f64::from(RATE);
    (0..(sound.frames as f64 / step) as u32).map(|frame| between(f64::from(frame) * step)).collect()
}

#[test]
fn the_corpus_plays_at_its_pitch_and_for_its_length_streamed_or_not() {
    let Some(corpus) = corpus() else { return };
    let lengths = [
        ("Mysterious acoustic guitar.ogg", 8.29),
        ("coin.ogg", 0.29),
        ("jump.ogg", 0.17),
        ("walking.ogg", 0.90),
        ("confirmation_001.wav", 0.29),
        ("error_001.wav", 0.17),
    ];
    for (name, seconds) in lengths {
        let (path, project) =
            (format!("assets/{name}"), game(&format!("audio.play('assets/{name}', {{ volume = 0.5 }})")));
        project.copy(&corpus.join("audio").join(name), &path);
        for is_streamed in [true, false] {
            project.write(&format!("{path}.ron"), format!("(stream: {is_streamed})"));
            let [ear, _] = mix(&project, f32::ceil(seconds + 0.2));
            project.write(&format!("{path}.ron"), "(stream: false)");
            let expected = resampled(&project.import::<Sound>(&path));
            assert_near(expected.len() as f32 / RATE, seconds, 0.01);
            let alike = (0..8).map(|late| likeness(&ear.0[late..][..expected.len()], &expected)).fold(0.0, f32::max);
            assert!(alike > 0.97, "{name}, streamed {is_streamed}: {alike}");
            assert!(ear.end() <= expected.len() as f32 / RATE + 0.002, "{name} goes on to {}", ear.end());
        }
    }
}

#[test]
fn a_sound_of_a_few_samples_plays_once_and_as_a_loop() {
    let Some(corpus) = corpus() else { return };
    let project = game(
        "audio.play('assets/tiny.wav')
        at(0.5, function() assert(#audio.playing() == 0); audio.play_music('assets/tiny.wav', { fade = 0 }) end)",
    );
    project.copy(&corpus.join("audio/waveformatextensible-24bit-192kHz-mono.wav"), "assets/tiny.wav");
    let [ear, _] = mix(&project, 1.0);
    assert!(ear.peak(0.01..0.45) == 0.0 && ear.0.iter().all(|sample| sample.abs() <= 1.0));
}

#[test]
fn a_streamed_ogg_comes_round_to_the_very_sample() {
    let project = game("audio.play_music('assets/night.ogg', { fade = 0, start = 11 })");
    project.copy(&repository().join("assets/sounds/night.ogg"), "assets/night.ogg");
    project.write("assets/night.ogg.ron", "(stream: true)");
    let [ear, _] = mix(&project, 14.0);
    // It lasts twelve seconds, so both spans have its end in the middle.
    let alike = likeness(ear.during(0.5..1.5), ear.during(12.5..13.5));
    assert!(alike > 0.9999 && ear.peak(0.999..1.001) > 0.001, "{alike}");
}

#[test]
fn a_missing_sound_is_named_and_the_rest_plays_on() {
    let project = game("audio.play('assets/201.wav'); audio.play('assets/200.wav')");
    assert_has(&project.run("--headless --frames 30 --mix out.wav").stderr, "error: assets/201.wav: no such file");
    assert!(std::fs::read(project.path("out.wav")).unwrap()[10_000..].iter().any(|byte| *byte != 0));
    project.run("--headless --frames 1 --mix no/such/out.wav").fails_with("cannot write no/such/out.wav");
}

#[test]
fn the_sample_game_sounds_and_the_same_way_each_time() {
    let project = crate::support::Project::sample();
    let [first, second] = [(); 2].map(|()| mix(&project, 4.0));
    assert!(first == second && first[0].peak(3.0..4.0) > 0.02 && first[0].peak(0.0..4.0) < 0.9);
}
