//! Lets the CPU record one frame while the GPU draws the one before.

use crate::{Buffer, Commands, Gpu, failure::explain};
use anyhow::Result;
use ash::vk::{self, PipelineStageFlags2 as Stage};
use std::rc::Rc;

pub(crate) const FRAMES_IN_FLIGHT: usize = 2;
pub(crate) const MAX_TIMESTAMPS: u32 = 256;
/// Staging memory beyond this was for loading, and is given back.
const KEPT_STAGING_BYTES: u64 = 32 << 20;

/// All that one frame needs until the GPU has finished it.
#[derive(Default)]
pub(crate) struct Slot {
    pool: vk::CommandPool,
    pub commands: vk::CommandBuffer,
    pub timestamps: vk::QueryPool,
    pub is_timed: bool,
    pub passes: Vec<&'static str>,
    /// Another barrier would then only cost time.
    pub ends_in_barrier: bool,
    pub staging: Vec<Buffer>,
    /// How much of the last staging buffer is used.
    pub staged: u64,
    /// A swapchain's semaphores, to wait for and to signal.
    pub presentation: Option<(vk::Semaphore, vk::Semaphore)>,
    submission: u64,
}

pub struct Frames {
    gpu: Rc<Gpu>,
    slots: [Slot; FRAMES_IN_FLIGHT],
    last: usize,
    /// Whether the coming frames note how long their passes take.
    pub times_passes: bool,
}

impl Frames {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let mut frames = Self { gpu: gpu.clone(), slots: Default::default(), last: 0, times_passes: false };
        for slot in &mut frames.slots {
            let pool = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.adapter.queue_family);
            let queries =
                vk::QueryPoolCreateInfo::default().query_type(vk::QueryType::TIMESTAMP).query_count(MAX_TIMESTAMPS);
            // SAFETY: the device is live, and the descriptions are valid.
            unsafe {
                slot.pool = gpu.device.create_command_pool(&pool, None)?;
                slot.timestamps = gpu.device.create_query_pool(&queries, None)?;
                let buffers = vk::CommandBufferAllocateInfo::default().command_pool(slot.pool).command_buffer_count(1);
                slot.commands = gpu.device.allocate_command_buffers(&buffers)?[0];
            }
        }
        Ok(frames)
    }

    /// Records a frame and submits it. It first waits for the frame before the last.
    pub fn submit<R>(&mut self, record: impl FnOnce(&mut Commands) -> Result<R>) -> Result<R> {
        self.last = (self.last + 1) % FRAMES_IN_FLIGHT;
        let (gpu, slot) = (&self.gpu, &mut self.slots[self.last]);
        gpu.wait_for(slot.submission)?;
        slot.staging = slot.staging.pop().into_iter().filter(|chunk| chunk.size() <= KEPT_STAGING_BYTES).collect();
        (slot.staged, slot.presentation, slot.ends_in_barrier) = (0, None, false);
        slot.is_timed = self.times_passes && gpu.adapter.has_timestamps;
        slot.passes.clear();
        let begin = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the GPU has finished this slot's last frame.
        unsafe {
            gpu.device.reset_command_pool(slot.pool, vk::CommandPoolResetFlags::empty())?;
            gpu.device.begin_command_buffer(slot.commands, &begin)?;
            if slot.is_timed {
                gpu.device.cmd_reset_query_pool(slot.commands, slot.timestamps, 0, MAX_TIMESTAMPS);
            }
        }
        let mut commands = Commands { gpu, slot };
        commands.bind_images();
        commands.barrier();
        commands.slot.is_timed.then(|| commands.write_timestamp());
        let result = record(&mut commands)?;

        let semaphore = |raw| vk::SemaphoreSubmitInfo::default().semaphore(raw).stage_mask(Stage::ALL_COMMANDS);
        let submission = gpu.submitted.get() + 1;
        let waits: Vec<_> = slot.presentation.iter().map(|&(acquired, _)| semaphore(acquired)).collect();
        let signals = slot.presentation.iter().map(|&(_, drawn)| semaphore(drawn));
        let signals: Vec<_> = signals.chain([semaphore(gpu.timeline).value(submission)]).collect();
        let buffers = [vk::CommandBufferSubmitInfo::default().command_buffer(slot.commands)];
        let info = vk::SubmitInfo2::default()
            .command_buffer_infos(&buffers)
            .wait_semaphore_infos(&waits)
            .signal_semaphore_infos(&signals);
        // SAFETY: the buffer is recording, and only this thread uses the queue, as `Gpu` cannot be shared.
        unsafe {
            gpu.device.end_command_buffer(slot.commands)?;
            gpu.device.queue_submit2(gpu.queue, &[info], vk::Fence::null()).map_err(explain)?;
        }
        gpu.submitted.set(submission);
        slot.submission = submission;
        Ok(result)
    }

    /// The milliseconds that each pass took on the GPU, in the frame that the next [`Frames::submit`] waits for in any case.
    pub fn earlier_pass_times(&self) -> Result<Vec<(&'static str, f64)>> {
        let slot = &self.slots[(self.last + 1) % FRAMES_IN_FLIGHT];
        if slot.passes.is_empty() {
            return Ok(Vec::new());
        }
        self.gpu.wait_for(slot.submission)?;
        let mut ticks = vec![0_u64; slot.passes.len() + 1];
        let flags = vk::QueryResultFlags::TYPE_64 | vk::QueryResultFlags::WAIT;
        // SAFETY: the finished frame wrote one timestamp at its start and one for each pass.
        unsafe { self.gpu.device.get_query_pool_results(slot.timestamps, 0, &mut ticks, flags) }?;
        let milliseconds_per_tick = f64::from(self.gpu.adapter.properties.limits.timestamp_period) / 1e6;
        let spans = ticks.windows(2).map(|pair| pair[1].saturating_sub(pair[0]) as f64 * milliseconds_per_tick);
        // A pass runs once for each camera.
        let mut times: Vec<(&'static str, f64)> = Vec::new();
        for (&pass, span) in slot.passes.iter().zip(spans) {
            match times.iter_mut().find(|(name, _)| *name == pass) {
                Some((_, sum)) => *sum += span,
                None => times.push((pass, span)),
            }
        }
        Ok(times)
    }
}

impl Drop for Frames {
    fn drop(&mut self) {
        for &Slot { pool, timestamps, .. } in &self.slots {
            // SAFETY: the GPU is done with them by then, and null handles are allowed.
            self.gpu.destroy_later(move |gpu| unsafe {
                gpu.device.destroy_command_pool(pool, None);
                gpu.device.destroy_query_pool(timestamps, None);
            });
        }
    }
}
