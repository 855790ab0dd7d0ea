//! Sync tracks. Clips that play together share one position, which counts the sections between markers and is never
//! wrapped. So clips with different counts come round together after the least common multiple of those.

use moonseed_assets::SyncMarker;

/// Anything shorter is a single pose.
const SHORTEST: f64 = 1e-4;

pub(crate) struct SyncTrack {
    pub duration: f64,
    /// Rising, from the marker whose name sorts first, so that `left` meets `left`. They may run on into the next lap.
    markers: Vec<f64>,
}

/// How positions are counted among some clips.
#[derive(Clone, Copy)]
pub(crate) struct Measure {
    /// The sections until all of them come round together. A clip with no markers is spread over all of those.
    pub period: f64,
    /// Clips that do not loop are one section each, whatever their markers.
    pub loops: bool,
}

pub(crate) fn least_common_multiple(a: u32, b: u32) -> u32 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor).saturating_mul(b)
}

impl SyncTrack {
    pub fn new(duration: f32, markers: &[SyncMarker]) -> Self {
        let duration = Some(f64::from(duration)).filter(|it| *it >= SHORTEST).unwrap_or(0.0);
        let first = (0..markers.len()).min_by_key(|&at| &markers[at].name).unwrap_or(0);
        let time = |at: usize| f64::from(markers[at % markers.len()].time) + (at / markers.len()) as f64 * duration;
        let mut times: Vec<f64> = (first..first + markers.len()).map(time).collect();
        times.dedup_by(|later, earlier| *later - *earlier < SHORTEST);
        let end = times.first().map_or(0.0, |first| first + duration);
        times.retain(|time| end - time >= SHORTEST);
        Self { duration, markers: times }
    }

    pub fn marker_count(&self) -> u32 {
        self.markers.len() as u32
    }

    fn is_even(&self, measure: Measure) -> bool {
        !measure.loops || self.markers.is_empty()
    }

    fn start_of(&self, section: f64) -> f64 {
        let count = self.markers.len() as f64;
        let lap = (section / count).floor();
        self.markers[((section - lap * count) as usize).min(self.markers.len() - 1)] + lap * self.duration
    }

    pub fn length_of(&self, section: f64, measure: Measure) -> f64 {
        if self.is_even(measure) {
            self.duration / measure.period
        } else {
            self.start_of(section + 1.0) - self.start_of(section)
        }
    }

    /// The seconds since the start of its first lap.
    pub fn time_at(&self, position: f64, measure: Measure) -> f64 {
        if self.is_even(measure) {
            return position / measure.period * self.duration;
        }
        let section = position.floor();
        self.start_of(section) + (position - section) * self.length_of(section, measure)
    }

    pub fn position_at(&self, time: f64, measure: Measure) -> f64 {
        if self.is_even(measure) {
            return if self.duration > 0.0 { time / self.duration * measure.period } else { 0.0 };
        }
        let lap = ((time - self.markers[0]) / self.duration).floor();
        let passed = self.markers.partition_point(|marker| *marker <= time - lap * self.duration);
        let section = lap * self.markers.len() as f64 + passed.saturating_sub(1) as f64;
        section + (time - self.start_of(section)) / self.length_of(section, measure)
    }

    /// A time within the clip.
    pub fn wrap(&self, time: f64, loops: bool) -> f64 {
        if loops && self.duration > 0.0 { time - (time / self.duration).floor() * self.duration } else { time }
    }
}
