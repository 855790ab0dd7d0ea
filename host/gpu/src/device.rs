//! The open device, and the queue of objects that wait to be destroyed.

use crate::{
    adapter::Adapter,
    bindless::Bindless,
    failure::{LESS_MEMORY, explain},
    instance::Instance,
    needs,
    swapchain::Surface,
};
use anyhow::{Context, Result, anyhow};
use ash::vk;
use gpu_allocator::{
    MemoryLocation,
    vulkan::{Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc},
};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
    sync::{Arc, atomic::AtomicUsize},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct GpuOptions {
    /// Runs under the Khronos validation layer, with its synchronization checks.
    pub validates: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GpuKind {
    Software,
    Integrated,
    Discrete,
}

type Destructor = Box<dyn FnOnce(&Gpu)>;

pub struct Gpu {
    pub(crate) device: ash::Device,
    pub(crate) queue: vk::Queue,
    pub(crate) adapter: Adapter,
    pub(crate) bindless: Bindless,
    /// Reaches the number of each submission as the GPU finishes it.
    pub(crate) timeline: vk::Semaphore,
    pub(crate) submitted: Cell<u64>,
    /// `None` only while dropping.
    allocator: RefCell<Option<Allocator>>,
    /// Each with the last submission that may use its object.
    garbage: RefCell<VecDeque<(u64, Destructor)>>,
    pub(crate) instance: Instance,
}

impl Gpu {
    pub fn offscreen(options: GpuOptions) -> Result<Rc<Self>> {
        let instance = Instance::new(None, options.validates)?;
        let adapter = Adapter::choose(&instance.raw, |_, _| true)?;
        Self::open(instance, adapter, false)
    }

    /// The surface keeps the window alive.
    pub fn for_window<W>(options: GpuOptions, window: Rc<W>) -> Result<(Rc<Self>, Surface)>
    where
        W: HasDisplayHandle + HasWindowHandle + 'static,
    {
        let (display, handle) = (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());
        let instance = Instance::new(Some(display), options.validates)?;
        let functions = ash::khr::surface::Instance::new(&instance.entry, &instance.raw);
        // SAFETY: the handles are those of a live window, and the instance has their extensions.
        let raw = unsafe { ash_window::create_surface(&instance.entry, &instance.raw, display, handle, None) }?;
        let can_present = |device, family| {
            // SAFETY: the device and the surface belong to this instance.
            unsafe { functions.get_physical_device_surface_support(device, family, raw) }.unwrap_or(false)
        };
        // SAFETY: nothing has been made from the surface.
        let give_up = |_: &_| unsafe { functions.destroy_surface(raw, None) };
        let adapter = Adapter::choose(&instance.raw, can_present).inspect_err(give_up)?;
        for refusal in &adapter.passed_over {
            log::warn!("{refusal}, so the slower {} draws; a newer driver may help", adapter.name);
        }
        let gpu = Self::open(instance, adapter, true)?;
        Ok((gpu.clone(), Surface::new(gpu, functions, raw, window)))
    }

    fn open(instance: Instance, adapter: Adapter, presents: bool) -> Result<Rc<Self>> {
        let device = adapter.open(&instance.raw, presents).with_context(|| format!("cannot open {}", adapter.name))?;
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: device.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: true,
            allocation_sizes: gpu_allocator::AllocationSizes::new(64 << 20, 32 << 20),
        })?;
        let mut kind = vk::SemaphoreTypeCreateInfo::default().semaphore_type(vk::SemaphoreType::TIMELINE);
        let info = vk::SemaphoreCreateInfo::default().push_next(&mut kind);
        // SAFETY: the device is live, and was opened with this queue and with timeline semaphores.
        let (queue, timeline) =
            unsafe { (device.get_device_queue(adapter.queue_family, 0), device.create_semaphore(&info, None)?) };
        Ok(Rc::new(Self {
            bindless: Bindless::new(&device, &adapter)?,
            device,
            queue,
            adapter,
            timeline,
            submitted: Cell::new(0),
            allocator: RefCell::new(Some(allocator)),
            garbage: RefCell::default(),
            instance,
        }))
    }

    pub fn name(&self) -> &str {
        &self.adapter.name
    }

    pub fn kind(&self) -> GpuKind {
        match self.adapter.properties.device_type {
            vk::PhysicalDeviceType::CPU => GpuKind::Software,
            vk::PhysicalDeviceType::DISCRETE_GPU => GpuKind::Discrete,
            _ => GpuKind::Integrated,
        }
    }

    /// A software driver unpacks a whole block for each texel that it reads, so there only tests ask for them.
    pub fn wants_compressed_textures(&self) -> bool {
        let is_software = self.kind() == GpuKind::Software;
        self.adapter.has_block_compression && (!is_software || std::env::var_os("MOONSEED_TEST_BLOCKS").is_some())
    }

    pub fn max_image_side(&self) -> u32 {
        needs::image_side(&self.adapter.properties.limits)
    }

    /// A multiple of 16, as each buffer's size is.
    pub fn max_buffer_bytes(&self) -> u64 {
        self.adapter.max_buffer_bytes / 16 * 16
    }

    /// Counts the validation layer's messages. It can be read after the device is gone, when leaks have been reported.
    pub fn validation_messages(&self) -> Arc<AtomicUsize> {
        self.instance.message_count.clone()
    }

    pub fn wait_until_idle(&self) -> Result<()> {
        self.wait_for(self.submitted.get())
    }

    /// The number that the frame being recorded will be submitted under.
    pub fn next_submission(&self) -> u64 {
        self.submitted.get() + 1
    }

    /// It does not wait.
    pub fn has_finished(&self, submission: u64) -> Result<bool> {
        // SAFETY: the semaphore is live.
        Ok(unsafe { self.device.get_semaphore_counter_value(self.timeline) }.map_err(explain)? >= submission)
    }

    /// Waits for a submission, and destroys what nothing can be using any more.
    pub(crate) fn wait_for(&self, submission: u64) -> Result<()> {
        let (semaphores, values) = ([self.timeline], [submission]);
        let info = vk::SemaphoreWaitInfo::default().semaphores(&semaphores).values(&values);
        // SAFETY: the semaphore is live, and that value has been submitted.
        unsafe { self.device.wait_semaphores(&info, u64::MAX) }.map_err(explain)?;
        self.collect_garbage(submission);
        Ok(())
    }

    fn collect_garbage(&self, finished: u64) {
        let next = || self.garbage.borrow_mut().pop_front_if(|(last_use, _)| *last_use <= finished);
        while let Some((_, destroy)) = next() {
            destroy(self);
        }
    }

    /// Runs `destroy` once the GPU is done with all that has been recorded, submitted or not.
    pub(crate) fn destroy_later(&self, destroy: impl FnOnce(&Gpu) + 'static) {
        self.garbage.borrow_mut().push_back((self.submitted.get() + 1, Box::new(destroy)));
    }

    pub(crate) fn allocate(
        &self,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let name = match location {
            MemoryLocation::GpuOnly if linear => "buffers",
            MemoryLocation::GpuOnly => "images",
            _ => "staging",
        };
        let description = AllocationCreateDesc { name, requirements, location, linear, allocation_scheme };
        let allocated = self.allocator.borrow_mut().as_mut().context("the device is closed")?.allocate(&description);
        allocated.map_err(|error| {
            let (wanted, held) =
                (requirements.size.div_ceil(1 << 20), self.memory().iter().map(|it| it.1).sum::<u64>() >> 20);
            log::debug!("the allocator says: {error}");
            anyhow!(
                "the GPU is out of memory: it has no room for {wanted} MiB beside the game's {held} MiB. {LESS_MEMORY}"
            )
        })
    }

    /// The bytes that have been taken from the driver, by what they hold.
    pub fn memory(&self) -> Vec<(&'static str, u64)> {
        let Some(report) = self.allocator.borrow().as_ref().map(Allocator::generate_report) else { return Vec::new() };
        let sum = |name| (name, report.allocations.iter().filter(|it| it.name == name).map(|it| it.size).sum());
        vec![
            sum("images"),
            sum("buffers"),
            sum("staging"),
            ("spare", report.total_capacity_bytes - report.total_allocated_bytes),
        ]
    }

    pub(crate) fn free(&self, allocation: Allocation) {
        if let Some(Err(error)) = self.allocator.borrow_mut().as_mut().map(|allocator| allocator.free(allocation)) {
            log::warn!("cannot free GPU memory: {error}");
        }
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: every object holds the `Gpu`, so all are in the garbage by now, and the device is idle or lost.
        unsafe {
            let _ = self.device.device_wait_idle();
            self.collect_garbage(u64::MAX);
            self.bindless.destroy(&self.device);
            self.device.destroy_semaphore(self.timeline, None);
            self.allocator.take();
            self.device.destroy_device(None);
        }
    }
}
