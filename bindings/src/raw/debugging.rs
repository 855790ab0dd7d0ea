//! What a debugger needs of Luau: its hooks, breakpoints, and the locals of a running function.

use super::{calls::Context, stack::Stack};
use mlua::{Lua, ffi};
use moonseed_base::{Error, Result, Value, text};
use std::{
    ffi::{CStr, c_int},
    rc::Rc,
};

pub(super) const FUNCTIONS: &[(&str, ffi::lua_CFunction)] = &[
    ("get_local", get_local),
    ("set_local", set_local),
    ("set_inspector", set_inspector),
    ("tell_debugger", tell_debugger),
];

/// The registry's key for the Lua function that looks into a stopped script.
const INSPECTOR: &CStr = c"moonseed inspector";

/// A thread that is in a hook, or in `tell_debugger`.
#[derive(Clone, Copy)]
pub(crate) struct Halt<'a> {
    state: *mut ffi::lua_State,
    pub context: &'a Context,
}

/// A function or a thread that the registry keeps alive, until [`Halt::release`]. It is of use only in its own VM.
pub(crate) struct Kept(c_int);

/// Luau asks a thread whether it takes single steps only as it starts to run, so all do, and the hook comes and goes.
pub(crate) fn prepare_for_debugging(lua: &Lua) -> mlua::Result<()> {
    // SAFETY: the state is live, and the hook has the signature that Luau expects.
    unsafe {
        lua.exec_raw((), |state| {
            ffi::lua_singlestep(ffi::lua_mainthread(state), 1);
            (*ffi::lua_callbacks(state)).debugbreak = Some(on_breakpoint);
        })
    }
}

/// # Safety
/// Luau must be running the caller on `state`, in a VM that `install` has been through.
unsafe fn with_halt(state: *mut ffi::lua_State, act: impl FnOnce(&crate::debugger::Debuggee, Halt)) {
    // SAFETY: mlua made this state, so it finds its own record of it.
    let context = unsafe { Lua::get_or_init_from_ptr(state) }.app_data_ref::<Rc<Context>>().map(|it| it.clone());
    if let Some(context) = &context
        && let Some(debuggee) = &context.debuggee
    {
        act(debuggee, Halt { state, context });
    }
}

unsafe extern "C-unwind" fn on_breakpoint(state: *mut ffi::lua_State, place: *mut ffi::lua_Debug) {
    // SAFETY: Luau calls this as a hook, with a record that has the line.
    unsafe { with_halt(state, |debuggee, halt| debuggee.reach_breakpoint(halt, (*place).currentline as u32)) }
}

unsafe extern "C-unwind" fn on_instruction(state: *mut ffi::lua_State, place: *mut ffi::lua_Debug) {
    // SAFETY: as in `on_breakpoint`.
    unsafe { with_halt(state, |debuggee, halt| debuggee.reach_instruction(halt, (*place).currentline as u32)) }
}

unsafe extern "C-unwind" fn tell_debugger(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Luau is running this as a C function. Only a function of Lua's is kept as a chunk.
    unsafe {
        let [news, text] =
            [1, 2].map(|index| Stack::new(state).with_bytes(index, text::from_bytes).unwrap_or_default());
        with_halt(state, |debuggee, halt| match news.as_str() {
            "chunk" if ffi::lua_isLfunction(state, 3) != 0 => {
                debuggee.add_chunk(halt, text, Kept(ffi::lua_ref(state, 3)))
            }
            "error" => debuggee.reach_error(halt, &text),
            _ => debuggee.poll(halt),
        });
    }
    0
}

unsafe extern "C-unwind" fn set_inspector(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: the value to store is on top.
    unsafe {
        ffi::lua_settop(state, 1);
        ffi::lua_setfield(state, ffi::LUA_REGISTRYINDEX, INSPECTOR.as_ptr());
    }
    0
}

/// The thread, level and number that `get_local` and `set_local` are given, with room for one value on that thread.
unsafe fn local_arguments(state: *mut ffi::lua_State) -> (*mut ffi::lua_State, c_int, c_int) {
    // SAFETY: the caller is a C function, and the argument is checked.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTHREAD);
        let thread = ffi::lua_tothread(state, 1);
        ffi::lua_rawcheckstack(thread, 1);
        (thread, ffi::lua_tointeger_(state, 2), ffi::lua_tointeger_(state, 3))
    }
}

unsafe extern "C-unwind" fn get_local(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Luau checks the level and the number, and pushes a value just when it returns a name.
    unsafe {
        let (thread, level, number) = local_arguments(state);
        let name = ffi::lua_getlocal(thread, level, number);
        if name.is_null() {
            return 0;
        }
        ffi::lua_xmove(thread, state, 1);
        ffi::lua_pushstring_(state, name);
        ffi::lua_insert(state, -2);
        2
    }
}

