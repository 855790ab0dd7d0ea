//! Buffers. Each can serve any purpose, and shaders reach it by its address.

use crate::{
    Gpu,
    failure::{LESS_MEMORY, explain},
};
use anyhow::{Result, ensure};
use ash::vk::{self, BufferUsageFlags as Usage};
use gpu_allocator::{MemoryLocation, vulkan::Allocation};
use std::rc::Rc;

#[derive(Clone, Copy, Debug)]
pub enum Memory {
    Device,
    /// The CPU writes it.
    Upload,
    /// The CPU reads it.
    Download,
}

pub struct Buffer {
    gpu: Rc<Gpu>,
    pub(crate) raw: vk::Buffer,
    allocation: Allocation,
    size: u64,
    address: u64,
}

impl Buffer {
    pub fn new(gpu: &Rc<Gpu>, size: u64, memory: Memory) -> Result<Self> {
        let limit = gpu.max_buffer_bytes();
        ensure!(
            size <= limit,
            "the GPU is out of memory: {} MiB must go into one buffer, which holds at most {} MiB. {LESS_MEMORY}",
            size.div_ceil(1 << 20),
            limit >> 20
        );
        let size = size.next_multiple_of(16).max(16);
        let usage = Usage::TRANSFER_SRC | Usage::TRANSFER_DST | Usage::STORAGE_BUFFER | Usage::SHADER_DEVICE_ADDRESS;
        let usage = usage | Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER | Usage::INDIRECT_BUFFER;
        let location = match memory {
            Memory::Device => MemoryLocation::GpuOnly,
            Memory::Upload => MemoryLocation::CpuToGpu,
            Memory::Download => MemoryLocation::GpuToCpu,
        };
        let device = &gpu.device;
        // SAFETY: the device is live, and the memory is allocated to the buffer's own requirements.
        unsafe {
            let raw = device
                .create_buffer(&vk::BufferCreateInfo::default().size(size).usage(usage), None)
                .map_err(explain)?;
            let mut buffer = Self { gpu: gpu.clone(), raw, allocation: Allocation::default(), size, address: 0 };
            buffer.allocation = gpu.allocate(device.get_buffer_memory_requirements(raw), location, true)?;
            device.bind_buffer_memory(raw, buffer.allocation.memory(), buffer.allocation.offset())?;
            buffer.address = device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(raw));
            Ok(buffer)
        }
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn address(&self) -> u64 {
        self.address
    }

    /// Empty unless the CPU can reach it. Wait for the GPU first.
    pub fn bytes(&self) -> &[u8] {
        self.allocation.mapped_slice().unwrap_or_default()
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        self.allocation.mapped_slice_mut().unwrap_or_default()
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let (raw, allocation) = (self.raw, std::mem::take(&mut self.allocation));
        self.gpu.destroy_later(move |gpu| {
            // SAFETY: the GPU is done with it.
            unsafe { gpu.device.destroy_buffer(raw, None) };
            gpu.free(allocation);
        });
    }
}
