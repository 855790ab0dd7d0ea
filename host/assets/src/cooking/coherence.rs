//! What the rest of the engine takes for granted about a cooked form. A checksum finds an entry that was damaged; this
//! finds one that was written wrong, such as in a cache that came with someone else's project.

use crate::{
    Channel, ChannelTarget, Clip, Encoding, Font, Geometry, Image, Interpolation, Material, Model, Node, Origin, Piece,
    Primitive, Sound, SoundData, Texture, voxels::VoxelScene,
};
use glam::{Affine3, Vec3};
use moonseed_base::MAX_MAGNITUDE;

pub(crate) trait Coherent {
    fn is_coherent(&self) -> bool;
}

fn are_moderate(numbers: &[f32]) -> bool {
    // With no early exit, it is done many at a time.
    numbers.iter().fold(true, |all, number| all & (number.abs() <= MAX_MAGNITUDE))
}

fn are_below(indices: &[u32], count: usize) -> bool {
    indices.iter().max().is_none_or(|highest| (*highest as usize) < count)
}

impl Coherent for Texture {
    fn is_coherent(&self) -> bool {
        let longest = self.size[0].max(self.size[1]);
        (self.size[0].min(self.size[1]) >= 1 && longest <= Self::MAX_SIDE)
            && (1..=longest.ilog2() + 1).contains(&self.level_count)
            && !self.wants_mips
            && (!self.is_srgb || matches!(self.encoding, Encoding::Rgba8 | Encoding::Bc7))
            && self.levels().count() == self.level_count as usize
            && self.levels().map(|(_, bytes)| bytes.len()).sum::<usize>() == self.bytes.len()
    }
}

impl Coherent for Sound {
    fn is_coherent(&self) -> bool {
        (1..=8).contains(&self.channels)
            && (1..=768_000).contains(&self.sample_rate)
            && match &self.data {
                SoundData::Samples(samples) => {
                    self.frames.checked_mul(self.channels.into()) == Some(samples.len() as u64)
                }
                SoundData::Stream(_) => self.frames < 1 << 40,
            }
    }
}

/// Its tables are read with checks wherever they are used.
impl Coherent for Font {
    fn is_coherent(&self) -> bool {
        true
    }
}

impl Coherent for Geometry {
    fn is_coherent(&self) -> bool {
        let count = self.vertices.len();
        let levels = self.lods.iter().chain(&self.silhouettes).map(|lod| &lod.indices);
        let mut deltas = self.morph_targets.iter().flat_map(|target| &target.0);
        levels.chain([&self.indices]).all(|indices| indices.len() % 3 == 0 && are_below(indices, count))
            && (self.influences.is_empty() || self.influences.len() == count)
            && deltas.all(|delta| (delta.vertex as usize) < count)
            && self.positions().all(|at| at.cmpge(self.bounds.min).all() && at.cmple(self.bounds.max).all())
            && (self.bounds.min.is_finite() && self.bounds.max.is_finite())
    }
}

/// Its images are entries of their own.
impl Coherent for Material {
    fn is_coherent(&self) -> bool {
        self.maps.iter().flatten().all(|map| map.uv_set < 2 && !matches!(map.image, Image::Camera(_)))
            && self.textures().all(|texture| texture.is_coherent())
    }
}

impl Coherent for VoxelScene {
    fn is_coherent(&self) -> bool {
        self.palette.0.len() == 256
            && self.voxel_size > 0.0
            && self
                .placements
                .iter()
                .all(|(object, place)| (*object as usize) < self.objects.len() && place.is_finite())
    }
}

