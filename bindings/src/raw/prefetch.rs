//! Has the processor fetch many tables from memory at once. A loop over behaviours would wait for them one by one.

use mlua::ffi;
use std::ffi::c_int;

pub(super) const FUNCTIONS: &[(&str, ffi::lua_CFunction)] = &[("prefetch", prefetch)];

const CACHE_LINE: usize = 64;
const NODE_BYTES: usize = 32;
/// An update is unlikely to touch most of a table with more nodes than two to the power of this.
const MAX_NODE_COUNT_LOG2: u8 = 4;
const MAX_TABLES: usize = 256;

/// How Luau's `LuaTable` begins, which its API does not tell. What is read from it only ever becomes a hint.
#[repr(C)]
struct TableHead {
    flags: [u8; 6],
    node_count_log2: u8,
    others: [u8; 25],
    nodes: *const u8,
}

#[inline]
fn hint(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it accepts any address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address.cast());
    }
    let _ = address;
}

unsafe extern "C-unwind" fn prefetch(state: *mut ffi::lua_State) -> c_int {
    let (mut heads, mut count) = ([std::ptr::null::<TableHead>(); MAX_TABLES], 0);
    // SAFETY: the list is checked to be a table, and each value that is pushed is popped.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        for index in (ffi::luaL_checkinteger_(state, 2)..=ffi::luaL_checkinteger_(state, 3)).take(MAX_TABLES) {
            if ffi::lua_rawgeti_(state, 1, index) == ffi::LUA_TTABLE {
                heads[count] = ffi::lua_topointer(state, -1).cast();
                hint(heads[count].cast());
                hint(heads[count].wrapping_add(1).cast::<u8>().wrapping_sub(1));
                count += 1;
            }
            ffi::lua_pop(state, 1);
        }
    }
    for &head in &heads[..count] {
        // SAFETY: the list keeps the table alive, Luau never moves one, and a table is longer than its head.
        let (nodes, count_log2) = unsafe { ((*head).nodes, (*head).node_count_log2) };
        if count_log2 <= MAX_NODE_COUNT_LOG2 {
            (0..=NODE_BYTES << count_log2).step_by(CACHE_LINE).for_each(|offset| hint(nodes.wrapping_add(offset)));
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luau_lays_a_table_out_as_the_hints_expect() {
        let lua = mlua::Lua::new();
        let table: mlua::Table = lua.load("return { a = 0.25, b = 0.25, c = 0.25, d = 0.25 }").eval().unwrap();
        // SAFETY: the table is alive, and longer than its head.
        let head = unsafe { &*table.to_pointer().cast::<TableHead>() };
        assert_eq!(head.node_count_log2, 2);
        // SAFETY: there are four nodes, and each begins with its value.
        let values = [0, 1, 2, 3].map(|node| unsafe { head.nodes.add(node * NODE_BYTES).cast::<f64>().read() });
        assert_eq!(values, [0.25; 4]);
    }
}
