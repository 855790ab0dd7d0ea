//! An array on the GPU whose stretches are lent out and taken back.

use crate::array::GpuArray;
use anyhow::{Context, Result};
use bytemuck::Pod;
use moonseed_gpu::{Commands, Gpu};
use std::{collections::BTreeMap, ops::Range, rc::Rc};

/// Less unused room than this is not worth a copy.
const HARMLESS_WASTE_BYTES: u64 = 1 << 19;

/// The stretches that are free, by their starts. No two touch.
#[derive(Default)]
struct Gaps(BTreeMap<u32, u32>);

impl Gaps {
    fn take(&mut self, length: u32) -> Option<u32> {
        let (start, end) =
            self.0.iter().map(|(start, end)| (*start, *end)).find(|(start, end)| end - start >= length)?;
        self.0.remove(&start);
        self.0.extend((start + length < end).then_some((start + length, end)));
        Some(start)
    }

    fn give(&mut self, Range { start, end }: Range<u32>) {
        let end = self.0.remove(&end).unwrap_or(end);
        let before = self.0.range(..start).next_back().filter(|(_, other_end)| **other_end == start);
        self.0.insert(before.map_or(start, |(other_start, _)| *other_start), end);
    }
}

pub(crate) struct Pool<T> {
    pub array: GpuArray<T>,
    gaps: Gaps,
}

impl<T: Pod> Pool<T> {
    pub fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        Ok(Self { array: GpuArray::new(gpu)?, gaps: Gaps::default() })
    }

    /// Its items are undefined.
    pub fn lend(&mut self, commands: &mut Commands, length: usize) -> Result<Range<u32>> {
        let length = u32::try_from(length).ok().filter(|length| self.array.len().checked_add(*length).is_some());
        let length = length.context("the models that are loaded have over 4 billion vertices or indices")?;
        let start = self.gaps.take(length).unwrap_or(self.array.len());
        self.array.grow(commands, (start + length) as usize).map(|()| start..start + length)
    }

    /// It may be lent again at once, as a frame starts only when the one before has ended.
    pub fn take_back(&mut self, stretch: Range<u32>) {
        if !stretch.is_empty() {
            self.gaps.give(stretch);
        }
    }

    /// Whether over a third of its memory is unused, as it is when a large level has gone.
    pub fn is_sparse(&self) -> bool {
        let lent = self.array.len() - self.gaps.0.iter().map(|(start, end)| end - start).sum::<u32>();
        let (used, held) = (u64::from(lent) * size_of::<T>() as u64, self.array.buffer().size());
        held - used > HARMLESS_WASTE_BYTES.max(used / 2)
    }

    /// Moves all the stretches that are lent together, and gives the rest of the memory back.
    pub fn pack<'a>(&mut self, commands: &mut Commands, lent: impl Iterator<Item = &'a mut Range<u32>>) -> Result<()> {
        let mut lent: Vec<_> = lent.collect();
        lent.sort_by_key(|stretch| stretch.start);
        self.array.pack(commands, &lent.iter().map(|stretch| (**stretch).clone()).collect::<Vec<_>>())?;
        self.gaps = Gaps::default();
        let mut start = 0;
        for stretch in lent {
            *stretch = start..start + stretch.len() as u32;
            start = stretch.end;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn gaps_that_touch_join() {
        let mut gaps = super::Gaps::default();
        [0..4, 10..12, 20..21, 4..10].into_iter().for_each(|gap| gaps.give(gap));
        assert_eq!([13, 11, 1, 1, 1].map(|length| gaps.take(length)), [None, Some(0), Some(11), Some(20), None]);
    }
}
