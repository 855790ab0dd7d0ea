//! An array on the GPU that grows and keeps its contents.

use crate::layout::Address;
use anyhow::Result;
use bytemuck::Pod;
use moonseed_gpu::{Buffer, Commands, Gpu, Memory};
use std::{marker::PhantomData, ops::Range, rc::Rc};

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
            let roomy = (bytes + bytes / 4).min(commands.gpu().max_buffer_bytes());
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
        commands.scatter(&self.buffer, items, std::slice::from_ref(&(first as u32..(first + items.len()) as u32)))
    }

    /// Keeps just these stretches, one after another, and no room beyond them.
    pub fn pack(&mut self, commands: &mut Commands, stretches: &[Range<u32>]) -> Result<()> {
        let len = stretches.iter().map(Range::len).sum();
        let packed = Buffer::new(commands.gpu(), (len * size_of::<T>()) as u64, Memory::Device)?;
        commands.barrier();
        commands.gather::<T>(&self.buffer, stretches, &packed);
        commands.barrier();
        (self.buffer, self.len) = (packed, len);
        Ok(())
    }
}

/// The writes of one frame to an array, which go up together.
pub(crate) struct Writes<T> {
    items: Vec<T>,
    stretches: Vec<Range<u32>>,
}

impl<T: Pod> Writes<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), stretches: Vec::new() }
    }

    /// No item may be written twice in a frame. One that follows the last goes up in the same copy.
    #[inline]
    pub fn add(&mut self, first: u32, items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) {
        let items = items.into_iter();
        let end = first + items.len() as u32;
        match self.stretches.last_mut() {
            Some(last) if last.end == first => last.end = end,
            _ => self.stretches.push(first..end),
        }
        self.items.extend(items);
    }

    /// Returns how many items there were.
    pub fn upload(&mut self, commands: &mut Commands, array: &GpuArray<T>) -> Result<usize> {
        let (items, stretches) = (self.items.drain(..), self.stretches.drain(..));
        commands.scatter(&array.buffer, items.as_slice(), stretches.as_slice()).map(|()| items.len())
    }
}
