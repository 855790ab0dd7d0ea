//! Names for the images that a frame is drawn through, so that a panel can show one.

use moonseed_base::Reflect;

/// One of the images that a frame is drawn through.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum RenderTarget {
    /// The finished picture, with no panels.
    Picture,
    /// The surfaces' own colours.
    Albedo,
    /// The directions that they face.
    Normals,
    /// The light that they give off.
    Emission,
    /// How near they are.
    Depth,
    /// The lit scene, before tone mapping.
    Light,
    /// The sun's shadow maps.
    SunShadow,
    /// How rough the surfaces are.
    Roughness,
    /// Which of them are metal.
    Metallic,
    /// How much soft light reaches them.
    Occlusion,
    /// How many lights and decals each tile has: from blue for one to red for 32 or more.
    Tiles,
    /// Which of the sun's shadow maps serves each surface.
    Cascades,
}

impl RenderTarget {
    pub const ALL: [Self; 12] = [
        Self::Picture,
        Self::Albedo,
        Self::Normals,
        Self::Emission,
        Self::Depth,
        Self::Light,
        Self::SunShadow,
        Self::Roughness,
        Self::Metallic,
        Self::Occlusion,
        Self::Tiles,
        Self::Cascades,
    ];

    /// The others have the picture's shape.
    pub fn is_square(self) -> bool {
        self == Self::SunShadow
    }
}
