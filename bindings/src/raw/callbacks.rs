//! Bound functions that take a function of the script's and call it, as a window does with its contents.
//!
//! What that function throws is caught at once and waits on the stack, so that egui's frames above it end in good order.
//! It is thrown on when they have.

use super::{
    calls::{Arguments, METHODS, OWN_BUG},
    stack::Stack,
};
use crate::binding::{Function, Role};
use mlua::ffi;
use moonseed_base::{Error, Result, Type, Value, fail};
use moonseed_diagnostics::memory::{self, Category};
use std::{
    cell::Cell,
    ffi::c_int,
    marker::PhantomData,
    panic::{AssertUnwindSafe, catch_unwind},
};

// Entries of the table of methods. `scripts/engine/internal/interface.lua` sets the last two.
pub(super) const UI: c_int = -1;
pub(super) const RELAY: c_int = -2;
const CAPTURE: c_int = -3;
const DRAW_ALONE: c_int = -4;

thread_local! {
    /// What the script's own allocations are charged to.
    static CALLER: Cell<Category> = const { Cell::new(Category::Other) };
}

pub(super) fn adapt(stack: Stack, function: &'static Function, adapter: fn(&Arguments) -> Result<()>) -> Result<()> {
    let (state, mut arguments) = (stack.state(), Arguments::new(stack, function, None));
    // SAFETY: Luau is running a closure of `install`'s, whose upvalue is a table, and there is room for one value.
    let has_ui = unsafe {
        let top = ffi::lua_gettop(state);
        let calls_back = matches!(function.parameters.last(), Some((_, Type::Function(_))));
        arguments.callback = Some(top).filter(|_| calls_back && top > 0 && ffi::lua_isfunction(state, top) != 0);
        ffi::lua_rawgeti_(state, METHODS, UI);
        let has_ui = top > 0 && ffi::lua_rawequal(state, 1, -1) != 0;
        ffi::lua_settop(state, top);
        has_ui
    };
    if function.role == Role::Method && !has_ui {
        fail!("a method is called as ui:{0}(), not ui.{0}()", function.name);
    }
    let (outer, charge) = (CALLER.replace(memory::charged()), memory::charge(Category::Interface));
    let outcome = catch_unwind(AssertUnwindSafe(|| adapter(&arguments)));
    CALLER.set(outer);
    drop(charge);
    if let Some(thrown) = arguments.thrown.get() {
        // SAFETY: the value is still in its place. Every Rust frame between here and Luau allows unwinding.
        unsafe {
            ffi::lua_settop(state, thrown);
            ffi::lua_error(state)
        }
    }
    outcome.unwrap_or_else(|_| Err(Error::new(OWN_BUG))).map(|()| arguments.push_deferred())
}

/// Calls its second argument with those after it, and then with the values that its first points to. Pushing those may
/// raise, and so is done in here, under the protection.
pub(super) unsafe extern "C-unwind" fn relay(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: only `Callback::run` can reach this function, and passes the address of a slice that outlives the call.
    unsafe {
        let values = *ffi::lua_tolightuserdata(state, 1).cast::<&[Value]>();
        values.iter().for_each(|value| Stack::new(state).push(value));
        ffi::lua_call(state, ffi::lua_gettop(state) - 2, 0);
    }
    0
}

/// Names the type of a callback.
pub(crate) trait Signature {
    const SPELLING: &'static str;
}

/// A bound function's last argument. It gets the `Ui` first.
pub(crate) struct Callback<'a, S> {
    arguments: &'a Arguments<'a>,
    place: c_int,
    signature: PhantomData<S>,
}

impl<'a, S: Signature> Callback<'a, S> {
    pub const TYPE: Type = Type::Function(S::SPELLING);

    pub fn new(arguments: &'a Arguments<'a>) -> Result<Self> {
        let name = arguments.function.parameters.last().map_or("", |(name, _)| name);
        let Some(place) = arguments.callback else {
            fail!("argument '{name}': expected a function as the last argument")
        };
        Ok(Self { arguments, place, signature: PhantomData })
    }

    /// An error in it leaves the bound function once that has returned. Until then, further calls do nothing.
    pub fn call(&self, values: &[Value]) {
        self.run(None, values);
    }

    /// Calls it as a panel of its own, which shows an error in place. The first value is its title.
    pub fn call_alone(&self, values: &[Value]) {
        self.run(Some(DRAW_ALONE), values);
    }

    fn run(&self, through: Option<c_int>, values: &[Value]) {
        if self.arguments.thrown.get().is_some() {
            return;
        }
        let (state, _charge) = (self.arguments.stack.state(), memory::charge(CALLER.get()));
        // SAFETY: the bound function is the one that Luau is running, so its upvalue is at hand, with room for twenty
        // values. Nothing here allocates or raises outside the protected call.
        unsafe {
            let top = ffi::lua_gettop(state);
            ffi::lua_rawgeti_(state, METHODS, CAPTURE);
            ffi::lua_rawgeti_(state, METHODS, RELAY);
            ffi::lua_pushlightuserdata(state, (&raw const values).cast_mut().cast());
            through.map(|entry| ffi::lua_rawgeti_(state, METHODS, entry));
            ffi::lua_pushvalue(state, self.place);
            ffi::lua_rawgeti_(state, METHODS, UI);
            match ffi::lua_pcall(state, ffi::lua_gettop(state) - top - 2, 0, top + 1) {
                ffi::LUA_OK => ffi::lua_settop(state, top),
                _ => self.arguments.thrown.set(Some(ffi::lua_gettop(state))),
            }
        }
    }
}
