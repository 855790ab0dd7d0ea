//! Root motion: taken out of a joint, which then stays in place, or given as a steady pace. Locators are in its space.

use glam::{Affine3, Quat, Vec3};
use moonseed_assets::{
    Channel, ChannelTarget, Clip, Interpolation, Locator, Node, RootMotion,
    description::{LocatorDescription, RootMotionDescription},
};
use moonseed_base::{MAX_MAGNITUDE, Result, did_you_mean, fail};
use std::f32::consts::{PI, TAU};

/// A multiple of the rates that clips are made at: 24, 30 and 60.
const SAMPLES_PER_SECOND: f32 = 120.0;
const MAX_SECONDS: f32 = 600.0;

pub fn make(clip: &mut Clip, wanted: &RootMotionDescription, nodes: &[Node]) -> Result<RootMotion> {
    if clip.duration > MAX_SECONDS {
        fail!("a clip that has it lasts at most {MAX_SECONDS} s");
    }
    let steps = (clip.duration * SAMPLES_PER_SECOND).round().max(1.0);
    let times: Vec<f32> = (0..=steps as u32).map(|step| clip.duration * step as f32 / steps).collect();
    let motion = match (&wanted.joint, wanted.velocity.is_some() || wanted.turn_rate.is_some()) {
        (None, true) => steady(&times, wanted.velocity.unwrap_or_default().into(), wanted.turn_rate.unwrap_or(0.0)),
        (Some(name), false) => {
            let Some(joint) = nodes.iter().position(|node| node.name == *name && node.parent.is_some()) else {
                fail!("there is no joint '{name}'{}", did_you_mean(name, nodes.iter().map(|node| node.name.as_str())));
            };
            extract(clip, times, joint as u32, wanted, nodes)
        }
        _ => fail!("give either a joint, or a velocity and a turn_rate"),
    };
    if !motion.positions.iter().all(|position| position.is_finite()) || !motion.yaws.iter().all(|yaw| yaw.is_finite()) {
        fail!("it is not finite");
    }
    Ok(motion)
}

/// The velocity turns with the character.
fn steady(times: &[f32], velocity: Vec3, turn_rate: f32) -> RootMotion {
    let (mut position, mut positions) = (Vec3::ZERO, vec![Vec3::ZERO]);
    for span in times.windows(2) {
        position += Quat::from_rotation_y(turn_rate * (span[0] + span[1]) / 2.0) * velocity * (span[1] - span[0]);
        positions.push(position);
    }
    RootMotion { positions, yaws: times.iter().map(|time| time * turn_rate).collect() }
}

/// The position, rotation and scale of a node in its parent's space.
fn sample(clip: &Clip, nodes: &[Node], node: u32, time: f32) -> (Vec3, Quat, Vec3) {
    let Node { position, rotation, scale, .. } = nodes[node as usize];
    let (mut position, mut rotation, mut scale) = (position.to_array(), rotation.to_array(), scale.to_array());
    for channel in clip.channels.iter().filter(|channel| channel.node == node) {
        match channel.target {
            ChannelTarget::Position => channel.sample(time, &mut position),
            ChannelTarget::Rotation => channel.sample(time, &mut rotation),
            ChannelTarget::Scale => channel.sample(time, &mut scale),
            ChannelTarget::MorphWeights => {}
        }
    }
    (position.into(), Quat::from_array(rotation), scale.into())
}

/// A node's transform in the model's space, and the rotation in that.
fn in_model(clip: &Clip, nodes: &[Node], node: Option<u32>, time: f32) -> (Affine3, Quat) {
    let lineage = std::iter::successors(node, |&node| nodes[node as usize].parent);
    lineage.fold((Affine3::IDENTITY, Quat::IDENTITY), |(below, turn), node| {
        let (position, rotation, scale) = sample(clip, nodes, node, time);
        (Affine3::from_scale_rotation_translation(scale, rotation, position) * below, rotation * turn)
    })
}

pub fn locate(clip: &Clip, wanted: &LocatorDescription, nodes: &[Node]) -> Result<Locator> {
    let (name, names) = (wanted.name.clone(), nodes.iter().map(|node| node.name.as_str()));
    let (position, turn) = match (wanted.position, names.clone().position(|other| other == name)) {
        (Some(position), _) => (position.into(), Quat::IDENTITY),
        (None, Some(node)) => {
            let (transform, turn) = in_model(clip, nodes, Some(node as u32), 0.0);
            (transform.translation, turn)
        }
        (None, None) => fail!("it has no position, and no node has its name{}", did_you_mean(&name, names)),
    };
    let yaw = wanted.yaw.unwrap_or(2.0 * libm::atan2f(turn.y, turn.w));
    if !position.extend(yaw).abs().cmple(glam::Vec4::splat(MAX_MAGNITUDE)).all() {
        fail!("its numbers must lie between -1e9 and 1e9");
    }
    Ok(Locator { name, position, yaw })
}

fn extract(clip: &mut Clip, times: Vec<f32>, joint: u32, wanted: &RootMotionDescription, nodes: &[Node]) -> RootMotion {
    let (mut motion, mut start) = (RootMotion { positions: Vec::new(), yaws: Vec::new() }, None);
    let (mut places, mut turns) = (Vec::new(), Vec::new());
    for &time in &times {
        let (parent, parent_turn) = in_model(clip, nodes, nodes[joint as usize].parent, time);
        let (position, rotation, _) = sample(clip, nodes, joint, time);
        let (place, turn) = (parent.transform_point3(position), parent_turn * rotation);
        let (first_place, first_turn) = *start.get_or_insert((place, turn));
        let (change, before) = (turn * first_turn.inverse(), motion.yaws.last().copied().unwrap_or(0.0));
        let twist = if wanted.turning { 2.0 * libm::atan2f(change.y, change.w) } else { 0.0 };
        let yaw = before + (twist - before + PI).rem_euclid(TAU) - PI;
        let (yaw, kept) = (
            if wanted.turning { yaw } else { 0.0 },
            if wanted.vertical { first_place } else { first_place.with_y(place.y) },
        );
        let about_y = Quat::from_rotation_y(yaw);
        motion.positions.push(place - about_y * kept);
        motion.yaws.push(yaw);
        places.extend(parent.inverse().transform_point3(kept).to_array());
        turns.extend((parent_turn.inverse() * about_y.inverse() * turn).normalize().to_array());
    }
    let rewritten = [(ChannelTarget::Position, places), (ChannelTarget::Rotation, turns)];
    for (target, values) in rewritten.into_iter().take(1 + usize::from(wanted.turning)) {
        clip.channels.retain(|channel| (channel.node, channel.target) != (joint, target));
        clip.channels.push(Channel {
            node: joint,
            target,
            interpolation: Interpolation::Linear,
            times: times.clone(),
            values,
        });
    }
    motion
}
