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
    /// Whether things block its light. Of the point and spot lights in view that say so, the nearest four have shadows.
    pub casts_shadow: bool,
    /// Whether a bake lets its light bounce. Turn it off for a light that moves or is switched.
    #[field(default = true)]
    pub in_probes: bool,
}

/// A cone of light along the entity's forward direction.
#[derive(Reflect, Clone, Debug)]
pub struct SpotLight {
    /// The colour of its light.
    #[field(default = Colour::WHITE)]
    pub colour: Colour,
    /// At 1, white paper a metre ahead looks white. It falls with the square of the distance.
    #[field(default = 20.0, min = 0.0, max = 1000000.0)]
    pub intensity: f32,
    /// Where its light has faded to nothing.
    #[field(default = 20.0, above = 0.0, unit = "m")]
    pub range: f32,
    /// From one edge of the cone to the other.
    #[field(default = 1.0, min = 0.01, max = 2.8, unit = "rad")]
    pub angle: f32,
    /// The share of the cone, from its edge inward, over which the light fades.
    #[field(default = 0.3, min = 0.0, max = 1.0)]
    pub softness: f32,
    /// Whether things block its light. Of the point and spot lights in view that say so, the nearest four have shadows.
    pub casts_shadow: bool,
    /// Whether a bake lets its light bounce. Turn it off for a light that moves or is switched.
    #[field(default = true)]
    pub in_probes: bool,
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
    /// The path of a panorama in latitude and longitude, best an `.hdr` file, to take the place of the three colours.
    #[field(asset = "texture")]
    pub image: Option<String>,
    /// Multiplies the colours or the image, both as they are seen and as they light the scene.
    #[field(default = 1.0, min = 0.0, max = 10000.0)]
    pub brightness: f32,
    /// Turns the image about Y. At 0, its middle lies along -Z.
    #[field(unit = "rad")]
    pub turn: f32,
}

/// Haze that hides what is far away. Of several, the newest counts.
#[derive(Reflect, Clone, Debug)]
pub struct Fog {
    /// What the distance fades to.
    #[field(default = Colour::rgb(0.74, 0.82, 0.9))]
    pub colour: Colour,
    /// At the entity's height, a thing as far as 1 divided by this keeps 37% of its own colour.
    #[field(default = 0.01, min = 0.0, max = 100.0, unit = "1/m")]
    pub density: f32,
    /// How far from the camera it begins.
    #[field(min = 0.0, unit = "m")]
    pub start: f32,
    /// How quickly it thins with height. At 0 it is the same everywhere.
    #[field(min = 0.0, max = 10.0, unit = "1/m")]
    pub thinning: f32,
}
