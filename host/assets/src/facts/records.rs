//! The facts as scripts get them.

use crate::{AssetKind, LightKind};
use glam::{Quat, Vec3};
use moonseed_base::{Colour, Reflect, Value};

/// What is known of an asset. It has the fields of its kind.
#[derive(Reflect, Clone, Debug)]
pub struct AssetFacts {
    /// What it is.
    pub kind: AssetKind,
    /// Roughly what it takes in memory, with its textures.
    pub bytes: f64,
    /// Of a model: how many meshes it has.
    pub meshes: Option<u32>,
    /// Of a model: the triangles of all its meshes, each mesh once.
    pub triangles: Option<u32>,
    /// Of a model: its vertices, counted likewise.
    pub vertices: Option<u32>,
    /// Of a model: how many materials its file declares.
    pub materials: Option<u32>,
    /// Of a model: how many skins it has.
    pub skins: Option<u32>,
    /// Of a model: the number of joints in each skin.
    pub joints: Option<Vec<u32>>,
    /// Of a model or a clip: its clips, in the file's order.
    pub animations: Option<Vec<ClipFacts>>,
    /// Of a glTF model: the extensions that it requires.
    pub extensions_required: Option<Vec<String>>,
    /// Of a `.vox` model: how many objects it has.
    pub models: Option<u32>,
    /// Of a `.vox` model: the voxels of all its objects, each object once.
    pub voxels: Option<u32>,
    /// Of a model: the lowest corner of the box round it.
    #[field(unit = "m")]
    pub min: Option<Vec3>,
    /// Of a model: the highest corner.
    #[field(unit = "m")]
    pub max: Option<Vec3>,
    /// Of a model: the names of its parts, sorted.
    pub parts: Option<Vec<String>>,
    /// Of a model: the names of its materials.
    pub material_names: Option<Vec<String>>,
    /// Of a model: the names of its morph targets.
    pub morph_targets: Option<Vec<String>>,
    /// Of a model: its levels of detail, from the whole down.
    pub lods: Option<Vec<LodFacts>>,
    /// Of a model: its lights. They do not shine by themselves.
    pub lights: Option<Vec<LightFacts>>,
    /// Of a model: its cameras.
    pub cameras: Option<Vec<CameraFacts>>,
    /// Of a model or a material: how many textures it has.
    pub textures: Option<u32>,
    /// Of a texture, in texels.
    pub width: Option<u32>,
    /// Of a texture, in texels.
    pub height: Option<u32>,
    /// Of a texture: how many levels it has, with the largest.
    pub mips: Option<u32>,
    /// Of a texture: `rgba8`, `rgba16f`, `bc5`, `bc6h` or `bc7`.
    pub encoding: Option<String>,
    /// Of a texture: `srgb` or `linear`.
    pub colour_space: Option<String>,
    /// Of a sound.
    #[field(unit = "s")]
    pub duration: Option<f64>,
    /// Of a sound.
    #[field(unit = "Hz")]
    pub sample_rate: Option<u32>,
    /// Of a sound.
    pub channels: Option<u32>,
    /// Of a sound: its loudest sample, where 1 is full scale.
    pub peak: Option<f32>,
    /// Of a sound: whether it stays encoded in memory.
    pub streamed: Option<bool>,
    /// Of a font.
    pub family: Option<String>,
    /// Of a font, like `Bold`.
    pub style: Option<String>,
    /// Of a font: how many it has.
    pub glyphs: Option<u32>,
}

/// An animation in a model.
#[derive(Reflect, Clone, Debug)]
pub struct ClipFacts {
    /// If the file gives it one.
    pub name: Option<String>,
    /// The time of its last key.
    #[field(unit = "s")]
    pub duration: f64,
    /// How many properties of nodes it moves.
    pub channels: u32,
    /// From its description.
    pub events: Vec<EventFacts>,
    /// From its description. They have no duration.
    pub sync_markers: Vec<EventFacts>,
    /// The names of its locators.
    pub locators: Vec<String>,
    /// How far its root motion goes from start to end, if it has any.
    #[field(unit = "m")]
    pub travel: Option<Vec3>,
    /// How far its root motion turns about Y.
    #[field(unit = "rad")]
    pub turn: Option<f32>,
}

/// A named moment or stretch of a clip.
#[derive(Reflect, Clone, Debug)]
pub struct EventFacts {
    /// What it is called.
    pub name: String,
    /// When it starts.
    #[field(unit = "s")]
    pub time: f32,
    /// 0 for an instant.
    #[field(unit = "s")]
    pub duration: f32,
    /// The data that it carries.
    pub payload: Value,
}

/// One level of detail of a whole model, as it stands.
#[derive(Reflect, Clone, Debug)]
pub struct LodFacts {
    /// How many are drawn.
    pub triangles: u32,
    /// How far it strays from the whole model.
    #[field(unit = "m")]
    pub error: f32,
}

/// A light in a model's file.
#[derive(Reflect, Clone, Debug)]
pub struct LightFacts {
    /// Its node's name.
    pub name: String,
    /// How it spreads.
    pub kind: LightKind,
    /// In the model's space.
    #[field(unit = "m")]
    pub position: Vec3,
    /// It shines along this rotation's forward direction.
    pub rotation: Quat,
    /// The colour of its light.
    pub colour: Colour,
    /// In candela, or for a directional light in lux.
    pub intensity: f32,
    /// Where its light ends, if the file says.
    #[field(unit = "m")]
    pub range: Option<f32>,
    /// From a spot's axis to where it starts to fade.
    #[field(unit = "rad")]
    pub inner_angle: Option<f32>,
    /// From a spot's axis to its edge.
    #[field(unit = "rad")]
    pub outer_angle: Option<f32>,
}

/// A camera in a model's file.
#[derive(Reflect, Clone, Debug)]
pub struct CameraFacts {
    /// Its node's name.
    pub name: String,
    /// In the model's space.
    #[field(unit = "m")]
    pub position: Vec3,
    /// It looks along this rotation's forward direction.
    pub rotation: Quat,
    /// From the bottom of the picture to the top. An orthographic camera has none.
    #[field(unit = "rad")]
    pub field_of_view: Option<f32>,
    /// Of what an orthographic camera sees.
    #[field(unit = "m")]
    pub height: Option<f32>,
    /// Width over height, if the file says.
    pub aspect: Option<f32>,
    /// Nothing nearer is seen.
    #[field(unit = "m")]
    pub near: f32,
    /// Nothing farther is seen, if the file says.
    #[field(unit = "m")]
    pub far: Option<f32>,
}
