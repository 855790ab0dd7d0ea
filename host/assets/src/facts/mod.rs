//! What `moonseed inspect` and scripts are told of an asset. It is all read off the loaded form.

mod records;

pub use records::AssetFacts;

use crate::{Asset, AssetKind, Clip, Encoding, Model, Origin, SoundData, Texture};
use glam::{Affine3, Quat, Vec3};
use moonseed_base::Colour;
use records::{CameraFacts, ClipFacts, EventFacts, LightFacts, LodFacts};
use std::{collections::HashSet, sync::Arc};

fn clip_facts(clip: &Clip) -> ClipFacts {
    let events = clip.events.iter().map(|it| EventFacts {
        name: it.name.clone(),
        time: it.time,
        duration: it.duration,
        payload: it.data(),
    });
    let markers =
        clip.sync_markers.iter().map(|it| EventFacts { name: it.name.clone(), time: it.time, ..Default::default() });
    ClipFacts {
        name: clip.name.clone(),
        duration: (f64::from(clip.duration) * 1e6).round() / 1e6,
        channels: clip.channels.len() as u32,
        events: events.collect(),
        sync_markers: markers.collect(),
        locators: clip.locators.iter().map(|it| it.name.clone()).collect(),
        travel: clip.root_motion.as_ref().and_then(|motion| motion.positions.last().copied()),
        turn: clip.root_motion.as_ref().and_then(|motion| motion.yaws.last().copied()),
    }
}

fn lod_facts(model: &Model) -> Vec<LodFacts> {
    let count = model.pieces.iter().map(|piece| model.geometry(piece.primitive).lods.len()).max().unwrap_or(0);
    let mut levels = vec![LodFacts::default(); count + 1];
    for piece in &model.pieces {
        let (geometry, axes) = (model.geometry(piece.primitive), piece.transform.matrix3);
        let scale = axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length());
        for (index, level) in levels.iter_mut().enumerate() {
            let lod = geometry.lods[..index.min(geometry.lods.len())].last();
            level.triangles += lod.map_or(&geometry.indices, |lod| &lod.indices).len() as u32 / 3;
            level.error = level.error.max(lod.map_or(0.0, |lod| lod.error * scale));
        }
    }
    levels
}

fn pose(transform: Affine3) -> (Vec3, Quat) {
    let (_, rotation, position) = transform.to_scale_rotation_translation();
    (position, if rotation.is_finite() { rotation.normalize() } else { Quat::IDENTITY })
}

fn model_facts(model: &Model) -> AssetFacts {
    let geometries = || model.meshes.iter().flat_map(|mesh| &mesh.primitives).map(|it| model.geometry(*it));
    let (bounds, names) = (model.bounds(), |names: Vec<&str>| Some(names.into_iter().map(str::to_owned).collect()));
    let shown = || model.nodes.iter().zip(model.node_transforms()).filter(|(node, _)| node.is_shown);
    let lights = shown().filter_map(|(node, transform)| {
        let (light, (position, rotation)) = (node.light.as_ref()?, pose(transform));
        let [inner_angle, outer_angle] = [0, 1].map(|edge| light.cone.map(|cone| cone[edge]));
        let (kind, colour, intensity, range) =
            (light.kind, Colour::from_linear(light.colour), light.intensity, light.range);
        Some(LightFacts {
            name: node.name.clone(),
            kind,
            position,
            rotation,
            colour,
            intensity,
            range,
            inner_angle,
            outer_angle,
        })
    });
    let cameras = shown().filter_map(|(node, transform)| {
        let (crate::Lens { field_of_view, height, aspect, near, far }, (position, rotation)) =
            (node.lens.clone()?, pose(transform));
        Some(CameraFacts { name: node.name.clone(), position, rotation, field_of_view, height, aspect, near, far })
    });
    let (required, scene) = match &model.origin {
        Origin::Gltf { extensions_required } => (Some(extensions_required.clone()), None),
        Origin::Vox(scene) => (None, Some(scene)),
        Origin::Code => (None, None),
    };
    AssetFacts {
        meshes: Some(model.meshes.len() as u32),
        triangles: Some(geometries().map(|it| it.triangles().len()).sum::<usize>() as u32),
        vertices: Some(geometries().map(|it| it.vertices.len()).sum::<usize>() as u32),
        materials: Some(model.materials.len().saturating_sub(required.is_some().into()) as u32),
        skins: Some(model.skins.len() as u32),
        joints: Some(model.skins.iter().map(|skin| skin.joints.len() as u32).collect()),
        animations: Some(model.clips.iter().map(clip_facts).collect()),
        extensions_required: required,
        models: scene.map(|scene| scene.objects.len() as u32),
        voxels: scene.map(|scene| scene.objects.iter().map(|object| object.0.len() as u32).sum()),
        min: Some(bounds.min),
        max: Some(bounds.max),
        parts: names(model.part_names()),
        material_names: names(model.material_names().collect()),
        morph_targets: Some(model.meshes.iter().flat_map(|mesh| mesh.morph_names.clone()).collect()),
        lods: Some(lod_facts(model)),
        lights: Some(lights.collect()),
        cameras: Some(cameras.collect()),
        ..AssetFacts::default()
    }
}

