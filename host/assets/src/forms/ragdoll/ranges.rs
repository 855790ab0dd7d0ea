//! Gives a drafted body the range of motion that the model's own clips use.

use super::{
    LimbLink, RagdollBody,
    fitting::{main_direction, quantile},
};
use crate::{ChannelTarget, Model};
use glam::{Affine3, Quat, Vec2, Vec3};

const SAMPLES_A_CLIP: u32 = 24;
/// The odd frame of a somersault should not count.
const KEPT_SHARE: f32 = 0.99;
/// The rest are in radians.
const MARGIN: f32 = 0.15;
/// Beyond this, twist and swing can hardly be told apart.
const WIDEST_SWING: f32 = 1.5;
const WIDEST_TWIST: f32 = 1.4;
const WIDEST_BEND: f32 = 2.7;
/// A hinge turns at least this far, and strays at most this far from its axis.
const HINGE: (f32, f32) = (0.5, 0.15);
const HINGE_WORDS: [&str; 7] = ["knee", "shin", "calf", "lowerleg", "elbow", "forearm", "lowerarm"];

fn rotation_of(transform: &Affine3) -> Quat {
    Some(transform.to_scale_rotation_translation().1)
        .filter(|it| it.is_finite())
        .map_or(Quat::IDENTITY, Quat::normalize)
}

/// How the clips turn the first of `chain` from its rest, along the model's axes. Each of the others is the parent of the last.
fn turns(model: &Model, rest: &[Affine3], chain: &[usize]) -> Vec<Quat> {
    let above = model.nodes[chain[chain.len() - 1]].parent.map_or(Quat::IDENTITY, |it| rotation_of(&rest[it as usize]));
    let (undo, mut turns) = (rotation_of(&rest[chain[0]]).inverse(), vec![Quat::IDENTITY]);
    for clip in &model.clips {
        let of = |node: usize| {
            clip.channels.iter().find(|it| it.node as usize == node && it.target == ChannelTarget::Rotation)
        };
        let channels: Vec<_> = chain.iter().rev().map(|&node| (model.nodes[node].rotation, of(node))).collect();
        let Some(end) = channels.iter().filter_map(|it| it.1?.times.last().copied()).reduce(f32::max) else { continue };
        turns.extend((0..SAMPLES_A_CLIP).map(|step| {
            let locals = channels.iter().map(|(at_rest, channel)| {
                let mut numbers = at_rest.to_array();
                channel.inspect(|it| it.sample(end * step as f32 / SAMPLES_A_CLIP as f32, &mut numbers));
                Quat::from_array(numbers)
            });
            let turn = (above * locals.product::<Quat>() * undo).normalize();
            if turn.w < 0.0 { -turn } else { turn }
        }));
    }
    turns.retain(|turn| turn.is_finite());
    turns
}

fn twist_about(axis: Vec3, turn: Quat) -> f32 {
    2.0 * libm::atan2f(turn.xyz().dot(axis) * turn.w.signum(), turn.w.abs())
}

fn range(angles: impl Iterator<Item = f32> + Clone, widest: f32) -> Vec2 {
    let (least, most) = (quantile(angles.clone(), 1.0 - KEPT_SHARE).min(0.0), quantile(angles, KEPT_SHARE).max(0.0));
    Vec2::new((least - MARGIN).max(-widest), (most + MARGIN).min(widest))
}

pub(super) fn limit(body: &mut RagdollBody, model: &Model, rest: &[Affine3], chain: &[usize]) {
    let (turns, bone) = (turns(model, rest, chain), body.axis.unwrap_or(body.offset).normalize_or(Vec3::Y));
    let hinge = main_direction(turns.iter().map(|turn| turn.xyz()));
    let bends = range(turns.iter().map(|turn| twist_about(hinge, *turn)), WIDEST_BEND);
    let stray = quantile(turns.iter().map(|turn| 2.0 * turn.xyz().reject_from_normalized(hinge).length()), KEPT_SHARE);
    let is_used = bends.y - bends.x > HINGE.0 + 2.0 * MARGIN;
    if is_used && stray < HINGE.1 && hinge.dot(bone).abs() < 0.7 {
        (body.link, body.axis, body.twist) = (LimbLink::Hinge, Some(hinge), bends);
    } else if is_used || stray >= HINGE.1 {
        let cone = turns.iter().map(|turn| *turn * bone).sum::<Vec3>().normalize_or(bone);
        let leans = turns.iter().map(|turn| (*turn * bone).angle_between(cone));
        body.swing = (quantile(leans, KEPT_SHARE).max(bone.angle_between(cone)) + MARGIN).clamp(0.35, WIDEST_SWING);
        let centred = Quat::from_rotation_arc(cone, bone);
        body.twist = range(turns.iter().map(|turn| twist_about(bone, centred * *turn)), WIDEST_TWIST);
        (body.axis, body.cone) = (Some(bone), Some(cone));
    } else {
        guess_hinge(body, model, rest, chain[0]);
    }
}

/// With no clips to go by, a knee or an elbow bends on the way that it is bent already.
fn guess_hinge(body: &mut RagdollBody, model: &Model, rest: &[Affine3], node: usize) {
    let name: String = model.nodes[node].name.to_lowercase().chars().filter(|it| it.is_alphabetic()).collect();
    let (parent, child) = (model.nodes[node].parent, model.nodes.iter().position(|it| it.parent == Some(node as u32)));
    let Some((parent, child)) = parent.zip(child).filter(|_| HINGE_WORDS.iter().any(|it| name.contains(it))) else {
        return;
    };
    let [top, middle, end] = [parent as usize, node, child].map(|at| rest[at].translation);
    let (upper, lower) = ((middle - top).normalize_or_zero(), (end - middle).normalize_or_zero());
    if upper.cross(lower).length() > 0.03 {
        let bent = upper.angle_between(lower);
        (body.link, body.axis) = (LimbLink::Hinge, Some(upper.cross(lower).normalize()));
        body.twist = Vec2::new(-bent.min(WIDEST_BEND), (2.3 - bent).max(0.0));
    }
}
