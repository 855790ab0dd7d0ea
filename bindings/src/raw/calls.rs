//! The C functions that stand between scripts and the adapters that `#[api]` writes.

use super::{
    hashing, introspection,
    stack::{QUAT_TAG, Stack},
};
use crate::{
    Host, api,
    binding::{Api, Function, Role},
    members::{self, MEMBERS, Member, QUAT_CLASS},
};
use mlua::{Lua, Table, ffi};
use moonseed_base::{Error, Reflect, Result, Value, did_you_mean, fail, text};
use std::{
    cell::RefCell,
    ffi::{CString, c_char, c_int, c_void},
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
};

/// What every C function has as its first upvalue. The VM holds a reference to it for as long as it lives.
pub(crate) struct Context {
    pub host: RefCell<Host>,
    pub(super) hashes: RefCell<hashing::Memo>,
}

impl Context {
    pub fn new(host: Host) -> Rc<Self> {
        Rc::new(Self { host: RefCell::new(host), hashes: RefCell::default() })
    }
}

/// The table of each class's methods, by class index from 1. Its entry 0 is the function that hears of activity.
const METHODS: c_int = ffi::lua_upvalueindex(2);
const API: c_int = ffi::lua_upvalueindex(3);
const FUNCTION: c_int = ffi::lua_upvalueindex(4);

/// A bound function's arguments.
pub(crate) struct Arguments<'a> {
    stack: Stack,
    function: &'static Function,
    /// The first argument of a class's member, which has been read already.
    object: Option<&'a Value>,
}

impl Arguments<'_> {
    #[inline]
    pub fn get<T: Reflect>(&self, index: usize) -> Result<T> {
        let converted = match self.object {
            Some(object) if index == 0 => T::from_value(object),
            // `__newindex` has the key between the object and the value.
            _ if self.function.role == Role::Setter => return T::from_value(&self.stack.read(3)?),
            _ => self.stack.read(index as c_int + 1).and_then(|value| T::from_value(&value)),
        };
        converted.map_err(|error| self.blame(index, error))
    }

    #[cold]
    fn blame(&self, index: usize, error: Error) -> Error {
        match self.object {
            Some(_) if index == 0 => {
                Error::new(format!("{error} before the colon; a method is called as a:b(), not a.b()"))
            }
            _ => error.context(format!("argument '{}'", self.function.parameters[index].0)),
        }
    }
}

/// One call of a C function that [`install`] made.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub stack: Stack,
    pub context: &'a Context,
}

impl Call<'_> {
    /// # Safety
    /// `state` must be running a function made by [`closure`], and the result must not outlive that call.
    #[inline]
    pub unsafe fn new(state: *mut ffi::lua_State) -> Self {
        // SAFETY: `closure` put the context's address there, and the VM's app data keeps the context alive.
        unsafe {
            let context = &*ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1)).cast::<Context>();
            Self { stack: Stack::new(state), context }
        }
    }

    /// The first half of a call. A panic is the engine's bug, but it must not take the game down.
    #[inline]
    fn run(self, object: Option<&Value>, body: impl FnOnce(&mut Host) -> Result<Value>) -> Result<Value> {
        let Ok(mut host) = self.context.host.try_borrow_mut() else { fail!("the host is busy") };
        object.map_or(Ok(()), |object| members::check_alive(&host.world, object))?;
        let outcome = catch_unwind(AssertUnwindSafe(|| body(&mut host)));
        let must_tell = host.world.has_activity_changes();
        drop(host);
        if must_tell {
            self.tell_of_activity();
        }
        outcome.unwrap_or_else(|_| Err(Error::new("the engine hit a bug of its own; please report it with the log")))
    }

    #[inline]
    fn adapt(self, function: &'static Function, object: Option<&Value>) -> Result<Value> {
        self.run(object, |host| (function.adapter)(host, &Arguments { stack: self.stack, function, object }))
    }

    /// Has the engine's Lua take entities that were switched off out of its update lists, before the script goes on.
    #[cold]
    fn tell_of_activity(self) {
        let changed = self.context.host.borrow_mut().world.take_activity_changes().to_value();
        // SAFETY: the upvalue is a table, there is room for two values, and nothing is borrowed while Lua runs.
        unsafe {
            ffi::lua_rawgeti_(self.stack.state(), METHODS, 0);
            self.stack.push(&changed);
            ffi::lua_call(self.stack.state(), 1, 0);
        }
    }

    fn key(self) -> String {
        let name = self.stack.with_bytes(2, text::from_bytes);
        name.unwrap_or_else(|| self.stack.read(2).unwrap_or(Value::Opaque("table")).to_string())
    }

    #[cold]
    fn fail_on_field(self, class: usize, error: Error) -> ! {
        self.stack.raise(error.context(format!("{}.{}", MEMBERS.classes[class].name, self.key())))
    }

    /// Pushes the class's methods and returns their index.
    fn push_methods(self, class: usize) -> c_int {
        // SAFETY: the upvalue is a table, and there is room for one value.
        unsafe {
            ffi::lua_rawgeti_(self.stack.state(), METHODS, class as c_int + 1);
            ffi::lua_gettop(self.stack.state())
        }
    }

    #[cold]
    fn fail_on_unknown(self, class: usize) -> ! {
        let mut methods = Vec::new();
        let _ = self.stack.each_entry(self.push_methods(class), |key, _| {
            methods.extend(self.stack.with_bytes(key, text::from_bytes));
            Ok(())
        });
        let (class, key) = (&MEMBERS.classes[class], self.key());
        if methods.contains(&key) {
            self.stack.raise(Error::new(format!("{}:{key} is a method and cannot be replaced", class.name)));
        }
        let names = class.field_names.iter().copied().chain(methods.iter().map(String::as_str));
        self.stack.raise(Error::new(format!("{} has no field '{key}'{}", class.name, did_you_mean(&key, names))))
    }

    #[inline]
    fn object(self) -> Value {
        self.stack.read_object(1).unwrap_or_else(|error| self.stack.raise(error))
    }
}

