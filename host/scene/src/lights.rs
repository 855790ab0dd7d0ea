//! The sources of light. An intensity of 1 makes white paper that faces the light look white.

use moonseed_base::{Colour, Reflect};

/// Light from far away that shines along the entity's forward direction. Of several, the newest counts.
#[derive(Reflect, Clone, Debug)]
pub struct Sun {
    /// The colour of its light.
    #[field(default = Colour::rgb(1.0, 0.97, 0.92))]
    pub colour: Colour,
    /// At 1, white paper that faces it looks white.
    #[field(default = 1.0, min = 0.0, max = 10000.0)]
    pub intensity: f32,
    /// Whether things block its light.
    #[field(default = true)]
    pub casts_shadow: bool,
    /// How far from the camera shadows are drawn. Less gives sharper ones.
    #[field(default = 60.0, min = 1.0, max = 100000.0, unit = "m")]
    pub shadow_distance: f32,
}

/// Light that spreads from the entity's position in all directions.
#[derive(Reflect, Clone, Debug)]
pub struct PointLight {
    /// The colour of its light.
    #[field(default = Colour::WHITE)]
    pub colour: Colour,
    /// At 1, white paper a metre away looks white. It falls with the square of the distance.
    #[field(default = 5.0, min = 0.0, max = 1000000.0)]
    pub intensity: f32,
    /// Where its light has faded to nothing.
    #[field(default = 10.0, above = 0.0, unit = "m")]
    pub range: f32,
}

/// The background, and the soft light that it casts. Of several, the newest counts; without one, these defaults do.
#[derive(Reflect, Clone, Debug)]
pub struct Sky {
    /// The colour straight up.
    #[field(default = Colour::rgb(0.32, 0.52, 0.82))]
    pub zenith: Colour,
    /// The colour at eye level.
    #[field(default = Colour::rgb(0.74, 0.82, 0.9))]
    pub horizon: Colour,
    /// The colour straight down.
    #[field(default = Colour::rgb(0.38, 0.36, 0.34))]
    pub ground: Colour,
    /// How strongly it lights the scene.
    #[field(default = 0.7, min = 0.0, max = 10000.0)]
    pub ambient: f32,
}
