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
    /// The sun's nearest shadow map.
    SunShadow,
}

impl RenderTarget {
    pub fn from_number(number: u64) -> Option<Self> {
        let all =
            [Self::Picture, Self::Albedo, Self::Normals, Self::Emission, Self::Depth, Self::Light, Self::SunShadow];
        all.into_iter().find(|&target| target as u64 == number)
    }

    /// The others have the picture's shape.
    pub fn is_square(self) -> bool {
        self == Self::SunShadow
    }
}
