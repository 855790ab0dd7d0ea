//! How Luau lays out the few things that a tick reaches thousands of times. Through its API, which cannot be inlined
//! into Rust, that takes a tenth of a simple update. `Cargo.toml` holds Luau at the version that the tests below have
//! compared these with. Each struct has only as many fields as are needed to reach the last that is read.

use glam::Vec3;
use mlua::ffi;
use std::{
    ffi::{c_int, c_void},
    mem::MaybeUninit,
};

/// A value, on a stack or in a table. Luau writes only the fields that its kind has.
#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// An address, a number, or a vector's first two parts.
    bits: MaybeUninit<u64>,
    /// A vector's third part, or the tag of light userdata.
    extra: MaybeUninit<u32>,
    kind: c_int,
}

#[repr(C)]
pub(super) struct Thread {
    flags: [u8; 8],
    /// The first free slot, and the running function's first argument. That function itself lies just below.
    pub top: *mut Slot,
    pub base: *mut Slot,
}

#[repr(C)]
pub(super) struct CFunction {
    others: [usize; 6],
    pub first_upvalue: Slot,
}

#[repr(C)]
pub(super) struct Text {
    flags: [u8; 4],
    /// `UNKNOWN_ATOM` until the API is first asked for it.
    pub atom: i16,
}

pub(super) const UNKNOWN_ATOM: i16 = i16::MIN;

#[repr(C)]
pub(super) struct Table {
    flags: [u8; 6],
    pub node_count_log2: u8,
    node_mask: u8,
    pub array_length: u32,
    others: [u32; 3],
    pub array: *const Slot,
    /// Each is a value and its key.
    pub nodes: *const [Slot; 2],
}

impl Slot {
    #[inline]
    pub fn of_vector(vector: Vec3) -> Self {
        let [x, y, z] = vector.to_array().map(f32::to_bits);
        let bits = MaybeUninit::new(u64::from(y) << 32 | u64::from(x));
        Self { bits, extra: MaybeUninit::new(z), kind: ffi::LUA_TVECTOR }
    }

    #[inline]
    fn bits_of(&self, kind: c_int) -> Option<u64> {
        // SAFETY: no caller asks for nil or a boolean, and all other kinds fill the field.
        (self.kind == kind).then(|| unsafe { self.bits.assume_init() })
    }

    #[inline]
    pub fn vector(&self) -> Option<Vec3> {
        // SAFETY: a vector has the field.
        let parts = self
            .bits_of(ffi::LUA_TVECTOR)
            .map(|bits| [bits as u32, (bits >> 32) as u32, unsafe { self.extra.assume_init() }]);
        parts.map(|parts| Vec3::from_array(parts.map(f32::from_bits)))
    }

    #[inline]
    pub fn number(&self) -> Option<f64> {
        self.bits_of(ffi::LUA_TNUMBER).map(f64::from_bits)
    }

    #[inline]
    pub fn light_userdata(&self, tag: c_int) -> Option<u64> {
        // SAFETY: light userdata has the field.
        self.bits_of(ffi::LUA_TLIGHTUSERDATA).filter(|_| unsafe { self.extra.assume_init() } == tag as u32)
    }

    #[inline]
    pub fn text(&self) -> Option<*const Text> {
        self.bits_of(ffi::LUA_TSTRING).map(|address| address as _)
    }

    #[inline]
    pub fn table(&self) -> Option<*const Table> {
        self.bits_of(ffi::LUA_TTABLE).map(|address| address as _)
    }

    /// # Safety
    /// It must be an object, or light userdata.
    #[inline]
    pub unsafe fn address(&self) -> *const c_void {
        // SAFETY: those fill the field.
        unsafe { self.bits.assume_init() as _ }
    }
}

impl Table {
    /// The items from 1 on that it keeps in a row. Later ones may be among its nodes.
    ///
    /// # Safety
    /// The table must stay alive and unchanged for as long as the result does.
    #[inline]
    pub unsafe fn items<'a>(table: *const Self) -> &'a [Slot] {
        // SAFETY: the caller vouches for the table, and its array is there unless its length is 0.
        unsafe {
            match (*table).array_length {
                0 => &[],
                length => std::slice::from_raw_parts((*table).array, length as usize),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use mlua::{LightUserData, Lua};

    #[test]
    fn luau_lays_tables_and_values_out_as_these_say() {
        let lua = Lua::new();
        let table: mlua::Table = lua.load("return { a = 0.25, b = 0.25, c = 0.25, d = 0.25 }").eval().unwrap();
        let list: mlua::Table =
            lua.load("return { 1.5, vector.create(1, 2, 3), ... }").call((LightUserData(7 as _), &table)).unwrap();
        // SAFETY: both tables are alive, and the first has four nodes.
        let (items, head) = unsafe { (Table::items(list.to_pointer().cast()), &*table.to_pointer().cast::<Table>()) };
        assert_eq!((items.len(), items[0].number(), items[0].vector()), (4, Some(1.5), None));
        assert_eq!(items[1].vector(), Some(Vec3::new(1.0, 2.0, 3.0)));
        assert_eq!([0, 1].map(|tag| items[2].light_userdata(tag)), [Some(7), None]);
        assert_eq!((items[3].table(), head.node_count_log2), (Some(table.to_pointer().cast()), 2));
        // SAFETY: as above.
        assert_eq!([0, 1, 2, 3].map(|node| unsafe { (*head.nodes.add(node))[0].number() }), [Some(0.25); 4]);
    }

    #[test]
    fn luau_lays_a_call_out_as_these_say() {
        unsafe extern "C-unwind" fn probe(state: *mut ffi::lua_State) -> c_int {
            // SAFETY: it is called with a string, has an upvalue, and has 20 free slots.
            unsafe {
                let thread = state.cast::<Thread>();
                let (base, arguments) = ((*thread).base, (*thread).top.offset_from((*thread).base));
                let upvalue = (*(*base.sub(1)).address().cast::<CFunction>()).first_upvalue.number();
                let (text, mut atom) = ((*base).text().unwrap(), 0);
                let is_unknown = (*text).atom == UNKNOWN_ATOM;
                ffi::lua_tostringatom(state, 1, &mut atom);
                let atom = if is_unknown && c_int::from((*text).atom) == atom { atom } else { 0 };
                (*thread).top.write(Slot::of_vector(Vec3::new(arguments as f32, upvalue.unwrap() as f32, atom as f32)));
                (*thread).top = (*thread).top.add(1);
            }
            1
        }
        unsafe extern "C-unwind" fn atom(_: *mut ffi::lua_State, _: *const std::ffi::c_char, _: usize) -> i16 {
            300
        }
        let lua = Lua::new();
        // SAFETY: the number on the stack becomes the upvalue.
        let probe: mlua::Result<mlua::Function> = unsafe {
            lua.exec_raw(5.0, |state| {
                (*ffi::lua_callbacks(state)).useratom = Some(atom);
                ffi::lua_pushcclosure(state, probe, 1);
            })
        };
        assert_eq!(probe.unwrap().call::<mlua::Vector>(("new", true)).unwrap(), mlua::Vector::new(2.0, 5.0, 300.0));
    }
}
