//! Keeps account of each mod's time and memory, and stops the scripts of one that is barred. A realm is a mod's number,
//! which is also its memory category in Luau; the game's is 0.

use super::{
    calls::{Call, Context},
    stack::Stack,
};
use mlua::{Lua, ffi};
use moonseed_base::{Error, Value, text};
use moonseed_diagnostics::memory::Category;
use std::{ffi::c_int, rc::Rc};

pub(super) const FUNCTIONS: &[(&str, ffi::lua_CFunction)] =
    &[("open_realm", open_realm), ("enter_realm", enter_realm), ("bar_realm", bar_realm), ("realm_use", realm_use)];

/// What a mod's entities, meshes, textures and the like may take of the host's memory.
const MOST_HOST_BYTES: usize = 512 << 20;
/// How many of a callback's time limits all of a mod's callbacks may take in one tick or frame.
const LIMITS_IN_ALL: u64 = 2;
const SEARCHED_FRAMES: usize = 200;
/// A plain search cannot be interrupted, and may compare this many bytes.
const MOST_COMPARED: usize = 1 << 33;

#[derive(Default)]
struct Realm {
    name: String,
    beats: u64,
    host_bytes: usize,
    /// The error that its scripts get.
    bar: Option<String>,
}

#[derive(Default)]
pub(crate) struct Realms {
    /// By number, from 1.
    all: Vec<Realm>,
    /// The one that the engine's Lua has last entered.
    entered: usize,
    /// The one that is being charged. It is another while the game is seen to have called straight into a mod.
    current: usize,
    /// The world's memory when `current` was last charged.
    world_bytes: usize,
}

impl Realms {
    /// For the end of each call of the host's.
    pub fn rest(&mut self) {
        self.all.iter_mut().for_each(|realm| realm.beats = 0);
        (self.entered, self.current) = (0, 0);
    }

    fn get(&mut self, number: usize) -> Option<&mut Realm> {
        self.all.get_mut(number.checked_sub(1)?)
    }

    fn of_file(&self, file: &str) -> Option<usize> {
        let (name, _) = file.strip_prefix("mods/")?.split_once('/')?;
        self.all.iter().position(|realm| realm.name == name).map(|index| index + 1)
    }

    fn innermost(&self, stack: Stack) -> usize {
        stack.callers().take(SEARCHED_FRAMES).find_map(|(file, _)| self.of_file(&file)).unwrap_or(self.entered)
    }

    /// What others free of a mod's is not seen, and so it is never charged more than the whole world holds.
    fn charge_host_memory(&mut self) {
        let now = Category::World.bytes();
        let before = std::mem::replace(&mut self.world_bytes, now);
        if let Some(realm) = self.get(self.current) {
            realm.host_bytes = (realm.host_bytes + now).saturating_sub(before).min(now);
        }
    }

    fn enter(&mut self, stack: Stack, number: usize) {
        self.charge_host_memory();
        self.current = number;
        // SAFETY: the state is live, and `open_realm` gives no number past Luau's last category.
        unsafe { ffi::lua_setmemcat(stack.state(), number.min(self.all.len()) as c_int) };
    }
}

fn lua_bytes(stack: Stack, number: usize) -> usize {
    // SAFETY: the state is live, and there are 256 categories.
    unsafe { ffi::lua_totalbytes(stack.state(), number.min(u8::MAX.into()) as c_int) }
}

/// For where there are no upvalues to find it by.
pub(super) fn context_of(stack: Stack) -> Option<Rc<Context>> {
    // SAFETY: mlua made this state, so it finds its own record of it.
    unsafe { Lua::get_or_init_from_ptr(stack.state()) }.app_data_ref::<Rc<Context>>().map(|context| context.clone())
}

/// What the watchdog is to do about the mod that is running.
pub(super) enum Verdict {
    Free,
    /// It is barred, but others' code is running for it.
    Watched,
    Stopped(String),
}

/// Charges the watchdog's beats to the mod that is running, if any is.
pub(super) fn sample(stack: Stack, context: &Context, beats: u64, limit: u64) -> Verdict {
    let mut realms = context.realms.borrow_mut();
    if realms.all.is_empty() {
        return Verdict::Free;
    }
    let number = realms.innermost(stack);
    // The game may have called straight into a mod, which no one has been told of.
    realms.enter(stack, number);
    let innermost = stack.callers().next().map(|(file, _)| file).unwrap_or_default();
    let is_its_own = realms.of_file(&innermost).is_some();
    let Some(realm) = realms.get(number) else { return Verdict::Free };
    realm.beats += beats;
    if realm.beats > limit * LIMITS_IN_ALL {
        realm.bar.get_or_insert("the script ran too long and was stopped; is there an endless loop?".into());
    } else if realm.host_bytes > MOST_HOST_BYTES {
        realm.bar.get_or_insert("the script took too much memory and was stopped".into());
    }
    // Others' code is left to end by itself, unless the mod has got that to loop.
    let grace = limit * (LIMITS_IN_ALL + 1);
    match &realm.bar {
        None => Verdict::Free,
        Some(bar) if is_its_own => Verdict::Stopped(bar.clone()),
        Some(bar) if realm.beats > grace => {
            realm.beats = grace - limit / 4;
            Verdict::Stopped(bar.clone())
        }
        Some(_) => Verdict::Watched,
    }
}

