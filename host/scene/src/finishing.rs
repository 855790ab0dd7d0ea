//! What is done to a picture once it is lit.

use moonseed_assets::Parameters;
use moonseed_base::{Colour, Reflect};

/// How light becomes the colours of the screen.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum ToneMap {
    /// A film's curve, on which bright colours fade to white.
    Aces,
    /// As it is, and cut off at white.
    Linear,
}

/// How the picture is finished. On a camera's entity it is that camera's own. Of the others the newest counts; without
/// one, these defaults do.
#[derive(Reflect, Clone, Debug)]
pub struct PostProcess {
    /// The share of all light that the lens scatters.
    #[field(default = 0.04, min = 0.0, max = 1.0)]
    pub bloom: f32,
    /// How strongly corners are shaded from the sky and from baked light.
    #[field(default = 1.0, min = 0.0, max = 4.0)]
    pub ambient_occlusion: f32,
    /// How far that shade reaches.
    #[field(default = 0.6, min = 0.01, max = 100.0, unit = "m")]
    pub occlusion_radius: f32,
    /// Has the eye adapt, so that the picture's mean is a mid grey. The camera's `exposure` multiplies the outcome.
    pub auto_exposure: bool,
    /// The least that adapting multiplies the light by.
    #[field(default = 0.03, min = 0.00001, max = 10000.0)]
    pub min_exposure: f32,
    /// The most that it does.
    #[field(default = 8.0, min = 0.00001, max = 10000.0)]
    pub max_exposure: f32,
    /// The time in which the eye goes two thirds of the way.
    #[field(default = 0.7, min = 0.0, max = 1000.0, unit = "s")]
    pub adaptation_time: f32,
    /// How light becomes the colours of the screen.
    pub tone_map: ToneMap,
}

/// When a `ScreenEffect` runs.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum EffectStage {
    /// On the finished colours, which are sRGB from 0 to 1.
    Picture,
    /// On linear light, before bloom and exposure.
    Light,
}

/// Runs a project's shader over the whole picture. On a camera's entity it is that camera's own.
#[derive(Reflect, Clone, Debug)]
pub struct ScreenEffect {
    /// The path of its GLSL, like `shaders/vignette.glsl`.
    #[field(asset = "shader")]
    pub shader: String,
    /// The values of that shader's uniforms by name. Reading gives a copy; `set_parameter` changes one.
    pub parameters: Parameters,
    /// When it runs.
    pub stage: EffectStage,
    /// Within a stage the lowest runs first; among equals, the oldest.
    pub order: f32,
}

/// Draws a line round the entity's `Model`, `Shape` or `Terrain`.
#[derive(Reflect, Clone, Debug)]
pub struct Outline {
    /// The line's colour.
    #[field(default = Colour::rgb(1.0, 0.62, 0.1))]
    pub colour: Colour,
    /// The line's width.
    #[field(default = 2, min = 1.0, max = 8.0, unit = "px")]
    pub width: u32,
    /// Whether it also shows where other things hide the entity.
    pub through_walls: bool,
}
