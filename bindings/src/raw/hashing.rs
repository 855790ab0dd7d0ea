//! Hashes Lua data in place, the same way in every process.

use super::{calls::Call, stack::Stack};
use mlua::ffi;
use moonseed_base::Value;
use std::{
    collections::HashMap,
    ffi::c_int,
    hash::{BuildHasherDefault, Hasher},
};
use xxhash_rust::xxh3::xxh3_64;

/// Deeper tables count only as being there, since each level takes the host's stack.
const MAX_DEPTH: usize = 200;
/// What a table counts as when it is not looked into.
const SOME_TABLE: u64 = 0x7ab1e;
/// The set of tables that are hashed as parts of their own.
const STOPS: c_int = 2;

pub(super) const FUNCTIONS: &[(&str, ffi::lua_CFunction)] = &[("hash", hash), ("forget_hashes", forget_hashes)];

/// The tables met since the last `forget_hashes`, by address, so that shared ones cost once and cycles end.
pub(super) type Memo = HashMap<usize, u64, BuildHasherDefault<Mixer>>;

#[derive(Default)]
pub(super) struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.write_u64(xxh3_64(bytes));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0, word);
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}

fn mix(first: u64, second: u64) -> u64 {
    let mixed = (first.rotate_left(23) ^ second).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// `None` for code, which is no part of the state.
fn hash_value(stack: Stack, index: c_int, depth: usize, memo: &mut Memo) -> Option<u64> {
    let state = stack.state();
    // SAFETY: the state is live, each accessor is used on its own type, and `each_entry` left room for a key.
    unsafe {
        match ffi::lua_type(state, index) {
            ffi::LUA_TFUNCTION | ffi::LUA_TTHREAD => None,
            ffi::LUA_TSTRING => stack.with_bytes(index, xxh3_64),
            ffi::LUA_TBUFFER => {
                let mut length = 0;
                let start = ffi::lua_tobuffer(state, index, &mut length);
                Some(xxh3_64(std::slice::from_raw_parts(start.cast(), length)))
            }
            ffi::LUA_TTABLE => {
                ffi::lua_pushvalue(state, index);
                let is_stop = ffi::lua_rawget(state, STOPS) != ffi::LUA_TNIL;
                ffi::lua_pop(state, 1);
                Some(if is_stop || depth >= MAX_DEPTH { SOME_TABLE } else { hash_table(stack, index, depth, memo) })
            }
            _ => {
                let mut mixer = Mixer::default();
                match stack.read(index).unwrap_or_default() {
                    // Processors disagree on the bits of NaN.
                    Value::Number(number) if number.is_nan() => {}
                    value => value.hash_into(&mut mixer),
                }
                Some(mixer.finish())
            }
        }
    }
}

/// Adds the entries up, so their order does not matter.
fn hash_table(stack: Stack, index: c_int, depth: usize, memo: &mut Memo) -> u64 {
    // SAFETY: the state is live, and the address is only used as a key.
    let address = unsafe { ffi::lua_topointer(stack.state(), index) } as usize;
    if let Some(&known) = memo.get(&address) {
        return known;
    }
    memo.insert(address, SOME_TABLE);
    let mut sum = 0_u64;
    let _ = stack.each_entry(index, |key, value| {
        let key_hash = hash_value(stack, key, MAX_DEPTH, memo);
        // Entries keyed by tables come in another order in each process, and with shared tables that would show.
        let depth = if key_hash.is_none_or(|hash| hash == SOME_TABLE) { MAX_DEPTH } else { depth + 1 };
        if let Some(value_hash) = hash_value(stack, value, depth, memo) {
            sum = sum.wrapping_add(mix(key_hash.unwrap_or(0), value_hash));
        }
        Ok(())
    });
    let hash = mix(SOME_TABLE, sum);
    memo.insert(address, hash);
    hash
}

unsafe extern "C-unwind" fn hash(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure. Both arguments are checked before anything is borrowed.
    let call = unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::luaL_checktype(state, STOPS, ffi::LUA_TTABLE);
        Call::new(state)
    };
    let hash = hash_table(call.stack, 1, 0, &mut call.context.hashes.borrow_mut());
    // As many bits as a Lua number holds exactly.
    call.stack.push(&Value::Number((hash >> 11) as f64));
    1
}

unsafe extern "C-unwind" fn forget_hashes(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    unsafe { Call::new(state) }.context.hashes.borrow_mut().clear();
    0
}
