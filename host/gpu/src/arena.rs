//! Memory that the CPU fills during a frame, and that the GPU can read until that frame is done.

use crate::{Buffer, Gpu, Memory};
use anyhow::Result;
use std::rc::Rc;

const CHUNK_BYTES: u64 = 4 << 20;
/// A chunk beyond this was for loading, and is given back.
const KEPT_BYTES: u64 = 32 << 20;

#[derive(Default)]
pub(crate) struct Arena {
    chunks: Vec<Buffer>,
    /// How much of the last chunk is used.
    used: u64,
}

impl Arena {
    /// For once the GPU has finished the frame.
    pub fn reset(&mut self) {
        self.chunks = self.chunks.pop().into_iter().filter(|chunk| chunk.size() <= KEPT_BYTES).collect();
        self.used = 0;
    }

    /// Returns the buffer that has the copy, and the offset.
    pub fn add(&mut self, gpu: &Rc<Gpu>, memory: Memory, bytes: &[u8]) -> Result<(&Buffer, u64)> {
        if self.chunks.last().is_none_or(|chunk| self.used + bytes.len() as u64 > chunk.size()) {
            self.chunks.push(Buffer::new(gpu, CHUNK_BYTES.max(bytes.len() as u64), memory)?);
            self.used = 0;
        }
        let (chunk, offset) = (self.chunks.last_mut().expect("there is a chunk"), self.used);
        chunk.bytes_mut()[offset as usize..][..bytes.len()].copy_from_slice(bytes);
        self.used = (offset + bytes.len() as u64).next_multiple_of(16);
        Ok((chunk, offset))
    }
}
