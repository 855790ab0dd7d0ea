//! A material as a `.material` file or a script spells it.

use super::{
    AlphaMode, Argument, Image, Map, MapSlot, Material, Parameter, Parameters, Sampling, Texture, Usage, Wrap,
    camera_target,
};
use glam::{Affine2, Vec2};
use moonseed_base::{Colour, Reflect, Result, normalise_path};
use std::sync::Arc;

/// How a surface looks. Each map is the path of a texture or a camera's target, like `camera:mirror`, and multiplies the
/// number or colour that it goes with.
#[derive(Reflect, Clone, Debug)]
pub struct MaterialDescription {
    /// The surface's own colour.
    #[field(default = Colour::WHITE)]
    pub colour: Colour,
    /// Its alpha.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    pub opacity: f32,
    /// Colour and alpha.
    #[field(asset = "texture")]
    pub colour_map: Option<String>,
    /// 1 for bare metal, and 0 for all else.
    #[field(min = 0.0, max = 1.0)]
    pub metallic: f32,
    /// 0 is a mirror, and 1 is chalk.
    #[field(default = 0.8, min = 0.0, max = 1.0)]
    pub roughness: f32,
    /// Roughness in green and metalness in blue.
    #[field(asset = "texture")]
    pub surface_map: Option<String>,
    /// Tangent-space normals, with green up.
    #[field(asset = "texture")]
    pub normal_map: Option<String>,
    /// How far the normal map tilts the surface.
    #[field(default = 1.0, min = -100.0, max = 100.0)]
    pub normal_strength: f32,
    /// How much of the sky's light reaches the surface, in red.
    #[field(asset = "texture")]
    pub occlusion_map: Option<String>,
    /// How far the occlusion map counts.
    #[field(default = 1.0, min = 0.0, max = 1.0)]
    pub occlusion_strength: f32,
    /// How strongly it shines. This lights other things only through baked light.
    #[field(min = 0.0, max = 10000.0)]
    pub emission: f32,
    /// The colour that it shines in.
    #[field(default = Colour::WHITE)]
    pub emission_colour: Colour,
    /// Where it shines.
    #[field(asset = "texture")]
    pub emission_map: Option<String>,
    /// What alpha means.
    pub alpha: AlphaMode,
    /// With `alpha = "mask"`, what has less is a hole.
    #[field(default = 0.5, min = 0.0, max = 1.0)]
    pub alpha_cutoff: f32,
    /// Whether the backs of triangles are drawn.
    pub two_sided: bool,
    /// Shows its colour whatever the light.
    pub unlit: bool,
    /// How often the maps repeat, across and down.
    #[field(default = Vec2::ONE)]
    pub uv_scale: Vec2,
    /// Shifts the maps, after scaling.
    pub uv_offset: Vec2,
    /// What the maps show beyond their edges.
    pub wrap: Wrap,
    /// Shows texels as squares.
    pub pixelated: bool,
    /// The path of a material type, like `shaders/water.glsl`.
    #[field(asset = "shader")]
    pub shader: Option<String>,
    /// The values of that shader's uniforms by name: numbers, booleans, vectors or textures.
    pub parameters: Parameters,
    /// The farthest that the shader moves a vertex. With too little, the surface may be culled while it is in view.
    #[field(min = 0.0, unit = "m")]
    pub displacement: f32,
}

impl MaterialDescription {
    /// Each texture that it names, with the name of the field or parameter.
    pub fn texture_names(&self) -> impl Iterator<Item = (&str, &str)> {
        let of_maps = self.maps().into_iter().filter_map(|(field, name)| Some((field, name?)));
        of_maps.chain(self.parameters.texture_names()).filter(|(_, name)| camera_target(name).is_none())
    }

    /// The name and the value of each map's field, in the order of [`MapSlot`].
    fn maps(&self) -> [(&'static str, Option<&str>); 5] {
        let fields = [
            ("colour_map", &self.colour_map),
            ("surface_map", &self.surface_map),
            ("normal_map", &self.normal_map),
            ("occlusion_map", &self.occlusion_map),
            ("emission_map", &self.emission_map),
        ];
        fields.map(|(name, path)| (name, path.as_deref().filter(|path| !path.is_empty())))
    }

    /// `find` may answer `None` for a texture that has yet to arrive.
    pub fn build(
        &self,
        name: &str,
        mut find: impl FnMut(&str, Usage) -> Result<Option<Arc<Texture>>>,
    ) -> Result<Material> {
        let Self { metallic, roughness, normal_strength, occlusion_strength, alpha, alpha_cutoff, .. } = *self;
        let mut material = Material {
            name: name.to_owned(),
            base_colour: self.colour.to_linear().extend(self.opacity),
            emissive: self.emission_colour.to_linear() * self.emission,
            metallic,
            roughness,
            normal_strength,
            occlusion_strength,
            alpha,
            alpha_cutoff,
            two_sided: self.two_sided,
            unlit: self.unlit,
            displacement: self.displacement,
            ..Material::default()
        };
        let sampling = Sampling { wrap: [self.wrap; 2], nearest: self.pixelated, skips_mips: false };
        let uv_transform = Affine2::from_scale_angle_translation(self.uv_scale, 0.0, self.uv_offset);
        let mut map = |path: &str, usage| {
            let image = match camera_target(path) {
                Some(target) => Some(Image::Camera(target.to_owned())),
                None => find(path, usage)?.map(Image::Loaded),
            };
            Result::Ok(image.map(|image| Map { image, sampling, uv_set: 0, uv_transform }))
        };
        for (slot, (field, path)) in MapSlot::ALL.into_iter().zip(self.maps()) {
            let Some(path) = path else { continue };
            material.maps[slot as usize] = map(path, material.usage_of(slot)).map_err(|error| error.within(field))?;
        }
        let shader = self.shader.as_deref().filter(|path| !path.is_empty());
        material.shader = shader.map(normalise_path).transpose().map_err(|error| error.within("shader"))?;
        for (name, parameter) in &self.parameters.0 {
            let argument = match parameter {
                Parameter::Texture(path) => map(path, Parameter::usage(name))
                    .map_err(|error| error.within_path(&["parameters", name]))?
                    .map(Argument::Map),
                other => other.numbers().map(Argument::Numbers),
            };
            material.arguments.extend(argument.map(|argument| (name.clone(), argument)));
        }
        Ok(material)
    }
}