unsafe extern "C-unwind" fn call_function(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `bind` made this closure, with the addresses of a static `Api` and `Function` as upvalues.
    let (call, function) =
        unsafe { (Call::new(state), &*ffi::lua_tolightuserdata(state, FUNCTION).cast::<Function>()) };
    // SAFETY: as above.
    let api = || unsafe { &*ffi::lua_tolightuserdata(state, API).cast::<Api>() };
    let outcome = match function.role {
        Role::Function => call.adapt(function, None),
        Role::Operator => {
            let overloads = api().functions.iter().filter(|it| it.role == Role::Operator && it.name == function.name);
            let mut outcomes = overloads.map(|overload| call.adapt(overload, None));
            outcomes.find(Result::is_ok).unwrap_or_else(|| call.adapt(function, None))
        }
        _ => call.adapt(function, Some(&call.object())),
    };
    match (outcome, function.results.len()) {
        (Ok(Value::List(results)), 2..) => results.iter().for_each(|result| call.stack.push(result)),
        (Ok(result), _) => call.stack.push(&result),
        (Err(error), _) if api().name.contains(".internal.") => call.stack.raise(error),
        (Err(error), _) => call.stack.raise(error.context(api().spell(function))),
    }
    function.results.len() as c_int
}

unsafe extern "C-unwind" fn index(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let call = unsafe { Call::new(state) };
    let object = call.object();
    let class = members::class_of(&object);
    let outcome = match (MEMBERS.classes[class].member(call.stack.atom(2)), &object) {
        (Member::Property { getter, .. }, _) => call.adapt(getter, Some(&object)),
        (Member::Field(index), Value::Component(it)) => {
            call.run(Some(&object), |host| Ok(host.world.field(it.entity, members::kind_of(it)?, index)))
        }
        (Member::Owner, Value::Component(component)) => Ok(Value::Entity(component.entity)),
        _ => {
            let methods = call.push_methods(class);
            // SAFETY: `methods` is a table, and there is room for the key.
            let found = unsafe {
                ffi::lua_pushvalue(state, 2);
                ffi::lua_rawget(state, methods)
            };
            return if found == ffi::LUA_TNIL { call.fail_on_unknown(class) } else { 1 };
        }
    };
    match outcome {
        Ok(value) => call.stack.push(&value),
        Err(error) => call.fail_on_field(class, error),
    }
    1
}

unsafe extern "C-unwind" fn new_index(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let call = unsafe { Call::new(state) };
    let object = call.object();
    let class = members::class_of(&object);
    let outcome = match (MEMBERS.classes[class].member(call.stack.atom(2)), &object) {
        (Member::Property { setter: Some(setter), .. }, _) => call.adapt(setter, Some(&object)),
        (Member::Field(index), Value::Component(it)) => call
            .run(Some(&object), |host| members::set_field(host, it, index, &call.stack.read(3)?).map(|()| Value::Nil)),
        (Member::NoField, _) => call.fail_on_unknown(class),
        _ => Err(Error::new("is read-only")),
    };
    outcome.map_or_else(|error| call.fail_on_field(class, error.without_path()), |_| 0)
}

