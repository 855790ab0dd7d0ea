//! Particles, trails, flares and decals.

use glam::{Vec2, Vec3};
use moonseed_assets::Curve;
use moonseed_base::{Colour, Reflect};

/// Gives off the particles that a file describes. They are only drawn, and end at once with the component.
#[derive(Reflect, Clone, Debug)]
pub struct Particles {
    /// The path of a `.particles` file.
    #[field(asset = "particles")]
    pub source: String,
    /// False stops births, and lets the living live on.
    #[field(default = true)]
    pub emitting: bool,
    /// The share of the file's particles that are born.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    pub amount: f32,
    /// Multiplies their colours.
    #[field(default = Colour::WHITE)]
    pub tint: Colour,
    /// The game's time when it began, which its bursts count from.
    #[field(read_only, unit = "s")]
    pub started_at: f64,
}

impl Particles {
    /// Of the file's particles, the share that is born just now.
    pub fn share(&self) -> f32 {
        if self.emitting { self.amount } else { 0.0 }
    }
}

/// Leaves a ribbon behind the entity as it moves. A teleport cuts it.
#[derive(Reflect, Clone, Debug)]
pub struct Trail {
    /// How long each part of it stays.
    #[field(default = 0.5, above = 0.0, max = 30.0, unit = "s")]
    pub lifetime: f32,
    /// One number, or a list that runs from its head to its tail. It is in metres, by default 0.2; or with an `edge` a share of
    /// that, by default all.
    pub width: Option<Curve<f32>>,
    /// Has the line from the entity's origin to this point sweep it, as a blade does. Otherwise it faces the camera.
    #[field(unit = "m")]
    pub edge: Option<Vec3>,
    /// One colour, or a list that runs from its head to its tail.
    #[field(default = Curve(vec![Colour::WHITE]))]
    pub colour: Curve<Colour>,
    /// Likewise, from 0 to 1.
    #[field(default = Curve(vec![1.0, 0.0]))]
    pub opacity: Curve<f32>,
    /// Multiplies its colour.
    #[field(default = 1.0, min = 0.0, max = 1000.0)]
    pub glow: f32,
    /// A texture, whose left is laid on its head and whose right on its tail.
    #[field(asset = "texture")]
    pub texture: Option<String>,
    /// Adds its light to what is behind it, and hides nothing.
    pub additive: bool,
    /// False stops it from growing, and lets the rest fade.
    #[field(default = true)]
    pub emitting: bool,
}

/// A picture that faces the camera, such as the halo of a lamp. It shows whole, and fades as its middle is hidden.
#[derive(Reflect, Clone, Debug)]
pub struct Flare {
    /// Its width and height.
    #[field(default = Vec2::ONE, min = 0.0, unit = "m")]
    pub size: Vec2,
    /// Its colour.
    #[field(default = Colour::WHITE)]
    pub colour: Colour,
    /// Multiplies that.
    #[field(default = 1.0, min = 0.0, max = 1000.0)]
    pub glow: f32,
    /// Its alpha.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    pub opacity: f32,
    /// Without one it is a soft dot.
    #[field(asset = "texture")]
    pub texture: Option<String>,
    /// Adds its light to what is behind it, and hides nothing.
    #[field(default = true)]
    pub additive: bool,
    /// What is no further than this in front of it does not hide it: the lamp's own glass, say.
    #[field(default = 0.25, min = 0.0, unit = "m")]
    pub clearance: f32,
}

/// Projects a material down the entity's Y onto the opaque surfaces in a box. The material's alpha says where.
#[derive(Reflect, Clone, Debug)]
pub struct Decal {
    /// The path of a `.material` file or of a texture, or a material or texture that a script has made.
    #[field(asset = "material texture")]
    pub material: String,
    /// The box's full extent, before the entity's scale. The texture's top lies towards -Z.
    #[field(default = Vec3::ONE, above = 0.0, unit = "m")]
    pub size: Vec3,
    /// Multiplies the material's colour.
    #[field(default = Colour::WHITE)]
    pub tint: Colour,
    /// Multiplies its alpha.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    pub opacity: f32,
    /// How far it changes the surface's colour and emission.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    pub colour_share: f32,
    /// How far its normal map tilts the surface.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    pub normal_share: f32,
    /// How far it changes the surface's roughness and metalness.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    pub roughness_share: f32,
    /// The highest lies on top; among equals, the newest.
    pub order: f32,
}
