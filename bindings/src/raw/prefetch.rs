//! Has the processor fetch many tables from memory at once. A loop over behaviours would wait for them one by one.

use super::{
    insides::{Slot, Table},
    stack::Stack,
};
use mlua::ffi;
use std::ffi::c_int;

pub(super) const FUNCTIONS: &[(&str, ffi::lua_CFunction)] = &[("prefetch", prefetch)];

const CACHE_LINE: usize = 64;
/// An update is unlikely to touch most of a table with more nodes than two to the power of this.
const MAX_NODE_COUNT_LOG2: u8 = 4;

#[inline]
fn hint(start: *const u8, bytes: usize) {
    let mut line = start.wrapping_sub(start.addr() % CACHE_LINE);
    while line < start.wrapping_add(bytes) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has the instruction, and it accepts any address.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(line.cast());
        }
        line = line.wrapping_add(CACHE_LINE);
    }
}

/// Takes a list, and its first and last position.
unsafe extern "C-unwind" fn prefetch(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: this is a C function. The list keeps its items alive, Luau never moves a table, and no script runs.
    unsafe {
        let stack = Stack::new(state);
        let [first, last] = [2, 3].map(|place| stack.number(place).unwrap_or_default() as usize);
        let items = stack.slot(1).and_then(|list| list.table()).map_or(&[][..], |list| Table::items(list));
        let tables = items.iter().take(last).skip(first.saturating_sub(1)).filter_map(Slot::table);
        tables.clone().for_each(|table| hint(table.cast(), size_of::<Table>()));
        for table in tables.filter(|table| (**table).node_count_log2 <= MAX_NODE_COUNT_LOG2) {
            hint((*table).nodes.cast(), size_of::<[Slot; 2]>() << (*table).node_count_log2);
        }
    }
    0
}
