//! Moves values to and from Luau's stack.

use super::{
    ENGINE_FOLDER,
    insides::{CFunction, Slot, Thread, UNKNOWN_ATOM},
};
use glam::{Quat, Vec3};
use mlua::ffi;
use moonseed_base::{ComponentRef, Entity, Error, MAX_DEPTH, MAX_VALUES, Result, Table, Value, fail, text};
use std::{
    ffi::{CStr, c_int, c_void},
    mem, ptr, slice,
};

/// Light userdata is an entity under this tag, and under the tag `n + 1` its component of kind `n`.
pub(super) const ENTITY_TAG: c_int = 0;
pub(super) const QUAT_TAG: c_int = 100;

/// The stack of the thread that is running a C function of ours.
#[derive(Clone, Copy)]
pub(super) struct Stack(*mut ffi::lua_State);

impl Stack {
    /// # Safety
    /// `state` must be idle, or running the caller as a C function or a callback, and the result must not outlive that.
    /// Luau then guarantees 20 free slots, and answers for any positive index or upvalue, present or not.
    #[inline]
    pub unsafe fn new(state: *mut ffi::lua_State) -> Self {
        Self(state)
    }

    pub fn state(self) -> *mut ffi::lua_State {
        self.0
    }

    /// The bytes of the string at `index`, for as long as it stays on the stack.
    pub fn with_bytes<T>(self, index: c_int, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
        // SAFETY: the state is live. The type is checked first, so nothing is converted or allocated.
        unsafe {
            (ffi::lua_type(self.0, index) == ffi::LUA_TSTRING).then(|| {
                let mut length = 0;
                let start = ffi::lua_tolstring(self.0, index, &mut length);
                read(slice::from_raw_parts(start.cast(), length))
            })
        }
    }

    /// The value at a positive index, if the stack is that high.
    #[inline(always)]
    pub fn slot(self, index: c_int) -> Option<Slot> {
        let (thread, offset) = (self.0.cast::<Thread>(), (index as usize).wrapping_sub(1));
        // SAFETY: the state is live, and the slots from its base to below its top hold values.
        unsafe {
            let Thread { top, base, .. } = *thread;
            (offset < top.offset_from_unsigned(base)).then(|| base.add(offset).read())
        }
    }

    /// # Safety
    /// The state must be running a C function whose first upvalue is light userdata.
    #[inline(always)]
    pub unsafe fn first_upvalue(self) -> *const c_void {
        // SAFETY: the running function lies just below the base, and the caller vouches for what it is.
        unsafe { (*(*(*self.0.cast::<Thread>()).base.sub(1)).address().cast::<CFunction>()).first_upvalue.address() }
    }

    /// The atom of the string at `index`, or -1.
    #[inline(always)]
    pub fn atom(self, index: c_int) -> c_int {
        let Some(text) = self.slot(index).and_then(|slot| slot.text()) else { return -1 };
        // SAFETY: the state is live, and its stack keeps the string alive.
        unsafe {
            if (*text).atom == UNKNOWN_ATOM {
                ffi::lua_tostringatom(self.0, index, &mut 0);
            }
            (*text).atom.max(-1).into()
        }
    }

    #[inline(always)]
    pub fn entity(self, index: c_int) -> Option<Entity> {
        self.slot(index)?.light_userdata(ENTITY_TAG).filter(|bits| *bits != 0).map(Entity::from_bits)
    }

    #[inline(always)]
    pub fn vector(self, index: c_int) -> Option<Vec3> {
        self.slot(index)?.vector()
    }

    /// `None` for anything but a number: a string is not converted.
    #[inline(always)]
    pub fn number(self, index: c_int) -> Option<f64> {
        self.slot(index)?.number()
    }

    #[inline(always)]
    pub fn push_vector(self, vector: Vec3) {
        let thread = self.0.cast::<Thread>();
        // SAFETY: the state is live and has room, as in `push_immediate`. The collector need not hear of a vector.
        unsafe {
            (*thread).top.write(Slot::of_vector(vector));
            (*thread).top = (*thread).top.add(1);
        }
    }

    /// Copies the value at a positive index. It runs no metamethod and never raises.
    #[inline]
    pub fn read(self, index: c_int) -> Result<Value> {
        self.read_nested(index, 0, &mut 0)
    }

