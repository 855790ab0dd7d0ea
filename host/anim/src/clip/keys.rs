//! A clip's poses, packed for one skeleton. All joints share one list of times, between which straight lines are close
//! enough for any interpolation. What never changes is stored once, and rotations take 16 bits a number.

use crate::{
    pose::{POSITION, Pose, ROTATION, SCALE, normalised},
    skeleton::{Skeleton, identities},
};
use moonseed_assets::{Channel, ChannelTarget, Interpolation, Node};
use moonseed_base::{Result, fail};
use std::ops::Range;
use wide::f32x4;

/// For a quaternion's numbers, and for others as a share of how far they range.
const TOLERANCE: f32 = 5e-5;
/// Exporters leave this much noise in what stands still.
const NOISE: f32 = 2e-6;
const MAX_HALVINGS: u32 = 8;
const MAX_BYTES: usize = 256 << 20;

pub(super) struct Keys {
    /// Has all that does not change.
    base: Pose,
    times: Vec<f32>,
    /// The quads whose rotations change, and those for each time in turn.
    turning: Vec<u32>,
    turns: Vec<[[i16; 4]; 4]>,
    /// Likewise for other rows, each by its quad and its place in that.
    moving: Vec<(u32, u8)>,
    moves: Vec<f32x4>,
}

/// A channel, and where in a pose its numbers go.
struct Track<'a> {
    channel: &'a Channel,
    joints: Range<usize>,
    rows: Range<usize>,
    tolerance: f32,
}

impl Track<'_> {
    fn sample(&self, time: f32) -> Vec<f32> {
        let mut numbers = vec![0.0; self.channel.width()];
        self.channel.sample(time, &mut numbers);
        numbers
    }

    fn write(&self, time: f32, pose: &mut Pose) {
        let numbers = self.sample(time);
        self.joints
            .clone()
            .zip(numbers.chunks(self.rows.len()))
            .for_each(|(at, it)| pose.write(at, self.rows.start, it));
    }

    /// Whether a straight line between two times strays from it.
    fn bends(&self, from: f32, to: f32) -> bool {
        let is_rotation = self.channel.target == ChannelTarget::Rotation;
        match self.channel.interpolation {
            Interpolation::Step => return false,
            Interpolation::Linear if !is_rotation => return false,
            _ => {}
        }
        let (first, last) = (self.sample(from), self.sample(to));
        [0.25, 0.5, 0.75].into_iter().any(|share| {
            let wanted = self.sample(from + (to - from) * share);
            if is_rotation {
                let [first, last, wanted] = [&first, &last, &wanted].map(|it| glam::Quat::from_slice(it));
                let straight = first.lerp(last, share);
                return (straight - wanted).length().min((straight + wanted).length()) > self.tolerance;
            }
            (0..wanted.len()).any(|at| (first[at] + (last[at] - first[at]) * share - wanted[at]).abs() > self.tolerance)
        })
    }
}

/// The most that any of its numbers differs from its first value, or that a tangent differs from 0.
fn range_of(channel: &Channel) -> f32 {
    let (width, is_cubic) = (channel.width(), channel.interpolation == Interpolation::CubicSpline);
    let first = &channel.values[usize::from(is_cubic) * width..][..width];
    let differences = channel.values.chunks(width).enumerate().flat_map(|(run, numbers)| {
        let is_tangent = is_cubic && run % 3 != 1;
        numbers.iter().zip(first).map(move |(number, first)| (number - if is_tangent { 0.0 } else { *first }).abs())
    });
    differences.fold(0.0, f32::max)
}

