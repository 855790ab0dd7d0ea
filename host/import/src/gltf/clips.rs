//! Reads glTF animations.

use super::{accessor::read_numbers, container::Container, name_or_index};
use gltf::animation::{self, Property};
use moonseed_assets::{Channel, ChannelTarget, Clip, Interpolation, Surroundings};
use moonseed_base::{Result, fail};

pub fn read(file: &Container, places: &[u32], around: &mut dyn Surroundings) -> Result<Vec<Clip>> {
    let read = |source: gltf::Animation| {
        let name = name_or_index(source.name(), source.index());
        let channels = source.channels().filter_map(|channel| read_channel(file, &channel, places).transpose());
        let channels: Vec<Channel> =
            channels.collect::<Result<_>>().map_err(|it| it.context(format!("animation '{name}'")))?;
        if channels.is_empty() {
            around.warn(format!("animation '{name}' moves no node"));
        }
        let duration = channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
        Ok(Clip { name: source.name().map(str::to_owned), duration, channels, ..Clip::default() })
    };
    file.document.animations().map(read).collect()
}

/// `None` for one with no keys, or for the weights of a node that has no morph targets.
fn read_channel(file: &Container, source: &animation::Channel, places: &[u32]) -> Result<Option<Channel>> {
    let (sampler, node) = (source.sampler(), source.target().node());
    let morphs = || node.mesh().iter().flat_map(gltf::Mesh::primitives).map(|it| it.morph_targets().len()).max();
    let (target, width) = match source.target().property() {
        Property::Translation => (ChannelTarget::Position, 3),
        Property::Rotation => (ChannelTarget::Rotation, 4),
        Property::Scale => (ChannelTarget::Scale, 3),
        Property::MorphTargetWeights => (ChannelTarget::MorphWeights, morphs().unwrap_or(0)),
    };
    let (interpolation, values_per_key) = match sampler.interpolation() {
        animation::Interpolation::Step => (Interpolation::Step, 1),
        animation::Interpolation::Linear => (Interpolation::Linear, 1),
        animation::Interpolation::CubicSpline => (Interpolation::CubicSpline, 3),
    };
    let (times, values) = (read_numbers(file, &sampler.input())?, read_numbers(file, &sampler.output())?);
    if times.is_empty() || width == 0 {
        return Ok(None);
    } else if !times.is_sorted() {
        fail!("the times in accessor {} go backwards", sampler.input().index());
    } else if values.len() != times.len() * width * values_per_key {
        fail!("accessor {} has {} numbers for {} keys", sampler.output().index(), values.len(), times.len());
    }
    Ok(Some(Channel { node: places[node.index()], target, interpolation, times, values }))
}