fn number_at(stack: Stack, place: c_int) -> usize {
    stack.number(place).unwrap_or_default() as usize
}

unsafe extern "C-unwind" fn open_realm(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let Call { stack, context } = unsafe { Call::new(state) };
    let name = stack.with_bytes(1, text::from_bytes).unwrap_or_default();
    let mut realms = context.realms.borrow_mut();
    let known = realms.all.iter().position(|realm| realm.name == name);
    // Once the numbers have run out, a mod takes that of one which has been stopped for good.
    let is_full = realms.all.len() == usize::from(u8::MAX);
    let spare = || is_full.then(|| realms.all.iter().position(|realm| realm.bar.is_some()).unwrap_or(0));
    let index = known.or_else(spare).unwrap_or(realms.all.len());
    let replaced = index..(index + 1).min(realms.all.len());
    realms.all.splice(replaced, [Realm { name, ..Realm::default() }]);
    drop(realms);
    // SAFETY: any place may be read as a truth value.
    if unsafe { ffi::lua_toboolean(state, 2) } != 0 {
        context.host.borrow().watchdog.start_sampling();
    }
    stack.push(&Value::Number(index as f64 + 1.0));
    1
}

unsafe extern "C-unwind" fn enter_realm(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let Call { stack, context } = unsafe { Call::new(state) };
    let mut realms = context.realms.borrow_mut();
    let left = realms.current;
    realms.entered = number_at(stack, 1);
    realms.enter(stack, number_at(stack, 1));
    let is_over =
        |realm: &mut Realm| realm.host_bytes > MOST_HOST_BYTES || lua_bytes(stack, left) > number_at(stack, 2);
    let is_suspect = realms.get(left).is_some_and(|realm| realm.bar.is_some() || is_over(realm));
    drop(realms);
    stack.push(&if is_suspect { Value::Number(left as f64) } else { Value::Nil });
    1
}

unsafe extern "C-unwind" fn bar_realm(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let Call { stack, context } = unsafe { Call::new(state) };
    if let Some(realm) = context.realms.borrow_mut().get(number_at(stack, 1)) {
        realm.bar = stack.with_bytes(2, text::from_bytes);
    }
    context.host.borrow().watchdog.keep_looking(true);
    0
}

unsafe extern "C-unwind" fn realm_use(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let Call { stack, context } = unsafe { Call::new(state) };
    let number = number_at(stack, 1);
    let found = context.realms.borrow_mut().get(number).map(|it| (it.host_bytes > MOST_HOST_BYTES, it.bar.clone()));
    let (has_filled_host, bar) = found.unwrap_or_default();
    stack.push(&Value::Number(lua_bytes(stack, number) as f64));
    stack.push(&Value::Bool(has_filled_host));
    stack.push(&bar.map_or(Value::Nil, Value::String));
    3
}

/// Stands in for `string.find` or `string.split`, which is its upvalue.
unsafe extern "C-unwind" fn bounded_search(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Luau is running this as a C function.
    let stack = unsafe { Stack::new(state) };
    let [text, sought] = [1, 2].map(|place| stack.with_bytes(place, <[u8]>::len).unwrap_or(0));
    if text.saturating_sub(sought).saturating_mul(sought) > MOST_COMPARED
        && context_of(stack).is_some_and(|context| context.realms.borrow().innermost(stack) != 0)
    {
        stack.raise(Error::new("the search could run too long, and was stopped; look for a shorter text"));
    }
    // SAFETY: the upvalue is a C function of Luau's that has no upvalues itself, and it gets the very arguments.
    unsafe { ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1)).map_or(0, |search| search(state)) }
}

pub(super) fn bound_searches(lua: &Lua) -> mlua::Result<()> {
    let library: mlua::Table = lua.globals().get("string")?;
    for (key, name) in [("find", c"find"), ("split", c"split")] {
        let search: mlua::Function = library.get(key)?;
        // SAFETY: the function on the stack becomes the upvalue, and the name is static.
        let bounded: mlua::Function = unsafe {
            lua.exec_raw(search, |state| ffi::lua_pushcclosurek(state, bounded_search, name.as_ptr(), 1, None))?
        };
        library.set(key, bounded)?;
    }
    Ok(())
}
