//! Animation clips.

use super::{Node, bulk};
use glam::{Quat, Vec3};
use moonseed_base::Value;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Interpolation {
    Step,
    Linear,
    /// Each key has its incoming tangent, its value and its outgoing tangent.
    CubicSpline,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ChannelTarget {
    Position,
    Rotation,
    Scale,
    MorphWeights,
}

/// One property of one node over time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Channel {
    pub node: u32,
    pub target: ChannelTarget,
    pub interpolation: Interpolation,
    /// At least one, and never falling.
    #[serde(with = "bulk")]
    pub times: Vec<f32>,
    #[serde(with = "bulk")]
    pub values: Vec<f32>,
}

impl Channel {
    /// How many numbers make one value.
    pub fn width(&self) -> usize {
        self.values.len() / self.times.len() / if self.interpolation == Interpolation::CubicSpline { 3 } else { 1 }
    }

    /// Fills `out`, of [`Channel::width`] numbers. Outside its keys a channel holds the nearest.
    pub fn sample(&self, time: f32, out: &mut [f32]) {
        let next = self.times.partition_point(|&key| key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let share = if span > 0.0 { (time - self.times[from]) / span } else { 0.0 };
        let width = out.len();
        let run = |index: usize| &self.values[index * width..][..width];
        match (self.interpolation, self.target) {
            (Interpolation::Step, _) => out.copy_from_slice(run(from)),
            (Interpolation::Linear, ChannelTarget::Rotation) => {
                let turn = |key| Quat::from_slice(run(key));
                turn(from).slerp(turn(to), share).write_to_slice(out);
            }
            (Interpolation::Linear, _) => {
                (0..width).for_each(|at| out[at] = run(from)[at] + (run(to)[at] - run(from)[at]) * share);
            }
            (Interpolation::CubicSpline, _) => {
                let (ease, rest) = (share * share * (3.0 - 2.0 * share), 1.0 - share);
                let terms = [
                    (from * 3 + 1, 1.0 - ease),
                    (from * 3 + 2, span * share * rest * rest),
                    (to * 3, -span * share * share * rest),
                    (to * 3 + 1, ease),
                ];
                (0..width).for_each(|at| out[at] = terms.iter().map(|(key, weight)| run(*key)[at] * weight).sum());
            }
        }
        if self.target == ChannelTarget::Rotation {
            let unit = glam::Vec4::from_slice(out).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
            unit.write_to_slice(out);
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClipEvent {
    pub name: String,
    pub time: f32,
    /// 0 for an instant.
    pub duration: f32,
    /// JSON.
    pub payload: String,
}

fn from_json(json: &serde_json::Value) -> Value {
    use serde_json::Value as Json;
    match json {
        Json::Null => Value::Nil,
        Json::Bool(value) => Value::Bool(*value),
        Json::Number(number) => Value::Number(number.as_f64().unwrap_or_default()),
        Json::String(text) => Value::String(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(from_json).collect()),
        Json::Object(fields) => {
            Value::Table(fields.iter().map(|(key, field)| (key.clone(), from_json(field))).collect())
        }
    }
}

impl ClipEvent {
    pub fn data(&self) -> Value {
        from_json(&serde_json::from_str(&self.payload).unwrap_or_default())
    }
}

/// A place that a clip is made for, such as where its blow lands. It is in the model's space at the clip's start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Locator {
    pub name: String,
    pub position: Vec3,
    pub yaw: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SyncMarker {
    pub name: String,
    pub time: f32,
}

/// Where a clip has carried its character since its start, in the model's space, at even steps from start to end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RootMotion {
    #[serde(with = "bulk")]
    pub positions: Vec<Vec3>,
    /// About Y, counting whole turns.
    #[serde(with = "bulk")]
    pub yaws: Vec<f32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Clip {
    pub name: Option<String>,
    /// The time of its last key.
    pub duration: f32,
    pub channels: Vec<Channel>,
    /// In order of time, as the markers are.
    pub events: Vec<ClipEvent>,
    pub sync_markers: Vec<SyncMarker>,
    pub locators: Vec<Locator>,
    pub root_motion: Option<RootMotion>,
}

/// One clip by itself, with the nodes that its channels count in.
#[derive(Debug, Default)]
pub struct Animation {
    pub nodes: Vec<Node>,
    pub clip: Clip,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(interpolation: Interpolation, values: &[f32], time: f32) -> f32 {
        let (target, times, mut out) = (ChannelTarget::MorphWeights, vec![1.0, 3.0], [0.0]);
        Channel { node: 0, target, interpolation, times, values: values.to_vec() }.sample(time, &mut out);
        out[0]
    }

    #[test]
    fn each_interpolation_follows_its_formula() {
        let at = |interpolation, values| [0.0, 1.5, 3.0, 9.0].map(|time| sample(interpolation, values, time));
        assert_eq!(at(Interpolation::Step, &[2.0, 6.0]), [2.0, 2.0, 6.0, 6.0]);
        assert_eq!(at(Interpolation::Linear, &[2.0, 6.0]), [2.0, 3.0, 6.0, 6.0]);
        // The cube of the time, whose slope is 3 at the first key and 27 at the second.
        assert_eq!(at(Interpolation::CubicSpline, &[0.0, 1.0, 3.0, 27.0, 27.0, 0.0]), [1.0, 3.375, 27.0, 27.0]);
    }
}