    fn read_nested(self, index: c_int, depth: usize, entries: &mut usize) -> Result<Value> {
        let state = self.0;
        // SAFETY: the state is live, and each accessor is used on its own type. A vector is three floats, and only
        // `push` makes userdata with the quaternion's tag, of four.
        Ok(unsafe {
            match ffi::lua_type(state, index) {
                ffi::LUA_TVECTOR => Value::Vector(Vec3::from_array(*ffi::lua_tovector(state, index).cast())),
                ffi::LUA_TNUMBER => Value::Number(ffi::lua_tonumber(state, index)),
                ffi::LUA_TNONE | ffi::LUA_TNIL => Value::Nil,
                ffi::LUA_TBOOLEAN => Value::Bool(ffi::lua_toboolean(state, index) != 0),
                ffi::LUA_TSTRING => Value::String(self.with_bytes(index, text::from_bytes).unwrap_or_default()),
                ffi::LUA_TLIGHTUSERDATA => {
                    let entity = Entity::from_bits(ffi::lua_tolightuserdata(state, index) as u64);
                    match ffi::lua_lightuserdatatag(state, index) {
                        ENTITY_TAG => Value::Entity(entity),
                        tag => Value::Component(ComponentRef { entity, kind: (tag - 1) as u8 }),
                    }
                }
                ffi::LUA_TUSERDATA => {
                    match ffi::lua_touserdatatagged(state, index, QUAT_TAG).cast::<[f32; 4]>().as_ref() {
                        Some(parts) => Value::Quat(Quat::from_array(*parts)),
                        None => Value::Opaque("userdata"),
                    }
                }
                ffi::LUA_TTABLE => return self.read_table(index, depth, entries),
                ffi::LUA_TFUNCTION => Value::Opaque("function"),
                ffi::LUA_TTHREAD => Value::Opaque("thread"),
                ffi::LUA_TBUFFER => Value::Opaque("buffer"),
                _ => Value::Opaque("64-bit integer"),
            }
        })
    }

    /// Calls `visit` with the indices of each key and value of the table at a positive index, until it fails.
    pub fn each_entry(self, index: c_int, mut visit: impl FnMut(c_int, c_int) -> Result<()>) -> Result<()> {
        // SAFETY: the state is live, the value is a table, and there is room for the pair that is pushed and popped.
        // Growing the stack reports failure and does not raise.
        unsafe {
            if ffi::lua_type(self.0, index) != ffi::LUA_TTABLE || ffi::lua_checkstack(self.0, 4) == 0 {
                fail!("the table cannot be read");
            }
            let (top, mut cursor) = (ffi::lua_gettop(self.0), 0);
            loop {
                cursor = ffi::lua_rawiter(self.0, index, cursor);
                if cursor < 0 {
                    return Ok(());
                }
                let outcome = visit(top + 1, top + 2);
                ffi::lua_settop(self.0, top);
                outcome?;
            }
        }
    }

    #[inline(never)]
    fn read_table(self, index: c_int, depth: usize, entries: &mut usize) -> Result<Value> {
        if depth >= MAX_DEPTH {
            fail!("tables nest at most {MAX_DEPTH} deep, and none may contain itself");
        }
        let (mut items, mut table) = (Vec::new(), Vec::new());
        self.each_entry(index, |key, value| {
            *entries += 1;
            if *entries > MAX_VALUES {
                fail!("an argument holds at most {MAX_VALUES} values");
            }
            // The path of a table that contains itself would fill the screen.
            let within = |error: Error, name: &str| if depth < 4 { error.within(name) } else { error };
            match self.read_nested(key, MAX_DEPTH, entries).unwrap_or(Value::Opaque("table")) {
                Value::String(name) => {
                    let value = self.read_nested(value, depth + 1, entries).map_err(|error| within(error, &name))?;
                    table.push((name, value));
                }
                Value::Number(number) => {
                    let value = self.read_nested(value, depth + 1, entries);
                    items.push((number, value.map_err(|error| within(error, &format!("[{number}]")))?));
                }
                other => fail!("a table's keys must be names or list positions, not a {}", other.type_name()),
            }
            Ok(())
        })?;
        items.sort_by(|a, b| a.0.total_cmp(&b.0));
        if items.is_empty() {
            Ok(Value::Table(table.into_iter().collect()))
        } else if !table.is_empty() {
            fail!("a table must be a list or have names as keys, not both")
        } else if items.iter().zip(1..).any(|((key, _), position)| *key != f64::from(position)) {
            fail!("a list must run from 1 with no gaps")
        } else {
            Ok(Value::List(items.into_iter().map(|(_, value)| value).collect()))
        }
    }