unsafe extern "C-unwind" fn to_string(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let call = unsafe { Call::new(state) };
    let object = call.object();
    let text = call.run(None, |host| Ok(Value::String(members::describe(&host.world, &object))));
    call.stack.push(&text.unwrap_or_default());
    1
}

unsafe extern "C-unwind" fn atom(_: *mut ffi::lua_State, start: *const c_char, length: usize) -> i16 {
    // SAFETY: Luau passes the bytes of a live string.
    MEMBERS.atom(unsafe { std::slice::from_raw_parts(start.cast(), length) })
}

/// Makes the closures of one VM.
pub(super) struct Binder<'a> {
    lua: &'a Lua,
    context: *const Context,
    methods: Table,
}

impl Binder<'_> {
    pub fn closure(
        &self,
        body: ffi::lua_CFunction,
        bound: Option<(&'static Api, &'static Function)>,
    ) -> mlua::Result<mlua::Function> {
        let pointer = |address: *const c_void| mlua::LightUserData(address.cast_mut());
        let bound = bound.map(|(api, function)| {
            (pointer(std::ptr::from_ref(api).cast()), pointer(std::ptr::from_ref(function).cast()))
        });
        let upvalues = (pointer(self.context.cast()), &self.methods, bound.map(|it| it.0), bound.map(|it| it.1));
        // SAFETY: the four values on the stack become the upvalues, and the closure takes their place as the result.
        unsafe { self.lua.exec_raw(upvalues, |state| ffi::lua_pushcclosure(state, body, 4)) }
    }

    /// A table of the functions with this role, under their names with `prefix` before them.
    fn bind(&self, api: Option<&'static Api>, role: Role, prefix: &str) -> mlua::Result<Table> {
        let table = self.lua.create_table()?;
        for (api, function) in api.into_iter().flat_map(|api| api.functions.iter().map(move |it| (api, it))) {
            if function.role == role {
                table.raw_set(
                    format!("{prefix}{}", function.name),
                    self.closure(call_function, Some((api, function)))?,
                )?;
            }
        }
        Ok(table)
    }

    fn metatable(&self, api: Option<&'static Api>) -> mlua::Result<Table> {
        let metatable = self.bind(api, Role::Operator, "__")?;
        metatable.raw_set("__index", self.closure(index, None)?)?;
        metatable.raw_set("__newindex", self.closure(new_index, None)?)?;
        metatable.raw_set("__tostring", self.closure(to_string, None)?)?;
        metatable.raw_set("__metatable", "locked")?;
        Ok(metatable)
    }
}

/// Binds the whole API in a fresh VM. Returns the host's modules by name, and the tables of its classes' methods.
pub(crate) fn install(lua: &Lua, context: &Rc<Context>) -> mlua::Result<(Table, Table)> {
    lua.set_app_data(context.clone());
    let binder = Binder { lua, context: Rc::as_ptr(context), methods: lua.create_table()? };
    for class in &MEMBERS.classes {
        binder.methods.raw_push(binder.bind(class.api, Role::Method, "")?)?;
    }
    let modules = lua.create_table()?;
    for api in api::PUBLIC.iter().chain(api::INTERNAL).filter(|api| !api.is_class) {
        modules.raw_set(api.name, binder.bind(Some(api), Role::Function, "")?)?;
    }
    let raw = lua.create_table()?;
    for (name, body) in introspection::FUNCTIONS.iter().chain(hashing::FUNCTIONS) {
        raw.raw_set(*name, binder.closure(*body, None)?)?;
    }
    modules.raw_set("engine.internal.raw", raw)?;

    lua.set_type_metatable::<mlua::LightUserData>(Some(binder.metatable(None)?));
    let quat = binder.metatable(MEMBERS.classes[QUAT_CLASS].api)?;
    quat.raw_set("__type", "Quat")?;
    let tagged = MEMBERS.classes.iter().enumerate().filter(|(index, _)| *index != QUAT_CLASS);
    let names: Vec<CString> = tagged.filter_map(|(_, class)| CString::new(class.name).ok()).collect();
    // SAFETY: the metatable is on the stack, every tag is below Luau's limit of 128, and Luau copies the names.
    unsafe {
        lua.exec_raw::<()>(quat, |state| {
            ffi::lua_setuserdatametatable(state, QUAT_TAG);
            (0..).zip(&names).for_each(|(tag, name)| ffi::lua_setlightuserdataname(state, tag, name.as_ptr()));
            (*ffi::lua_callbacks(state)).useratom = Some(atom);
        })?;
    }
    Ok((modules, binder.methods))
}