fn is_channel_coherent(channel: &Channel, model: &Model) -> bool {
    let Channel { times, values, .. } = channel;
    let per_width = times.len() * if channel.interpolation == Interpolation::CubicSpline { 3 } else { 1 };
    (channel.node as usize) < model.nodes.len()
        && (!times.is_empty() && times.is_sorted() && are_moderate(times) && are_moderate(values))
        && match channel.target {
            ChannelTarget::Position | ChannelTarget::Scale => values.len() == 3 * per_width,
            ChannelTarget::Rotation => values.len() == 4 * per_width,
            ChannelTarget::MorphWeights => values.len() % per_width == 0,
        }
}

fn is_clip_coherent(clip: &Clip, model: &Model) -> bool {
    let is_within = |time: f32| (0.0..=MAX_MAGNITUDE).contains(&time);
    is_within(clip.duration)
        && clip.channels.iter().all(|channel| is_channel_coherent(channel, model))
        && clip.events.iter().all(|event| is_within(event.time) && is_within(event.duration))
        && clip.sync_markers.iter().all(|marker| is_within(marker.time))
        && clip.locators.iter().all(|locator| locator.position.is_finite() && locator.yaw.is_finite())
        && clip.root_motion.as_ref().is_none_or(|motion| {
            (motion.yaws.len() >= 2 && motion.yaws.len() == motion.positions.len())
                && (are_moderate(&motion.yaws) && are_moderate(bytemuck::cast_slice(&motion.positions)))
        })
}

fn has_primitive(model: &Model, primitive: &Primitive) -> bool {
    (primitive.geometry as usize) < model.geometries.len() && (primitive.material as usize) < model.materials.len()
}

/// Whether the node's skin, if it has one, has every joint that a geometry names.
fn has_joints(model: &Model, node: &Node, geometry: u32) -> bool {
    let mut named = model.geometries[geometry as usize].influences.iter().flat_map(|it| it.joints);
    node.skin.is_none_or(|skin| named.all(|joint| usize::from(joint) < model.skins[skin as usize].joints.len()))
}

fn is_node_coherent(model: &Model, index: usize, node: &Node) -> bool {
    node.parent.map_or(index == 0, |parent| (parent as usize) < index)
        && are_below(node.skin.as_slice(), model.skins.len())
        && are_below(node.mesh.as_slice(), model.meshes.len())
        && (node.local.is_finite() && node.position.is_finite() && node.rotation.is_finite() && node.scale.is_finite())
}

fn is_piece_coherent(model: &Model, piece: &Piece) -> bool {
    let is_within_reach = |transform: Affine3, geometry: &Geometry| {
        let corner = geometry.bounds.min.abs().max(geometry.bounds.max.abs());
        (transform.matrix3.abs() * corner + transform.translation.abs()).cmple(Vec3::splat(MAX_MAGNITUDE)).all()
    };
    has_primitive(model, &piece.primitive)
        && is_within_reach(piece.transform, model.geometry(piece.primitive))
        && model.nodes.get(piece.node as usize).is_some_and(|node| {
            let mut primitives = node.mesh.iter().flat_map(|mesh| &model.meshes[*mesh as usize].primitives);
            primitives.any(|it| it.geometry == piece.unposed) && has_joints(model, node, piece.unposed)
        })
}

impl Coherent for Model {
    /// Each check relies on those before it.
    fn is_coherent(&self) -> bool {
        !self.nodes.is_empty()
            && self.geometries.iter().all(|geometry| geometry.is_coherent())
            && self.materials.iter().all(|material| material.is_coherent())
            && self.meshes.iter().flat_map(|mesh| &mesh.primitives).all(|primitive| has_primitive(self, primitive))
            && self
                .skins
                .iter()
                .all(|it| it.joints.len() == it.inverse_binds.len() && are_below(&it.joints, self.nodes.len()))
            && self.nodes.iter().enumerate().all(|(index, node)| is_node_coherent(self, index, node))
            && self.pieces.iter().all(|piece| is_piece_coherent(self, piece))
            && self.clips.iter().all(|clip| is_clip_coherent(clip, self))
            && if let Origin::Vox(scene) = &self.origin { scene.is_coherent() } else { true }
    }
}
