//! What a level says about its baked light.

use glam::Vec3;
use moonseed_base::Reflect;

/// Gives a level the light that `moonseed bake` has worked out for it. That light moves with this entity.
#[derive(Reflect, Clone, Debug)]
pub struct BakedLight {
    /// The file that the bake writes and the game reads, like `assets/light/crypt.probes`.
    #[field(asset = "probes")]
    pub source: String,
    /// How often light may be reflected on its way to a probe.
    #[field(default = 3, min = 1.0, max = 16.0)]
    pub bounces: u32,
    /// Multiplies the baked light.
    #[field(default = 1.0, min = 0.0, max = 1000.0)]
    pub intensity: f32,
}

/// A box round the entity that a bake fills with probes of diffuse light. Where two overlap, the smaller counts first. A
/// level that has none gets one round all of it.
#[derive(Reflect, Clone, Debug)]
pub struct ProbeVolume {
    /// Its full extent, before the entity's scale.
    #[field(default = Vec3::splat(10.0), above = 0.0, unit = "m")]
    pub size: Vec3,
    /// The most that neighbouring probes lie apart. A volume has at most 16,384.
    #[field(default = 2.0, min = 0.05, unit = "m")]
    pub spacing: f32,
    /// How far outside the box its light has faded out.
    #[field(default = 1.0, min = 0.0, unit = "m")]
    pub fade: f32,
}

/// A box round the entity in which shiny things mirror what a bake saw from its middle. It is best when it fits a room.
#[derive(Reflect, Clone, Debug)]
pub struct ReflectionProbe {
    /// Its full extent, before the entity's scale.
    #[field(default = Vec3::splat(10.0), above = 0.0, unit = "m")]
    pub size: Vec3,
    /// How far outside the box it has faded out.
    #[field(default = 1.0, min = 0.0, unit = "m")]
    pub fade: f32,
}
