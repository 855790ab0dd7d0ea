//! What the engine's Lua needs of the VM and Luau's `debug` library lacks. `definitions/raw.lua` describes them.

use super::{
    calls::Call,
    stack::Stack,
    watchdog::{Watchdog, pulse},
};
use mlua::{Lua, ffi};
use moonseed_base::Error;
use std::ffi::c_int;

/// What a game's scripts may hold before the one that asks for more is stopped.
pub(crate) const MEMORY_LIMIT: usize = 512 << 20;
const MEMORY_CEILING: usize = 3 << 30;

pub(super) const FUNCTIONS: &[(&str, ffi::lua_CFunction)] = &[
    ("get_upvalue", get_upvalue),
    ("set_upvalue", set_upvalue),
    ("get_metatable", get_metatable),
    ("set_metatable", set_metatable),
    ("set_read_only", set_read_only),
    ("set_safe_environment", set_safe_environment),
    ("make_room", make_room),
    ("pulse", pulse),
    ("call", call),
    ("fail", fail),
];

unsafe extern "C-unwind" fn get_upvalue(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: only a Lua function is looked into, so the host's pointers in C closures stay out of reach.
    unsafe {
        let is_lua = ffi::lua_isLfunction(state, 1) != 0;
        let name = if is_lua { ffi::lua_getupvalue(state, 1, ffi::lua_tointeger_(state, 2)) } else { std::ptr::null() };
        if name.is_null() {
            return 0;
        }
        ffi::lua_pushstring_(state, name);
        ffi::lua_insert(state, -2);
        2
    }
}

unsafe extern "C-unwind" fn set_upvalue(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: only a Lua function is changed, the value is on top, and Luau checks the upvalue's number.
    unsafe {
        ffi::lua_settop(state, 3);
        if ffi::lua_isLfunction(state, 1) != 0 {
            ffi::lua_setupvalue(state, 1, ffi::lua_tointeger_(state, 2));
        }
        0
    }
}

unsafe extern "C-unwind" fn get_metatable(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the argument is checked. The result says whether a table was pushed.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_getmetatable(state, 1)
    }
}

unsafe extern "C-unwind" fn set_metatable(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the first argument is checked to be a table, and the second, which is on top, a table or nil.
    unsafe {
        ffi::lua_settop(state, 2);
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        if ffi::lua_isnil(state, 2) == 0 {
            ffi::luaL_checktype(state, 2, ffi::LUA_TTABLE);
        }
        ffi::lua_setmetatable(state, 1);
        0
    }
}

unsafe extern "C-unwind" fn set_read_only(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the argument is checked.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_setreadonly(state, 1, ffi::lua_toboolean(state, 2));
        0
    }
}

unsafe extern "C-unwind" fn set_safe_environment(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the argument is checked. The mark only lets code cache the environment's values.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        ffi::lua_setsafeenv(state, 1, 1);
        0
    }
}

/// Allocates nothing. A runaway may still hold what it took, so the others get room above that, garbage included.
unsafe extern "C-unwind" fn make_room(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: mlua made this state, so it finds its own record of it, and `install` made this closure.
    let (lua, call) = unsafe { (Lua::get_or_init_from_ptr(state), Call::new(state)) };
    let _ = lua.set_memory_limit(0);
    Watchdog::let_off(&call.context.host, || {
        // SAFETY: a C function may start a collection.
        unsafe { ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0) };
    });
    let used = lua.used_memory();
    let _ = lua.set_memory_limit((used / 2 * 5).clamp(MEMORY_LIMIT, MEMORY_CEILING).max(used + (1 << 20)));
    0
}

/// Nothing can yield across this call.
unsafe extern "C-unwind" fn call(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: there is a value to call, with its arguments above it. Luau makes room for the results.
    unsafe {
        ffi::luaL_checkany(state, 1);
        ffi::lua_call(state, ffi::lua_gettop(state) - 1, ffi::LUA_MULTRET);
        ffi::lua_gettop(state)
    }
}

unsafe extern "C-unwind" fn fail(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Luau is running this as a C function.
    let stack = unsafe { Stack::new(state) };
    stack.raise(Error::new(stack.with_bytes(1, moonseed_base::text::from_bytes).unwrap_or_default()))
}
