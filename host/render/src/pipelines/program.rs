//! Every pipeline that the renderer can make: its shaders, and the state that it fixes.

use crate::{
    passes::{canvas, overlay, sketch, sprites},
    targets::{CASCADE_FORMAT, DEPTH_FORMAT, GBUFFER_FORMATS, LIGHT_FORMAT, PICK_FORMAT, PICTURE_FORMAT},
};
use ash::vk::Format;
use glam::Affine2;
use moonseed_assets::{AlphaMode, Map, MapSlot, Material, Vertex};
use moonseed_gpu::GraphicsState;
use std::{mem::offset_of, rc::Rc};

/// In the order of their locations. A vertex shader takes the first few or all.
const MESH_ATTRIBUTES: [(Format, usize); 5] = [
    (Format::R32G32B32_SFLOAT, offset_of!(Vertex, position)),
    (Format::R32G32B32A32_SFLOAT, offset_of!(Vertex, uvs)),
    (Format::R16G16B16A16_UNORM, offset_of!(Vertex, colour)),
    (Format::R16G16B16A16_SNORM, offset_of!(Vertex, normal)),
    (Format::R8G8B8A8_SNORM, offset_of!(Vertex, tangent)),
];

/// Each shader that reads more is slower, and one that may discard loses the early depth test.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Surface {
    /// At most a colour map, laid on as it is.
    Plain,
    Detailed,
    Masked,
    Blended,
}

/// Which shaders a material needs.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shading {
    pub surface: Surface,
    pub custom: Option<Rc<str>>,
    /// By joints or morph targets.
    pub is_deformed: bool,
}

impl Shading {
    pub fn of(material: &Material, is_deformed: bool) -> Self {
        let is_plain = |(slot, map): (&MapSlot, &Option<Map>)| {
            map.as_ref()
                .is_none_or(|map| (*slot, map.uv_set, map.uv_transform) == (MapSlot::Colour, 0, Affine2::IDENTITY))
        };
        let surface = match material.alpha {
            AlphaMode::Mask => Surface::Masked,
            AlphaMode::Blend => Surface::Blended,
            _ if material.unlit || material.shader.is_some() => Surface::Detailed,
            _ if MapSlot::ALL.iter().zip(&material.maps).all(is_plain) => Surface::Plain,
            _ => Surface::Detailed,
        };
        Self { surface, custom: material.shader.as_deref().map(Rc::from), is_deformed }
    }

