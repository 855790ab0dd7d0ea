//! Fetches what frames have found out, once the GPU is done with them. It never waits.

use crate::layout::{TALLY_OF_CAMERA, TALLY_OF_SHADOWS};
use anyhow::Result;
use glam::{Vec2, Vec3};
use moonseed_base::Entity;
use moonseed_gpu::{Buffer, Gpu};
use moonseed_scene::{Drawing, Pick, RenderStats};
use std::collections::VecDeque;

pub(crate) struct Question {
    pub ticket: u32,
    pub pixel: Vec2,
    /// The eye, and the way from it to what the pixel shows at a depth of one metre.
    pub ray: (Vec3, Vec3),
}

/// What one frame will have to say.
#[derive(Default)]
pub(crate) struct Report {
    pub submission: u64,
    pub stats: RenderStats,
    pub tallies: Option<Buffer>,
    /// An earlier frame's, since making a buffer costs more than recording a pass.
    pub spare: Option<Buffer>,
    /// For each camera that was asked anything.
    pub picks: Vec<(Vec<Question>, Buffer)>,
}

#[derive(Default)]
pub(crate) struct Readback {
    pub waiting: VecDeque<Report>,
    spares: Vec<Buffer>,
}

fn words(buffer: &Buffer) -> impl Iterator<Item = u32> {
    buffer.bytes().as_chunks().0.iter().map(|word| u32::from_ne_bytes(*word))
}

impl Readback {
    pub fn begin(&mut self, gpu: &Gpu) -> Report {
        Report { submission: gpu.next_submission(), spare: self.spares.pop(), ..Report::default() }
    }

    pub fn collect(&mut self, gpu: &Gpu, drawing: &mut Drawing) -> Result<()> {
        while self.waiting.front().map_or(Ok(false), |report| gpu.has_finished(report.submission))? {
            let Report { mut stats, tallies, picks, .. } = self.waiting.pop_front().expect("there is a first");
            let tally = |index: u32| tallies.as_ref().and_then(|buffer| words(buffer).nth(index as usize)).unwrap_or(0);
            [stats.instances, stats.triangles, stats.shadow_triangles] =
                [TALLY_OF_CAMERA, TALLY_OF_CAMERA + 1, TALLY_OF_SHADOWS + 1].map(tally);
            drawing.stats = stats;
            self.spares.extend(tallies);
            for (questions, buffer) in picks {
                let answers: Vec<u32> = words(&buffer).collect();
                for (Question { ticket, pixel, ray }, &[low, high, depth, is_hit]) in
                    questions.into_iter().zip(answers.as_chunks().0)
                {
                    let entity = (is_hit != 0).then(|| Entity::from_bits(u64::from(high) << 32 | u64::from(low)));
                    drawing.answer(Pick {
                        ticket,
                        pixel,
                        entity,
                        position: entity.map(|_| ray.0 + ray.1 * f32::from_bits(depth)),
                    });
                }
            }
        }
        Ok(())
    }
}
