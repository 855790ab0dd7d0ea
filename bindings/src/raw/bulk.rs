//! The fast half of `engine.bulk`. It stops at the first thing that is out of the ordinary, and leaves the rest of the
//! list, with any error, to the loops in Lua.

use super::{calls::Call, stack::Stack};
use crate::binding::HostPart;
use glam::Vec3;
use mlua::ffi;
use moonseed_base::{Entity, Reflect, Value};
use moonseed_diagnostics::memory::{self, Category};
use moonseed_world::World;
use std::{ffi::c_int, mem::ManuallyDrop};

pub(super) const FUNCTIONS: &[(&str, ffi::lua_CFunction)] =
    &[("read_vectors", read_vectors), ("write_vectors", write_vectors)];

const HOLDERS: c_int = 1;
const FIELD: c_int = 2;
const VALUES: c_int = 3;
/// So many pass between Lua and the world at a time. Storing into a table may raise, so the host is not borrowed then.
const RUN: usize = 256;

#[derive(Clone, Copy)]
enum Field {
    Position,
    WorldPosition,
    Scale,
}

impl Field {
    fn named(name: &[u8]) -> Option<Self> {
        match name {
            b"position" => Some(Self::Position),
            b"world_position" => Some(Self::WorldPosition),
            b"scale" => Some(Self::Scale),
            _ => None,
        }
    }

    #[inline]
    fn get(self, world: &World, entity: Entity) -> Vec3 {
        match self {
            Self::Position => world.local(entity).position,
            Self::WorldPosition => world.matrix(entity).translation,
            Self::Scale => world.local(entity).scale,
        }
    }

    #[inline]
    fn set(self, world: &mut World, entity: Entity, value: Vec3) -> Option<()> {
        match self {
            Self::Position => world.local_mut(entity).position = value,
            Self::WorldPosition => world.set_world_position(entity, value).ok()?,
            Self::Scale => world.local_mut(entity).scale = value,
        }
        Some(())
    }
}

/// Looks at an item of the list at a positive index.
///
/// # Safety
/// That must be a table, and the stack must have room for one value.
#[inline(always)]
unsafe fn item<T>(stack: Stack, list: c_int, place: usize, read: impl FnOnce(Stack, c_int) -> Option<T>) -> Option<T> {
    // SAFETY: the caller vouches for the table and the room. A raw read never raises, and what it pushes is popped.
    unsafe {
        ffi::lua_rawgeti_(stack.state(), list, place as c_int + 1);
        let found = read(stack, -1);
        ffi::lua_settop(stack.state(), VALUES);
        found
    }
}

/// Checks the arguments. The field is `None` if there is no fast way for it.
///
/// # Safety
/// `state` must be running a function made by `install`, with nothing borrowed.
unsafe fn begin<'a>(state: *mut ffi::lua_State) -> (Call<'a>, Option<Field>) {
    // SAFETY: the caller vouches for the state.
    let call = unsafe {
        ffi::luaL_checktype(state, HOLDERS, ffi::LUA_TTABLE);
        ffi::luaL_checktype(state, VALUES, ffi::LUA_TTABLE);
        ffi::lua_settop(state, VALUES);
        Call::new(state)
    };
    (call, call.stack.with_bytes(FIELD, Field::named).flatten())
}

unsafe extern "C-unwind" fn read_vectors(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let (Call { stack, context }, field) = unsafe { begin(state) };
    let (mut run, mut done) = ([Vec3::ZERO; RUN], 0);
    while let (Some(field), Ok(host)) = (field, context.host.try_borrow()) {
        let mut count = 0;
        // SAFETY: `begin` has checked the table, and a C function has 20 free slots.
        let entity_at = |place| unsafe { item(stack, HOLDERS, place, Stack::entity) };
        while count < RUN
            && let Some(entity) = entity_at(done + count).filter(|it| host.world.is_alive(*it))
        {
            run[count] = field.get(&host.world, entity);
            count += 1;
        }
        drop(host);
        for value in &run[..count] {
            done += 1;
            // SAFETY: likewise, and the store pops the vector.
            unsafe {
                ffi::lua_pushvector(state, value.x, value.y, value.z);
                ffi::lua_rawseti_(state, VALUES, done as c_int);
            }
        }
        if count < RUN {
            break;
        }
    }
    stack.push(&Value::Number(done as f64));
    1
}

unsafe extern "C-unwind" fn write_vectors(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let (Call { stack, context }, field) = unsafe { begin(state) };
    let mut done = 0;
    if let (Some(field), Ok(mut host)) = (field, context.host.try_borrow_mut())
        && let Ok(world) = World::write(&mut host)
    {
        let _charge = memory::charge(Category::World);
        let mut write = |place| {
            // SAFETY: `begin` has checked both tables, and a C function has 20 free slots.
            let (entity, value) =
                unsafe { (item(stack, HOLDERS, place, Stack::entity)?, item(stack, VALUES, place, Stack::vector)?) };
            let value = Vec3::from_value(&ManuallyDrop::new(Value::Vector(value))).ok()?;
            world.is_alive(entity).then(|| field.set(world, entity, value))?
        };
        while write(done).is_some() {
            done += 1;
        }
    }
    stack.push(&Value::Number(done as f64));
    1
}
