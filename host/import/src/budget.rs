//! Bounds what a model may unpack to by the size of its files, so that a small one cannot claim all memory.

use moonseed_base::{Result, fail};
use std::cell::Cell;

const FREE_BYTES: usize = 128 << 20;
/// Compression and accessors that many meshes share stay well below this.
const BYTES_PER_INPUT_BYTE: usize = 100;
const MAX_BYTES: usize = 4 << 30;

pub struct Budget {
    allowed: Cell<usize>,
    spent: Cell<usize>,
}

impl Budget {
    pub fn for_input(bytes: usize) -> Self {
        let budget = Self { allowed: FREE_BYTES.into(), spent: 0.into() };
        budget.add_input(bytes);
        budget
    }

    pub fn add_input(&self, bytes: usize) {
        self.allowed.update(|allowed| (allowed + bytes * BYTES_PER_INPUT_BYTE).min(MAX_BYTES));
    }

    /// To be called before so many items are made.
    pub fn spend(&self, count: usize, item_bytes: usize) -> Result<()> {
        self.spent.update(|spent| spent.saturating_add(count.saturating_mul(item_bytes)));
        let [spent, allowed] = [&self.spent, &self.allowed].map(Cell::get);
        if spent > allowed {
            fail!(
                "it would unpack to {} MiB, and the limit for a file of its size is {} MiB",
                spent >> 20,
                allowed >> 20
            );
        }
        Ok(())
    }
}