    /// Pushes a value if it needs no memory, and says whether it did. It never raises.
    #[inline(always)]
    pub fn push_immediate(self, value: &Value) -> bool {
        let state = self.0;
        // SAFETY: the state is live and has room: callers push a few values, and `push_table` makes more.
        unsafe {
            match value {
                Value::Vector(vector) => self.push_vector(*vector),
                Value::Number(number) => ffi::lua_pushnumber(state, *number),
                Value::Nil | Value::Opaque(_) => ffi::lua_pushnil(state),
                Value::Bool(value) => ffi::lua_pushboolean(state, c_int::from(*value)),
                Value::Entity(entity) => {
                    ffi::lua_pushlightuserdatatagged(state, entity.bits() as *mut c_void, ENTITY_TAG)
                }
                Value::Component(ComponentRef { entity, kind }) => {
                    ffi::lua_pushlightuserdatatagged(state, entity.bits() as *mut c_void, c_int::from(*kind) + 1);
                }
                Value::String(_) | Value::Quat(_) | Value::List(_) | Value::Table(_) => return false,
            }
        }
        true
    }

    /// May raise, when memory runs out.
    pub fn push(self, value: &Value) {
        let state = self.0;
        // SAFETY: as in `push_immediate`. The new userdata has room for four floats.
        unsafe {
            match value {
                _ if self.push_immediate(value) => {}
                Value::String(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
                Value::Quat(quat) => {
                    let place = ffi::lua_newuserdatataggedwithmetatable(state, size_of::<[f32; 4]>(), QUAT_TAG);
                    ptr::write(place.cast(), quat.to_array());
                }
                _ => self.push_table(value),
            }
        }
    }

    #[inline(never)]
    fn push_table(self, value: &Value) {
        let state = self.0;
        // SAFETY: the state is live, room is made first, and each store goes to the fresh table just below.
        unsafe {
            ffi::lua_rawcheckstack(state, 4);
            let items = value.as_list().unwrap_or_default();
            ffi::lua_createtable(state, items.len() as c_int, value.as_table().map_or(0, Table::len) as c_int);
            for (item, position) in items.iter().zip(1..) {
                self.push(item);
                ffi::lua_rawseti_(state, -2, position);
            }
            for (name, item) in value.as_table().into_iter().flatten() {
                ffi::lua_pushlstring_(state, name.as_ptr().cast(), name.len());
                self.push(item);
                ffi::lua_rawset(state, -3);
            }
        }
    }

    /// The file and line of each Lua function on the stack, innermost first.
    pub fn callers(self) -> impl Iterator<Item = (String, c_int)> {
        let frames = (0..).map_while(move |level| {
            // SAFETY: the state is live; a zeroed record is valid, and "sl" fills its source with a C string.
            unsafe {
                let mut frame: ffi::lua_Debug = mem::zeroed();
                (ffi::lua_getinfo(self.0, level, c"sl".as_ptr(), &mut frame) != 0)
                    .then(|| (CStr::from_ptr(frame.short_src).to_string_lossy().into_owned(), frame.currentline))
            }
        });
        frames.filter(|(_, line)| *line >= 0)
    }

    /// Raises a Lua error that starts with the file and line of the nearest caller outside the engine.
    #[cold]
    pub fn raise(self, error: Error) -> ! {
        let place = self.callers().find(|(file, _)| !file.starts_with(ENGINE_FOLDER));
        let message = place.map_or(error.to_string(), |(file, line)| format!("{file}:{line}: {error}"));
        // SAFETY: the state is live and gets room for the message. Every Rust frame between here and Luau allows
        // unwinding, and none is inside `catch_unwind`.
        unsafe {
            ffi::lua_rawcheckstack(self.0, 1);
            self.push(&Value::String(message));
            ffi::lua_error(self.0)
        }
    }
}
