//! The RON files that say how a source is imported. `docs/assets.md` lists their fields.

use crate::{ColliderHint, SyncMarker, Texture};
use moonseed_base::{Error, Result, fail, text};
use serde::{Deserialize, de::DeserializeOwned};
use std::collections::BTreeMap;

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 1 << 20;
const MAX_LOD_COUNT: u32 = 8;

pub trait Description: DeserializeOwned + Default + std::fmt::Debug {
    /// Takes out the file that it describes. What is left decides what is cooked.
    fn take_source(&mut self) -> Option<String>;

    fn check(&self) -> Result<()> {
        Ok(())
    }
}

pub(crate) fn parse<T: Description>(path: &str, bytes: &[u8]) -> Result<T> {
    #[derive(Deserialize)]
    struct Head {
        format: Option<u32>,
    }
    if bytes.len() > MAX_BYTES {
        fail!("{path}: a description is at most 1 MiB");
    }
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let text = text::decode(bytes);
    // Read apart, as a newer file may have fields that this version does not know.
    let lines: Vec<&str> =
        text.lines().skip_while(|line| line.trim().is_empty() || line.trim().starts_with("//")).collect();
    if let Ok(Head { format: Some(format) }) =
        options.from_str(lines.join("\n").trim().trim_start_matches(char::is_alphabetic))
        && format != FORMAT
    {
        fail!("{path}: it is of format {format}, and this version of Moonseed reads format {FORMAT}");
    }
    let placed = |error: ron::error::SpannedError| Error::new(format!("{path}:{}: {}", error.span.start, error.code));
    let description: T = options.from_str(&text).map_err(placed)?;
    description.check().map(|()| description).map_err(|error| error.context(path))
}

fn check_range(field: &str, value: Option<f32>, min: f32, max: f32) -> Result<()> {
    match value {
        Some(value) if !(min..=max).contains(&value) => fail!("{field}: must be from {min} to {max}, got {value}"),
        _ => Ok(()),
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Model", default, deny_unknown_fields)]
pub struct ModelDescription {
    format: Option<u32>,
    source: Option<String>,
    pub mesh: Option<String>,
    pub scene: Option<String>,
    pub scale: Option<f32>,
    pub lod_count: Option<u32>,
    pub materials: BTreeMap<String, String>,
    pub collider: ColliderHint,
    pub collider_part: Option<String>,
    pub textures: TextureDescription,
    pub clips: BTreeMap<String, ClipNotes>,
    /// For a clip's description: leaves out all else. `None` inside stands for a source's only clip.
    #[serde(skip)]
    pub only_clip: Option<(Option<String>, ClipNotes)>,
}

impl Description for ModelDescription {
    fn take_source(&mut self) -> Option<String> {
        self.format = None;
        self.source.take()
    }

    fn check(&self) -> Result<()> {
        check_range("scale", self.scale, 1e-6, 1e6)?;
        check_range("lod_count", self.lod_count.map(|count| count as f32), 1.0, MAX_LOD_COUNT as f32)?;
        self.textures.check().map_err(|error| error.context("textures"))
    }
}

/// What a source cannot say of a clip.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClipNotes {
    pub events: Vec<EventDescription>,
    pub sync_markers: Vec<SyncMarker>,
    pub locators: Vec<LocatorDescription>,
    pub root_motion: Option<RootMotionDescription>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventDescription {
    pub name: String,
    pub time: f32,
    #[serde(default)]
    pub duration: f32,
    #[serde(default)]
    pub payload: serde_json::Value,
}

/// With no position, it is where the source has a node of its name.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LocatorDescription {
    pub name: String,
    pub position: Option<(f32, f32, f32)>,
    pub yaw: Option<f32>,
}

/// Either taken out of a joint, or given as a steady pace.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RootMotionDescription {
    pub joint: Option<String>,
    pub vertical: bool,
    pub turning: bool,
    pub velocity: Option<(f32, f32, f32)>,
    pub turn_rate: Option<f32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Clip", default, deny_unknown_fields)]
pub(crate) struct ClipDescription {
    format: Option<u32>,
    source: Option<String>,
    clip: Option<String>,
    scale: Option<f32>,
    events: Vec<EventDescription>,
    sync_markers: Vec<SyncMarker>,
    locators: Vec<LocatorDescription>,
    root_motion: Option<RootMotionDescription>,
}

impl Description for ClipDescription {
    fn take_source(&mut self) -> Option<String> {
        self.format = None;
        self.source.take()
    }

    fn check(&self) -> Result<()> {
        check_range("scale", self.scale, 1e-6, 1e6)
    }
}

impl From<ClipDescription> for ModelDescription {
    fn from(ClipDescription { clip, scale, events, sync_markers, locators, root_motion, .. }: ClipDescription) -> Self {
        Self {
            scale,
            only_clip: Some((clip, ClipNotes { events, sync_markers, locators, root_motion })),
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum ColourSpace {
    Srgb,
    Linear,
    Normals,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Texture", default, deny_unknown_fields)]
pub struct TextureDescription {
    format: Option<u32>,
    source: Option<String>,
    pub colour_space: Option<ColourSpace>,
    pub compress: Option<bool>,
    pub mips: Option<bool>,
    pub max_size: Option<u32>,
}

impl Description for TextureDescription {
    fn take_source(&mut self) -> Option<String> {
        self.format = None;
        self.source.take()
    }

    fn check(&self) -> Result<()> {
        check_range("max_size", self.max_size.map(|side| side as f32), 1.0, Texture::MAX_SIDE as f32)
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename = "Sound", default, deny_unknown_fields)]
pub struct SoundDescription {
    format: Option<u32>,
    source: Option<String>,
    pub stream: Option<bool>,
}

impl Description for SoundDescription {
    fn take_source(&mut self) -> Option<String> {
        self.format = None;
        self.source.take()
    }
}