fn texture_facts(texture: &Texture) -> AssetFacts {
    let encoding = match texture.encoding {
        Encoding::Rgba16Float => "rgba16f".into(),
        other => format!("{other:?}").to_lowercase(),
    };
    AssetFacts {
        width: Some(texture.size[0]),
        height: Some(texture.size[1]),
        mips: Some(texture.level_count),
        encoding: Some(encoding),
        colour_space: Some(if texture.is_srgb { "srgb" } else { "linear" }.into()),
        ..AssetFacts::default()
    }
}

impl Asset {
    pub fn kind(&self) -> AssetKind {
        match self {
            Self::Model(_) => AssetKind::Model,
            Self::Clip(_) => AssetKind::Clip,
            Self::Material(_) => AssetKind::Material,
            Self::Texture(_) => AssetKind::Texture,
            Self::Sound(_) => AssetKind::Sound,
            Self::Font(_) => AssetKind::Font,
            Self::Particles(_) => AssetKind::Particles,
            Self::Probes(_) => AssetKind::Probes,
            Self::AnimGraph(_) => AssetKind::AnimGraph,
            Self::AnimSet(_) => AssetKind::AnimSet,
            Self::Ragdoll(_) => AssetKind::Ragdoll,
        }
    }

    /// Those of its materials, each once.
    fn textures(&self) -> Option<Vec<&Arc<Texture>>> {
        let materials = match self {
            Self::Model(model) => &model.materials[..],
            Self::Material(material) => std::slice::from_ref(material),
            _ => return None,
        };
        let mut seen = HashSet::new();
        Some(materials.iter().flat_map(|it| it.textures()).filter(|it| seen.insert(Arc::as_ptr(it))).collect())
    }

    pub fn bytes(&self) -> usize {
        let of_clip =
            |clip: &Clip| clip.channels.iter().map(|it| 4 * (it.times.len() + it.values.len())).sum::<usize>();
        let own = match self {
            Self::Model(model) => {
                model.geometries.iter().map(|it| it.bytes()).chain(model.clips.iter().map(of_clip)).sum()
            }
            Self::Clip(animation) => of_clip(&animation.clip),
            Self::Material(_) | Self::Particles(_) | Self::AnimGraph(_) | Self::AnimSet(_) | Self::Ragdoll(_) => 0,
            Self::Probes(probes) => probes.textures().map(|texture| texture.bytes.len()).sum(),
            Self::Texture(texture) => texture.bytes.len(),
            Self::Sound(sound) => sound.bytes(),
            Self::Font(font) => font.bytes.len(),
        };
        own + self.textures().iter().flatten().map(|texture| texture.bytes.len()).sum::<usize>()
    }

    pub fn facts(&self) -> AssetFacts {
        let own = match self {
            Self::Model(model) => model_facts(model),
            Self::Clip(animation) => {
                AssetFacts { animations: Some(vec![clip_facts(&animation.clip)]), ..Default::default() }
            }
            Self::Material(_)
            | Self::Particles(_)
            | Self::Probes(_)
            | Self::AnimGraph(_)
            | Self::AnimSet(_)
            | Self::Ragdoll(_) => AssetFacts::default(),
            Self::Texture(texture) => texture_facts(texture),
            Self::Sound(sound) => AssetFacts {
                duration: Some(sound.frames as f64 / f64::from(sound.sample_rate)),
                sample_rate: Some(sound.sample_rate),
                channels: Some(sound.channels),
                peak: Some(sound.peak),
                streamed: Some(matches!(sound.data, SoundData::Stream(_))),
                ..AssetFacts::default()
            },
            Self::Font(font) => AssetFacts {
                family: Some(font.family.clone()),
                style: Some(font.style.clone()),
                glyphs: Some(font.glyphs),
                ..AssetFacts::default()
            },
        };
        let textures = self.textures().map(|textures| textures.len() as u32);
        AssetFacts { kind: self.kind(), bytes: self.bytes() as f64, textures, ..own }
    }
}
