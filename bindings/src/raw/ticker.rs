//! Calls the engine's `tick` without allocating. mlua makes a closure for each call, which would be garbage each tick.

use super::stack::Stack;
use mlua::{Lua, Table, ffi};
use moonseed_base::text;
use std::ffi::c_int;

pub(crate) struct Ticker {
    /// Keeps the state open.
    _lua: Lua,
    main_thread: *mut ffi::lua_State,
    /// The registry's number for the table that has `tick`, which a reload may replace.
    runtime: c_int,
}

impl Ticker {
    pub fn new(lua: &Lua, runtime: &Table) -> mlua::Result<Self> {
        let mut found = (std::ptr::null_mut(), 0);
        // SAFETY: the table is on top of the stack, and the reference lasts as long as the state.
        unsafe { lua.exec_raw::<()>(runtime, |state| found = (ffi::lua_mainthread(state), ffi::lua_ref(state, -1)))? };
        Ok(Self { _lua: lua.clone(), main_thread: found.0, runtime: found.1 })
    }

    pub fn tick(&self) -> Result<(), String> {
        let state = self.main_thread;
        // SAFETY: the state is open and has room for two values. The key exists already and no metamethod is asked, so
        // only the protected call can raise. The stack is left as it was found.
        unsafe {
            let top = ffi::lua_gettop(state);
            ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, self.runtime);
            ffi::lua_rawgetfield(state, -1, c"tick".as_ptr());
            let outcome = match ffi::lua_pcall(state, 0, 0, 0) {
                ffi::LUA_OK => Ok(()),
                _ => Err(Stack::new(state).with_bytes(top + 2, text::from_bytes).unwrap_or_default()),
            };
            ffi::lua_settop(state, top);
            outcome
        }
    }
}
