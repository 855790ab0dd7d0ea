//! The handle of an entity.

use std::sync::atomic::{AtomicU32, Ordering};

const INDEX_BITS: u32 = 22;
const GENERATION_BITS: u32 = 20;
const WORLD_SHIFT: u32 = INDEX_BITS + GENERATION_BITS;

/// Tells the worlds of a process apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WorldId(u32);

impl WorldId {
    /// An id that none of the previous four million worlds had.
    pub fn unique() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        Self(MADE.fetch_add(1, Ordering::Relaxed) % ((1 << (64 - WORLD_SHIFT)) - 1) + 1)
    }
}

/// A world, a generation and an index, from the high bits to the low.
///
/// Luau hashes only the low 32 bits. With the world above them, a table keyed by entities iterates in the same order
/// whichever world they are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(u64);

impl Entity {
    /// How many entities a world can hold at once.
    pub const CAPACITY: usize = 1 << INDEX_BITS;
    pub const LAST_GENERATION: u32 = (1 << GENERATION_BITS) - 1;

    pub fn new(world: WorldId, index: usize, generation: u32) -> Self {
        debug_assert!(index < Self::CAPACITY && generation <= Self::LAST_GENERATION);
        Self(u64::from(world.0) << WORLD_SHIFT | u64::from(generation) << INDEX_BITS | index as u64)
    }

    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// The handle without its world, which is the same in every run of a game.
    pub fn local_bits(self) -> u64 {
        self.0 & ((1 << WORLD_SHIFT) - 1)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize & (Self::CAPACITY - 1)
    }

    pub fn generation(self) -> u32 {
        (self.0 >> INDEX_BITS) as u32 & Self::LAST_GENERATION
    }

    pub fn world(self) -> WorldId {
        WorldId((self.0 >> WORLD_SHIFT) as u32)
    }
}
