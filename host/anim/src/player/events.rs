//! Events. Each clip that plays reports its sightings, and those that stand for the same moment, in whichever clips and
//! ticks, make one occurrence. That is what a script hears of.

use super::clock::{Beat, Member};
use crate::clip::{Clip, Event};
use moonseed_base::{Reflect, Result, Type, Value};
use std::sync::Arc;

/// Instants of one name in clips that play in step are the same if they lie within this share of a section.
const SAME_MOMENT: f64 = 0.3;
/// Keeps rounding from moving an event that lies right on a tick.
const BIAS: f64 = 1e-6;

/// An event that began, went on or ended in the last tick.
#[derive(Reflect)]
pub struct AnimationEvent {
    /// As its clip's description has it.
    pub name: String,
    /// Likewise.
    pub payload: Value,
    /// The clip, by the name that it is played under.
    pub clip: String,
    /// Nil for a clip that plays outside the graph.
    pub layer: Option<String>,
    /// True in one tick, which for an instant is its only one.
    pub started: bool,
    /// Likewise. One that a transition cuts short ends too.
    pub ended: bool,
    /// How far through its duration it is, from 0 to 1.
    pub phase: f32,
    /// How much of the pose comes from clips that have it, from 0 to 1.
    pub weight: f32,
}

#[derive(Clone, Default)]
pub(super) struct Shared(pub Arc<Event>);

impl Reflect for Shared {
    const TYPE: Type = Event::TYPE;

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn from_value(value: &Value) -> Result<Self> {
        Event::from_value(value).map(|event| Self(Arc::new(event)))
    }
}

/// One clip's event in one step.
pub(super) struct Sighting {
    pub clip: Arc<Clip>,
    pub event: usize,
    pub layer: usize,
    /// Only the state that a layer is in reports to scripts. One that fades out still works its own nodes.
    pub is_current: bool,
    pub weight: f32,
    /// In the clip's seconds, counting through its laps: of the step, and where the event starts.
    pub step: [f64; 2],
    pub start: f64,
    /// Whether it goes on after the step.
    pub is_inside: bool,
    /// It lies just before the step, where the clip may not have been playing yet.
    is_late: bool,
    clock: u32,
    positions: [f64; 2],
    /// Rises in the order in which its clock comes to them.
    order: f64,
}

impl Sighting {
    pub fn event(&self) -> &Arc<Event> {
        &self.clip.events[self.event]
    }

    fn phase(&self) -> f32 {
        let duration = self.event().duration;
        if duration > 0.0 { ((self.step[1] - self.start) / duration).clamp(0.0, 1.0) as f32 } else { 1.0 }
    }
}

/// What a clip is to a step.
pub(super) struct Role<'a> {
    pub layer: usize,
    pub is_current: bool,
    /// Its own, and that of all its clock's members together.
    pub weights: [f32; 2],
    pub members: &'a [Member],
}

pub(super) fn sight(clip: &Arc<Clip>, beat: &Beat, step: [f64; 2], role: Role, sightings: &mut Vec<Sighting>) {
    let (track, measure, Beat { before, after, .. }) = (&clip.track, beat.after.measure(), beat);
    if before.has_ended && after.has_ended && before.position == after.position {
        return;
    }
    // Backwards, all is seen in a mirror.
    let (sign, loops) = (if step[1] < step[0] { -1.0 } else { 1.0 }, measure.loops && track.duration > 0.0);
    let [from, to] = step.map(|time| time * sign - BIAS);
    let to = if after.has_ended { f64::MAX } else { to };
    let looks_back = after.is_shared && after.position > before.position && !beat.is_reversed;
    let earliest = track.time_at((before.position - SAME_MOMENT).max(after.earliest).min(before.position), measure);
    let earliest = if looks_back { earliest - BIAS } else { from };
    for (index, event) in clip.events.iter().enumerate() {
        let (is_instant, length) = (event.duration == 0.0, track.duration);
        let first = if sign > 0.0 { event.time } else { -event.time - event.duration };
        let oldest = if is_instant { earliest } else { from - event.duration + 3.0 * BIAS };
        let laps =
            if loops { ((oldest - first) / length).ceil() as i64..((to - first) / length).ceil() as i64 } else { 0..1 };
        for start in laps.map(|lap| first + lap as f64 * length).filter(|start| (oldest..to).contains(start)) {
            let is_inside = start + event.duration > to + 3.0 * BIAS;
            let start = if sign > 0.0 { start } else { -start - event.duration };
            let has_it = |it: &&Member| it.clip.events.iter().any(|other| other.name == event.name);
            let shared = || role.members.iter().filter(has_it).map(|it| it.weight).sum::<f32>() * role.weights[1];
            let [one, other] =
                [start, start + event.duration].map(|time| beat.follow(track.position_at(time, measure)));
            sightings.push(Sighting {
                clip: clip.clone(),
                event: index,
                layer: role.layer,
                is_current: role.is_current,
                weight: if is_instant { shared() } else { role.weights[0] },
                step,
                start,
                is_inside,
                is_late: is_instant && start * sign < from,
                clock: after.id,
                positions: [one.min(other), one.max(other)],
                order: if after.position < before.position { -one.max(other) } else { one.min(other) },
            });
        }
    }
}