    /// Whether its shadow is that of its positions alone.
    pub fn is_solid(&self) -> bool {
        self.surface < Surface::Masked && self.custom.is_none()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum MeshPass {
    Gbuffer,
    SunShadow,
    LightShadow,
    Transparent,
    Outline,
    Pick,
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Program {
    /// A shader's name, and its defines.
    Compute(&'static str, &'static [&'static str]),
    Effect(Rc<str>),
    Mesh(MeshPass, Shading),
    Sprites,
    Sketch,
    Canvas,
    Overlay,
}

pub(super) struct Recipe {
    /// The compute shader; or the vertex shader, and perhaps the fragment shader.
    pub shaders: Vec<&'static str>,
    pub defines: Vec<&'static str>,
    pub state: Option<GraphicsState<'static>>,
}

impl Program {
    /// Those that a model or a particle can come to need in mid-game, without any GLSL of the project's.
    pub fn for_engine_materials() -> impl Iterator<Item = Self> {
        const CASTERS: &[Surface] = &[Surface::Detailed, Surface::Masked, Surface::Blended];
        let passes: [(_, &[_]); 4] = [
            (MeshPass::Gbuffer, &[Surface::Plain, Surface::Detailed, Surface::Masked]),
            (MeshPass::Transparent, &[Surface::Blended]),
            (MeshPass::SunShadow, CASTERS),
            (MeshPass::LightShadow, CASTERS),
        ];
        let both = |pass, surface| {
            [false, true].map(|is_deformed| Self::Mesh(pass, Shading { surface, custom: None, is_deformed }))
        };
        let meshes =
            passes.into_iter().flat_map(move |(pass, surfaces)| surfaces.iter().flat_map(move |it| both(pass, *it)));
        meshes.chain([Self::Sprites, Self::Canvas])
    }

    /// The path of the project's GLSL that goes into it.
    pub fn custom(&self) -> Option<&Rc<str>> {
        match self {
            Self::Effect(path) => Some(path),
            Self::Mesh(_, shading) => shading.custom.as_ref(),
            _ => None,
        }
    }

    /// What serves while that has never compiled.
    pub fn stand_in(&self) -> Option<Self> {
        let Self::Mesh(pass, shading) = self else { return None };
        Some(Self::Mesh(*pass, Shading { custom: None, ..*shading }))
    }

    pub(super) fn recipe(&self) -> Recipe {
        let drawing = |shaders: [&'static str; 2], state| Recipe {
            shaders: shaders.into(),
            defines: Vec::new(),
            state: Some(state),
        };
        match self {
            Self::Compute(name, defines) => Recipe { shaders: vec![name], defines: defines.to_vec(), state: None },
            Self::Effect(_) => Recipe { shaders: vec!["effect.comp"], defines: Vec::new(), state: None },
            Self::Mesh(pass, shading) => mesh_recipe(*pass, shading),
            Self::Sprites => drawing(["sprite.vert", "sprite.frag"], sprites::STATE),
            Self::Sketch => drawing(["sketch.vert", "sketch.frag"], sketch::STATE),
            Self::Canvas => drawing(["canvas.vert", "canvas.frag"], canvas::STATE),
            Self::Overlay => drawing(["overlay.vert", "overlay.frag"], overlay::STATE),
        }
    }
}

fn mesh_recipe(pass: MeshPass, shading: &Shading) -> Recipe {
    let is_shadow = matches!(pass, MeshPass::SunShadow | MeshPass::LightShadow);
    // A blended surface casts a shadow where a masked one would.
    let is_masked = shading.surface == Surface::Masked || is_shadow && shading.surface == Surface::Blended;
    let (shaders, attributes): (&[&str], _) = match pass {
        MeshPass::Gbuffer if shading.surface == Surface::Plain => (&["plain.vert", "plain.frag"], 4),
        MeshPass::Gbuffer => (&["mesh.vert", "gbuffer.frag"], 5),
        MeshPass::Transparent => (&["mesh.vert", "transparent.frag"], 5),
        MeshPass::Outline => (&["mesh.vert", "outline.frag"], 5),
        MeshPass::Pick => (&["mesh.vert", "pick.frag"], 5),
        _ if is_masked => (&["mesh.vert", "cutout.frag"], 5),
        _ if shading.custom.is_some() => (&["mesh.vert"], 5),
        _ => (&["depth.vert"], 1),
    };
    // Passes that read the camera's depths test against them in their shaders.
    let (colour_formats, depth_format): (&[Format], _) = match pass {
        MeshPass::Gbuffer => (&GBUFFER_FORMATS, Some(DEPTH_FORMAT)),
        MeshPass::SunShadow => (&[], Some(CASCADE_FORMAT)),
        MeshPass::LightShadow => (&[], Some(DEPTH_FORMAT)),
        MeshPass::Transparent => (&[LIGHT_FORMAT], None),
        MeshPass::Outline => (&[PICTURE_FORMAT], None),
        MeshPass::Pick => (&[PICK_FORMAT], Some(DEPTH_FORMAT)),
    };
    let state = GraphicsState {
        vertex_size: size_of::<Vertex>(),
        attributes: &MESH_ATTRIBUTES[..attributes],
        colour_formats,
        depth_format,
        clamps_depth: pass == MeshPass::SunShadow,
        blends: pass == MeshPass::Transparent,
    };
    let defines = [is_masked.then_some("MASKED"), shading.is_deformed.then_some("DEFORMED")];
    Recipe { shaders: shaders.into(), defines: defines.into_iter().flatten().collect(), state: Some(state) }
}
