//! Searches all that scripts can reach for the holders of certain values. In Lua this took most of a reload's time.

use super::hashing::Mixer;
use mlua::ffi;
use std::{collections::HashMap, ffi::c_int, hash::BuildHasherDefault};

pub(super) const FUNCTIONS: &[(&str, ffi::lua_CFunction)] = &[("find_holders", find_holders)];

/// Where the search's tables lie on the stack: its two arguments, its result, and what it is looking into.
const WAITING: c_int = 1;
const WANTED: c_int = 2;
const HOLDERS: c_int = 3;
const HOLDER: c_int = 4;

struct Search {
    state: *mut ffi::lua_State,
    /// Each table and function that has been met, by address, and whether it is wanted. Luau never moves one.
    met: HashMap<usize, bool, BuildHasherDefault<Mixer>>,
    waiting: c_int,
}

impl Search {
    /// Pops a value, queues it if it is new, and says whether it is wanted.
    ///
    /// # Safety
    /// The stack must be laid out as above, with the value on top.
    #[inline]
    unsafe fn meet(&mut self) -> bool {
        // SAFETY: the caller vouches for the stack, and either branch pops the one value.
        unsafe {
            let mut is_wanted = false;
            if matches!(ffi::lua_type(self.state, -1), ffi::LUA_TTABLE | ffi::LUA_TFUNCTION) {
                let address = ffi::lua_topointer(self.state, -1) as usize;
                let Some(&known) = self.met.get(&address) else {
                    self.met.insert(address, false);
                    self.waiting += 1;
                    ffi::lua_rawseti_(self.state, WAITING, self.waiting);
                    return false;
                };
                is_wanted = known;
            }
            ffi::lua_pop(self.state, 1);
            is_wanted
        }
    }

    /// Meets all that the holder refers to, and says whether any of it is wanted.
    ///
    /// # Safety
    /// The stack must be laid out as above, with the holder on top.
    unsafe fn look_into_holder(&mut self) -> bool {
        let (state, mut holds) = (self.state, false);
        // SAFETY: each push is popped by `meet`. Only Lua functions are looked into, and no holder is changed.
        unsafe {
            if ffi::lua_type(state, HOLDER) == ffi::LUA_TTABLE {
                holds = ffi::lua_getmetatable(state, HOLDER) != 0 && self.meet();
                let mut cursor = ffi::lua_rawiter(state, HOLDER, 0);
                while cursor >= 0 {
                    holds |= self.meet() | self.meet();
                    cursor = ffi::lua_rawiter(state, HOLDER, cursor);
                }
            } else if ffi::lua_isLfunction(state, HOLDER) != 0 {
                let mut index = 1;
                while !ffi::lua_getupvalue(state, HOLDER, index).is_null() {
                    holds |= self.meet();
                    index += 1;
                }
            }
        }
        holds
    }
}

unsafe extern "C-unwind" fn find_holders(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: both arguments are checked, and the stack is laid out as `Search` needs, well within its 20 free slots.
    unsafe {
        ffi::luaL_checktype(state, WAITING, ffi::LUA_TTABLE);
        ffi::luaL_checktype(state, WANTED, ffi::LUA_TTABLE);
        ffi::lua_settop(state, WANTED);
        ffi::lua_newtable(state);
        let mut search = Search { state, met: HashMap::default(), waiting: ffi::lua_objlen(state, WAITING) as c_int };
        let mut cursor = ffi::lua_rawiter(state, WANTED, 0);
        while cursor >= 0 {
            search.met.insert(ffi::lua_topointer(state, -2) as usize, true);
            ffi::lua_pop(state, 2);
            cursor = ffi::lua_rawiter(state, WANTED, cursor);
        }
        let mut found = 0;
        while search.waiting > 0 {
            ffi::lua_rawgeti_(state, WAITING, search.waiting);
            search.waiting -= 1;
            if search.look_into_holder() {
                found += 1;
                ffi::lua_rawseti_(state, HOLDERS, found);
            }
            ffi::lua_settop(state, HOLDERS);
        }
        1
    }
}