/// How much of the pose is within events of a name.
pub(super) fn level(sightings: &[Sighting], name: &str) -> f32 {
    let within = sightings.iter().filter(|it| it.is_inside && it.event().name == name);
    within.fold(0.0, |sum, it| sum + it.weight).min(1.0)
}

/// An event as scripts hear of it. It is remembered for a while after, so that no other clip repeats it.
#[derive(Reflect, Clone)]
pub(super) struct Occurrence {
    /// The first that was seen of it.
    pub event: Shared,
    /// Its layer's name.
    pub layer: Label,
    /// The id of its clock.
    pub clock: u32,
    /// The position at which it starts.
    pub from: f64,
    /// That at which it ends.
    pub to: f64,
    /// Whether the last step has it.
    pub is_heard: bool,
    /// In that step.
    pub started: bool,
    /// In that step or before.
    pub ended: bool,
    /// As scripts have it.
    pub phase: f32,
    /// Likewise.
    pub weight: f32,
}

/// A name that is cheap to copy.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Label(pub Arc<str>);

impl Reflect for Label {
    const TYPE: Type = Type::String;

    fn to_value(&self) -> Value {
        Value::String(self.0.to_string())
    }

    fn from_value(value: &Value) -> Result<Self> {
        String::from_value(value).map(|name| Self(name.into()))
    }
}

impl Occurrence {
    fn matches(&self, sighting: &Sighting) -> bool {
        let (own, event, [from, to]) = (&self.event.0, sighting.event(), sighting.positions);
        if self.clock != sighting.clock || own.name != event.name || (own.duration > 0.0) != (event.duration > 0.0) {
            false
        } else if own.clip == event.clip {
            // A clip that is played back and forth passes an event anew.
            own.time == event.time && (self.from - from).abs() < BIAS && (self.is_heard || sighting.is_late)
        } else if event.duration > 0.0 {
            (self.from..=self.to).contains(&from.midpoint(to)) || (from..=to).contains(&self.from.midpoint(self.to))
        } else {
            (self.from - from).abs() <= SAME_MOMENT
        }
    }

    pub fn describe(&self) -> AnimationEvent {
        let (&Self { started, ended, phase, .. }, event) = (self, &self.event.0);
        let layer = Some(self.layer.0.to_string()).filter(|name| !name.starts_with('('));
        let (name, clip, payload) = (event.name.clone(), event.clip.clone(), event.payload.clone());
        AnimationEvent { name, payload, clip, layer, started, ended, phase, weight: self.weight.min(1.0) }
    }
}

/// `clocks` has the id and the position of each that has moved.
pub(super) fn gather(
    occurrences: &mut Vec<Occurrence>,
    sightings: &mut [Sighting],
    clocks: &[(u32, f64)],
    layers: &[Label],
) {
    occurrences.retain_mut(|it| {
        let near = it.from - 3.0 * SAME_MOMENT..it.to + 3.0 * SAME_MOMENT;
        let is_kept = !it.ended || clocks.iter().any(|(id, position)| *id == it.clock && near.contains(position));
        // It ends in this step, unless a sighting says otherwise.
        (it.is_heard, it.started, it.ended, it.weight) = (!it.ended, false, true, 0.0);
        is_kept
    });
    sightings.sort_unstable_by(|a, b| (a.layer, a.clock).cmp(&(b.layer, b.clock)).then(a.order.total_cmp(&b.order)));
    for sighting in sightings.iter().filter(|it| it.is_current && it.weight > 0.0) {
        let index = occurrences.iter().position(|it| it.matches(sighting)).unwrap_or_else(|| {
            let (event, [from, to]) = (Shared(sighting.event().clone()), sighting.positions);
            let (layer, clock) = (layers[sighting.layer].clone(), sighting.clock);
            let (is_heard, started, ended, phase, weight) = (true, true, true, 0.0, 0.0);
            occurrences.push(Occurrence { event, layer, clock, from, to, is_heard, started, ended, phase, weight });
            occurrences.len() - 1
        });
        let Some(it) = Some(&mut occurrences[index]).filter(|it| it.is_heard) else { continue };
        if sighting.weight > it.weight || sighting.is_inside && it.ended {
            it.phase = sighting.phase();
        }
        it.ended &= !sighting.is_inside;
        it.weight = if sighting.event().duration > 0.0 { it.weight + sighting.weight } else { sighting.weight };
    }
}