fn refine(tracks: &[Track], from: f32, to: f32, halvings: u32, times: &mut Vec<f32>) {
    let middle = from.midpoint(to);
    if halvings > 0 && from < middle && middle < to && tracks.iter().any(|track| track.bends(from, to)) {
        refine(tracks, from, middle, halvings - 1, times);
        refine(tracks, middle, to, halvings - 1, times);
    } else {
        times.push(to);
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

impl Keys {
    /// `nodes` are those that the channels count in.
    pub fn new(channels: &[Channel], nodes: &[Node], skeleton: &Skeleton) -> Result<Self> {
        let matches: Vec<_> = identities(nodes).map(|identity| skeleton.matching(identity)).collect();
        let (mut base, mut tracks, mut has_match) = (skeleton.rest.clone(), Vec::new(), channels.is_empty());
        for channel in channels {
            let (node, Some(joint)) = (&nodes[channel.node as usize], matches[channel.node as usize]) else { continue };
            has_match = true;
            let (joints, rows, rest) = match channel.target {
                ChannelTarget::Position => (joint..joint + 1, POSITION, Some(node.position)),
                ChannelTarget::Rotation => (joint..joint + 1, ROTATION, None),
                ChannelTarget::Scale => (joint..joint + 1, SCALE, Some(node.scale)),
                ChannelTarget::MorphWeights => (skeleton.morphs_of(joint), 0..1, None),
            };
            let range = range_of(channel);
            let tolerance = if rows == ROTATION { TOLERANCE } else { TOLERANCE * range };
            let track = Track { channel, joints, rows, tolerance };
            // A bone that a clip leaves at its length keeps the length that it has in this skeleton.
            let is_at_rest = rest.is_some_and(|rest| {
                rest.abs_diff_eq(glam::Vec3::from_slice(&track.sample(0.0)), TOLERANCE * rest.length())
            });
            if range > NOISE {
                tracks.push(track);
            } else if !is_at_rest {
                track.write(0.0, &mut base);
            }
        }
        if !has_match {
            fail!("none of the joints that it moves is in the model");
        }
        Self::pack(base, &tracks)
    }

    fn pack(base: Pose, tracks: &[Track]) -> Result<Self> {
        let quads_of = |track: &Track| track.joints.clone().map(|joint| joint as u32 / 4);
        let turning = sorted(tracks.iter().filter(|it| it.rows == ROTATION).flat_map(quads_of));
        let moving =
            sorted(tracks.iter().filter(|it| it.rows != ROTATION).flat_map(|track| {
                quads_of(track).flat_map(|quad| track.rows.clone().map(move |row| (quad, row as u8)))
            }));
        let mut given = Vec::new();
        for Track { channel, .. } in tracks {
            given.extend(&channel.times);
            // A jump is two keys with no time between them.
            let jumps =
                channel.times.windows(2).filter(|it| channel.interpolation == Interpolation::Step || it[0] == it[1]);
            given.extend(jumps.map(|pair| pair[1].next_down()));
        }
        given.sort_by(f32::total_cmp);
        given.dedup();
        let check_size = |count: usize| match count * (32 * turning.len() + 16 * moving.len()) > MAX_BYTES {
            true => fail!("with one key for all joints wherever any has one, it is over {} MiB", MAX_BYTES >> 20),
            false => Ok(()),
        };
        check_size(given.len())?;
        let mut times = vec![given.first().copied().unwrap_or(0.0)];
        for pair in given.windows(2) {
            refine(tracks, pair[0], pair[1], MAX_HALVINGS, &mut times);
            check_size(times.len())?;
        }

        let (mut turns, mut moves, mut pose, mut before) = (Vec::new(), Vec::new(), base.clone(), base.clone());
        for &time in &times {
            tracks.iter().for_each(|track| track.write(time, &mut pose));
            for quad in turning.iter().map(|quad| *quad as usize) {
                // On the side of the key before, so that sampling need not look.
                let dot: f32x4 = ROTATION.map(|row| pose.0[quad][row] * before.0[quad][row]).sum();
                ROTATION.for_each(|row| before.0[quad][row] = pose.0[quad][row].flipsign(dot));
                let packed = |part: usize| {
                    before.0[quad][ROTATION.start + part].to_array().map(|it| (it * 32767.0).round() as i16)
                };
                turns.push(std::array::from_fn(packed));
            }
            moves.extend(moving.iter().map(|&(quad, row)| pose.0[quad as usize][usize::from(row)]));
        }
        Ok(Self { base, times, turning, turns, moving, moves })
    }

    pub fn sample(&self, time: f32, pose: &mut Pose) {
        let next = self.times.partition_point(|&key| key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let share = if from < to { (time - self.times[from]) / (self.times[to] - self.times[from]) } else { 0.0 };
        let share = f32x4::splat(share);
        pose.copy(&self.base);

        let turns = |key: usize| &self.turns[key * self.turning.len()..];
        for ((quad, from), to) in self.turning.iter().zip(turns(from)).zip(turns(to)) {
            let unpacked = |[a, b, c, d]: [i16; 4]| f32x4::from_array([a.into(), b.into(), c.into(), d.into()]);
            let part = |part: usize| unpacked(from[part]) + (unpacked(to[part]) - unpacked(from[part])) * share;
            pose.0[*quad as usize][ROTATION].copy_from_slice(&normalised([part(0), part(1), part(2), part(3)]));
        }
        let moves = |key: usize| &self.moves[key * self.moving.len()..];
        for ((&(quad, row), from), to) in self.moving.iter().zip(moves(from)).zip(moves(to)) {
            pose.0[quad as usize][usize::from(row)] = *from + (*to - *from) * share;
        }
    }
}
