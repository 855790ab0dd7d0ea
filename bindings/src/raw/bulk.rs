//! The fast half of `engine.bulk`. It stops at the first thing that is out of the ordinary, and leaves the rest of the
//! list, with any error, to the loops in Lua.

use super::{calls::Call, placing::Placing, stack::Stack};
use crate::binding::HostPart;
use glam::Vec3;
use mlua::ffi;
use moonseed_base::Value;
use moonseed_diagnostics::memory::{self, Category};
use moonseed_world::World;
use std::{ffi::c_int, slice};

pub(super) const FUNCTIONS: &[(&str, ffi::lua_CFunction)] =
    &[("read_vectors", read_vectors), ("write_vectors", write_vectors)];

const HOLDERS: c_int = 1;
const FIELD: c_int = 2;
const VALUES: c_int = 3;
/// So many go into a list at a time. Storing into a table may raise, so the host is not borrowed then.
const RUN: usize = 256;

/// Three floats, least significant byte first as Luau has them.
type Packed = [[u8; 4]; 3];

/// The arguments of either function.
struct Bulk<'a> {
    call: Call<'a>,
    /// `None` if there is no fast way for it.
    field: Option<Placing>,
    /// `None` if the values are a list.
    packed: Option<&'a mut [Packed]>,
}

impl Bulk<'_> {
    /// # Safety
    /// `state` must be running a function made by `install`, and the result must not outlive that call.
    unsafe fn new(state: *mut ffi::lua_State) -> Self {
        // SAFETY: the caller vouches for the state. A buffer stays where it is while it is on the stack, and no script
        // runs that could also reach it.
        unsafe {
            ffi::luaL_checktype(state, HOLDERS, ffi::LUA_TTABLE);
            ffi::lua_settop(state, VALUES);
            let mut length = 0;
            let start = ffi::lua_tobuffer(state, VALUES, &mut length).cast::<Packed>();
            let packed = (!start.is_null()).then(|| slice::from_raw_parts_mut(start, length / size_of::<Packed>()));
            if packed.is_none() {
                ffi::luaL_checktype(state, VALUES, ffi::LUA_TTABLE);
            }
            let call = Call::new(state);
            Self { call, field: Placing::of_atom(call.stack.atom(FIELD)), packed }
        }
    }

    /// `list` is `HOLDERS`, or `VALUES` if those are not packed.
    #[inline(always)]
    fn item<T>(&self, list: c_int, place: usize, read: impl FnOnce(Stack, c_int) -> Option<T>) -> Option<T> {
        let stack = self.call.stack;
        // SAFETY: `new` has checked that it is a table, and a C function has 20 free slots. A raw read never raises,
        // and what it pushes is popped.
        unsafe {
            ffi::lua_rawgeti_(stack.state(), list, place as c_int + 1);
            let found = read(stack, VALUES + 1);
            ffi::lua_settop(stack.state(), VALUES);
            found
        }
    }

    /// Hands on each holder's value from a place on, until there is none or `take` has no room. Returns where it got to.
    #[inline(always)]
    fn read_from(&self, mut place: usize, mut take: impl FnMut(Vec3) -> Option<()>) -> usize {
        let (Some(field), Ok(host)) = (self.field, self.call.context.host.try_borrow()) else { return place };
        let value_at = |place| field.get(&host.world, self.item(HOLDERS, place, Stack::entity)?);
        while value_at(place).and_then(&mut take).is_some() {
            place += 1;
        }
        place
    }

    fn read(mut self) -> usize {
        if let Some(mut slots) = self.packed.take().map(<[Packed]>::iter_mut) {
            return self.read_from(0, |value| slots.next().map(|slot| *slot = value.to_array().map(f32::to_le_bytes)));
        }
        let (stack, mut run, mut done) = (self.call.stack, [Vec3::ZERO; RUN], 0);
        loop {
            let mut slots = run.iter_mut();
            let count = self.read_from(done, |value| slots.next().map(|slot| *slot = value)) - done;
            for value in &run[..count] {
                done += 1;
                stack.push_vector(*value);
                // SAFETY: `new` has checked that it is a table, and the store pops the vector.
                unsafe { ffi::lua_rawseti_(stack.state(), VALUES, done as c_int) };
            }
            if count < RUN {
                return done;
            }
        }
    }

    fn write(self) -> usize {
        let (Some(field), Ok(mut host)) = (self.field, self.call.context.host.try_borrow_mut()) else { return 0 };
        let (Ok(world), _charge) = (World::write(&mut host), memory::charge(Category::World)) else { return 0 };
        let mut write = |place: usize| {
            let value = match &self.packed {
                Some(packed) => Vec3::from_array(packed.get(place)?.map(f32::from_le_bytes)),
                None => self.item(VALUES, place, Stack::vector)?,
            };
            field.set(world, self.item(HOLDERS, place, Stack::entity)?, value)
        };
        (0..).take_while(|place| write(*place).is_some()).count()
    }
}

unsafe extern "C-unwind" fn read_vectors(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let bulk = unsafe { Bulk::new(state) };
    bulk.call.stack.push(&Value::Number(bulk.read() as f64));
    1
}

unsafe extern "C-unwind" fn write_vectors(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let bulk = unsafe { Bulk::new(state) };
    bulk.call.stack.push(&Value::Number(bulk.write() as f64));
    1
}
