//! Sound, mixed offline by `--mix` and measured.

mod device;
mod files;
mod mixing;

use crate::support::{Project, sources::wav};
use std::{f32::consts::TAU, ops::Range};

const RATE: f32 = 48_000.0;
/// Of every tone.
const PEAK: f32 = 0.25;

/// A sine in a file of 8,000 frames a second.
fn tone(hertz: f32, seconds: f32) -> Vec<u8> {
    let sample = |frame: u32| PEAK * (TAU * (f64::from(hertz) * f64::from(frame) / 8000.0).fract() as f32).sin();
    wav(3, 1, 32, &(0..(seconds * 8000.0) as u32).flat_map(|frame| sample(frame).to_le_bytes()).collect::<Vec<_>>())
}

/// A game that runs `body` as it starts, heard from the origin along -Z. `at(seconds, fn)` does something later. The
/// sounds `assets/200.wav`, `300`, `500` and `700` are four seconds of those pitches.
fn game(body: &str) -> Project {
    let project = Project::empty();
    project.script(
        "main",
        &format!(
            "local audio, Main, at = require('engine.audio'), behaviour.define({{ runs_while_paused = true }}), task.after
            function Main:start() self.camera = world.spawn({{ components = {{ Camera = {{}} }} }}); {body} end
            return Main"
        ),
    );
    [200, 300, 500, 700]
        .iter()
        .for_each(|hertz| project.write(&format!("assets/{hertz}.wav"), tone(*hertz as f32, 4.0)));
    project
}

/// One ear's samples.
#[derive(Clone, PartialEq)]
struct Track(Vec<f32>);

/// Left and right.
#[track_caller]
fn mix(project: &Project, seconds: f32) -> [Track; 2] {
    let outcome = project.run(&format!("--headless --frames {} --mix out.wav", (seconds * 60.0).round()));
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""));
    let bytes = std::fs::read(project.path("out.wav")).unwrap();
    let samples: Vec<f32> = bytes[44..].chunks(4).map(|it| f32::from_le_bytes(it.try_into().unwrap())).collect();
    assert_eq!(samples.len(), 2 * (seconds * RATE).round() as usize);
    [0, 1].map(|ear| Track(samples.iter().skip(ear).step_by(2).copied().collect()))
}

impl Track {
    fn during(&self, seconds: Range<f32>) -> &[f32] {
        &self.0[(seconds.start * RATE).round() as usize..(seconds.end * RATE).round() as usize]
    }

    fn peak(&self, seconds: Range<f32>) -> f32 {
        self.during(seconds).iter().fold(0.0, |most, sample| most.max(sample.abs()))
    }

    /// How much of one pitch there is, as a share of a tone's own.
    fn level(&self, hertz: f32, seconds: Range<f32>) -> f32 {
        let samples = self.during(seconds);
        let part = |wave: fn(f32) -> f32| {
            samples.iter().zip(0..).map(|(it, at)| it * wave(TAU * (hertz * at as f32 / RATE).fract())).sum::<f32>()
        };
        2.0 * part(f32::sin).hypot(part(f32::cos)) / samples.len() as f32 / PEAK
    }

    /// The sharpest bend, over that of a tone of this pitch. Cutting one of 200 Hz off at its crest gives over 1,400,
    /// and even at a crossing of zero 38.
    fn roughness(&self, hertz: f32, seconds: Range<f32>) -> f32 {
        let bends = self.during(seconds).windows(3).map(|it| (it[0] - 2.0 * it[1] + it[2]).abs());
        bends.fold(0.0, f32::max) / (PEAK * (TAU * hertz / RATE).powi(2))
    }

    /// The time of the last sample that is not silence.
    fn end(&self) -> f32 {
        self.0.iter().rposition(|sample| sample.abs() > 1e-5).map_or(0.0, |at| at as f32 / RATE)
    }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
