//! An array on the GPU that grows and keeps its contents.

use crate::layout::Address;
use anyhow::Result;
use bytemuck::Pod;
use moonseed_gpu::{Buffer, Commands, Gpu, Memory};
use std::{marker::PhantomData, rc::Rc};

pub(crate) struct GpuArray<T> {
    buffer: Buffer,
    len: usize,
    item: PhantomData<T>,
}

impl<T: Pod> GpuArray<T> {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self { buffer: Buffer::new(gpu, 4096, Memory::Device)?, len: 0, item: PhantomData })
    }

    pub fn len(&self) -> u32 {
        self.len as u32
    }

    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    pub fn address(&self) -> Address<T> {
        self.buffer.address().into()
    }

    /// Makes it at least this long. New items are undefined.
    pub fn grow(&mut self, commands: &mut Commands, len: usize) -> Result<()> {
        let bytes = (len * size_of::<T>()) as u64;
        if bytes > self.buffer.size() {
            let roomy = (bytes + bytes / 2).min(commands.gpu().max_buffer_bytes());
            let larger = Buffer::new(commands.gpu(), roomy.max(bytes), Memory::Device)?;
            commands.barrier();
            commands.copy_buffer(&self.buffer, &larger);
            commands.barrier();
            self.buffer = larger;
        }
        self.len = self.len.max(len);
        Ok(())
    }

    pub fn write(&mut self, commands: &mut Commands, first: usize, items: &[T]) -> Result<()> {
        self.grow(commands, first + items.len())?;
        commands.scatter(&self.buffer, items, first..)
    }
}