unsafe extern "C-unwind" fn set_local(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Luau checks the level and the number. It leaves the value there if it refuses, so the top is set anew.
    unsafe {
        ffi::lua_settop(state, 4);
        let (thread, level, number) = local_arguments(state);
        let top = ffi::lua_gettop(thread);
        ffi::lua_xpush(state, thread, 4);
        ffi::lua_setlocal(thread, level, number);
        ffi::lua_settop(thread, top);
    }
    0
}

impl Halt<'_> {
    /// Calls a function with a kept value on top of the stack.
    fn with<T>(self, kept: &Kept, act: impl FnOnce() -> T) -> T {
        // SAFETY: a hook and a C function both have room for twenty values.
        unsafe { ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, kept.0) };
        let result = act();
        // SAFETY: the value is still there.
        unsafe { ffi::lua_pop(self.state, 1) };
        result
    }

    pub fn release(self, kept: Kept) {
        // SAFETY: the number came from `lua_ref`, and is given up with its holder.
        unsafe { ffi::lua_unref(self.state, kept.0) };
    }

    /// Returns the first line from this one on that has code, which is where it goes.
    pub fn set_breakpoint(self, chunk: &Kept, line: u32, is_on: bool) -> Option<u32> {
        // SAFETY: the value is checked to be a function of Lua's.
        let set = || unsafe {
            (ffi::lua_isLfunction(self.state, -1) != 0)
                .then(|| ffi::lua_breakpoint(self.state, -1, line as c_int, is_on.into()))
        };
        self.with(chunk, set)?.try_into().ok()
    }

    pub fn set_stepping(self, is_stepping: bool) {
        // SAFETY: the state is live, and the hook has the signature that Luau expects.
        unsafe { (*ffi::lua_callbacks(self.state)).debugstep = is_stepping.then_some(on_instruction as _) };
    }

    /// The file of the innermost function of Lua's.
    pub fn file(self) -> String {
        // SAFETY: Luau is running the caller on this thread.
        unsafe { Stack::new(self.state) }.callers().next().map(|(file, _)| file).unwrap_or_default()
    }

    pub fn keep_thread(self) -> Kept {
        // SAFETY: there is room for the thread, which is taken off again.
        unsafe {
            ffi::lua_pushthread(self.state);
            let kept = Kept(ffi::lua_ref(self.state, -1));
            ffi::lua_pop(self.state, 1);
            kept
        }
    }

    /// How many calls are under way on a kept thread, and whether that is this one.
    pub fn depth_of(self, thread: &Kept) -> (u32, bool) {
        // SAFETY: any other value gives null, and the registry keeps a thread alive.
        self.with(thread, || unsafe {
            let thread = ffi::lua_tothread(self.state, -1);
            (if thread.is_null() { 0 } else { ffi::lua_stackdepth(thread) as u32 }, thread == self.state)
        })
    }

    /// Calls the inspector with this thread and a request. It runs on a thread of its own, so that this one's levels stay.
    pub fn inspect(self, request: &Value) -> Result<Value> {
        // SAFETY: there is room for two values here and three there. The new thread is kept alive by this stack, until
        // its result has been copied. An allocation that fails raises in this thread, which a hook may do.
        unsafe {
            let inspecting = ffi::lua_newthread(self.state);
            let stack = Stack::new(inspecting);
            ffi::lua_rawgetfield(inspecting, ffi::LUA_REGISTRYINDEX, INSPECTOR.as_ptr());
            ffi::lua_pushthread(self.state);
            ffi::lua_xmove(self.state, inspecting, 1);
            stack.push(request);
            let answer = match ffi::lua_pcall(inspecting, 2, 1, 0) {
                ffi::LUA_OK => stack.read(1),
                _ => {
                    Err(Error::new(stack.with_bytes(1, text::from_bytes).unwrap_or("an error that is no text".into())))
                }
            };
            ffi::lua_pop(self.state, 1);
            answer
        }
    }
}

/// Where a breakpoint on each of some lines would go in a file's bytecode.
pub(crate) fn lines_with_code(bytecode: &[u8], lines: &[u32]) -> mlua::Result<Vec<Option<u32>>> {
    let (lua, mut found) = (Lua::new(), Vec::new());
    lua.enable_jit(false);
    let chunk = lua.load(bytecode).set_mode(mlua::chunk::ChunkMode::Binary).into_function()?;
    // SAFETY: the function on top is one of Lua's.
    unsafe {
        lua.exec_raw::<()>(chunk, |state| {
            found.extend(lines.iter().map(|&line| ffi::lua_breakpoint(state, -1, line as c_int, 0).try_into().ok()));
        })?;
    }
    Ok(found)
}
