//! The C functions that stand between scripts and the adapters that `#[api]` writes.

use super::{callbacks, hashing, placing, realms::Realms, stack::Stack};
use crate::{
    Host,
    binding::{Adapter, Api, Function, Role},
    debugger::Debuggee,
    members::{self, MEMBERS, Member},
};
use mlua::ffi;
use moonseed_base::{Error, Reflect, Result, Type, Value, did_you_mean, fail, text};
use moonseed_diagnostics::memory::{self, Category};
use std::{
    borrow::Cow,
    cell::{Cell, RefCell},
    ffi::c_int,
    mem::ManuallyDrop,
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
};

/// What every C function has as its first upvalue. The VM holds a reference to it for as long as it lives.
pub(crate) struct Context {
    pub host: RefCell<Host>,
    pub debuggee: Option<Debuggee>,
    pub realms: RefCell<Realms>,
    pub(super) hashes: RefCell<hashing::Memo>,
}

impl Context {
    pub fn new(host: Host, debuggee: Option<Debuggee>) -> Rc<Self> {
        Rc::new(Self { host: RefCell::new(host), debuggee, realms: RefCell::default(), hashes: RefCell::default() })
    }
}

/// The table of each class's methods, by class index from 1. Its entry 0 is the function that hears of activity, and
/// those below are named in `callbacks.rs`.
pub(super) const METHODS: c_int = ffi::lua_upvalueindex(2);
pub(super) const OWN_BUG: &str = "the engine hit a bug of its own; please report it with the log";
const API: c_int = ffi::lua_upvalueindex(3);
const FUNCTION: c_int = ffi::lua_upvalueindex(4);

/// A bound function's arguments.
pub(crate) struct Arguments<'a> {
    pub(super) stack: Stack,
    pub(super) function: &'static Function,
    /// The place of a last argument that is a function to call back. Optional arguments before it may be left out.
    pub(super) callback: Option<c_int>,
    /// The place of what that function has thrown.
    pub(super) thrown: Cell<Option<c_int>>,
    /// The first argument of a class's member, which has been read already.
    object: Option<&'a Value>,
    /// A result that cannot be pushed yet.
    deferred: Cell<Option<Value>>,
}

impl<'a> Arguments<'a> {
    #[inline(always)]
    pub(super) fn new(stack: Stack, function: &'static Function, object: Option<&'a Value>) -> Self {
        Self { stack, function, object, callback: None, thrown: Cell::new(None), deferred: Cell::new(None) }
    }

    /// The second half of a call.
    #[inline(always)]
    pub(super) fn push_deferred(self) {
        match &self.deferred.into_inner() {
            Some(Value::List(results)) if self.function.results.len() > 1 => {
                results.iter().for_each(|it| self.stack.push(it))
            }
            Some(result) => self.stack.push(result),
            None => {}
        }
    }

    /// Inlined into an adapter, this takes the commonest arguments without ever making a general value of them. They
    /// own nothing, and are spared the call that would drop them.
    #[inline(always)]
    pub fn get<T: Reflect>(&self, index: usize) -> Result<T> {
        // `__newindex` has the key between the object and the value.
        let place = if self.function.role == Role::Setter { 3 } else { index as c_int + 1 };
        let converted = match (self.object, T::TYPE) {
            (Some(object), _) if index == 0 => T::from_value(object),
            (_, Type::Vector | Type::Pair | Type::Colour | Type::Optional(Type::Colour))
                if let Some(vector) = self.stack.vector(place) =>
            {
                T::from_value(&ManuallyDrop::new(Value::Vector(vector)))
            }
            (_, Type::Number | Type::Optional(Type::Number)) if let Some(number) = self.stack.number(place) => {
                T::from_value(&ManuallyDrop::new(Value::Number(number)))
            }
            _ => self.convert(place),
        };
        converted.map_err(|error| self.blame(index, error))
    }

    /// A function's string argument, with no copy unless it is not UTF-8.
    #[inline(always)]
    pub fn text(&self, index: usize) -> Result<Cow<'_, str>> {
        let bytes = self.stack.with_bytes(index as c_int + 1, std::ptr::from_ref);
        // SAFETY: an argument stays on the stack until the call returns, which `self` does not outlive, and Luau neither
        // moves nor changes a string.
        match bytes.and_then(|bytes| str::from_utf8(unsafe { &*bytes }).ok()) {
            Some(text) => Ok(text.into()),
            None => self.get::<String>(index).map(Cow::Owned),
        }
    }

    #[inline(never)]
    fn convert<T: Reflect>(&self, place: c_int) -> Result<T> {
        match self.callback {
            Some(callback) if place >= callback => T::from_value(&Value::Nil),
            _ => T::from_value(&self.stack.read(place)?),
        }
    }

    /// Takes the function's result.
    #[inline(always)]
    pub fn give(&self, result: Value) {
        if !self.stack.push_immediate(&result) {
            self.deferred.set(Some(result));
        }
    }

    #[cold]
    fn blame(&self, index: usize, error: Error) -> Error {
        match self.object {
            Some(_) if index == 0 => {
                Error::new(format!("{error} before the colon; a method is called as a:b(), not a.b()"))
            }
            _ if self.function.role == Role::Setter => error,
            _ => error.context(format!("argument '{}'", self.function.parameters[index].0)),
        }
    }
}

/// One call of a C function that `install` made.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub stack: Stack,
    pub context: &'a Context,
}

impl Call<'_> {
    /// # Safety
    /// `state` must be running a function made by `install`, and the result must not outlive that call.
    #[inline]
    pub unsafe fn new(state: *mut ffi::lua_State) -> Self {
        // SAFETY: `install` put the context's address there, and the VM's app data keeps the context alive.
        unsafe {
            let stack = Stack::new(state);
            Self { stack, context: &*stack.first_upvalue().cast::<Context>() }
        }
    }

    /// The first half of a call. A panic is the engine's bug, but it must not take the game down.
    #[inline(always)]
    fn run<T>(self, object: Option<&Value>, body: impl FnOnce(&mut Host) -> Result<T>) -> Result<T> {
        let Ok(mut host) = self.context.host.try_borrow_mut() else { fail!("the host is busy") };
        object.map_or(Ok(()), |object| members::check_alive(&host.world, object))?;
        let charge = memory::charge(Category::World);
        let outcome = catch_unwind(AssertUnwindSafe(|| body(&mut host)));
        drop(charge);
        let must_tell = host.world.has_activity_changes();
        drop(host);
        if must_tell {
            self.tell_of_activity();
        }
        outcome.unwrap_or_else(|_| Err(Error::new(OWN_BUG)))
    }

    /// Calls a bound function, and pushes its results.
    #[inline(always)]
    fn adapt(self, function: &'static Function, object: Option<&Value>) -> Result<()> {
        let Adapter::OfHost(adapter) = function.adapter else { fail!("it is no function of the host's") };
        let arguments = Arguments::new(self.stack, function, object);
        self.run(object, |host| adapter(host, &arguments))?;
        arguments.push_deferred();
        Ok(())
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

    /// Calls `body` with the first argument. An entity has its own copy of the code, which knows what it is given.
    #[inline(always)]
    fn with_object<T>(self, body: impl Fn(Self, &Value) -> T) -> T {
        match self.stack.entity(1) {
            Some(entity) => body(self, &Value::Entity(entity)),
            None => body(self, &self.stack.read(1).unwrap_or_else(|error| self.stack.raise(error))),
        }
    }

    /// Apart, so that the short way has no large frame to set up.
    #[inline(never)]
    fn get_any_member(self) {
        self.with_object(
            #[inline(always)]
            |call, object| call.get_member(object),
        );
    }

    #[inline(never)]
    fn set_any_member(self) {
        self.with_object(
            #[inline(always)]
            |call, object| call.set_member(object),
        );
    }

    #[inline(always)]
    fn get_member(self, object: &Value) {
        let class = members::class_of(object);
        let outcome = match (MEMBERS.classes[class].member(self.stack.atom(2)), object) {
            (Member::Property { getter, .. }, _) => self.adapt(getter, Some(object)),
            (Member::Field(index), Value::Component(it)) => {
                let field =
                    self.run(Some(object), |host| Ok(host.world.field(it.entity, members::kind_of(it)?, index)));
                field.map(|value| self.stack.push(&value))
            }
            (Member::Owner, Value::Component(component)) => return self.stack.push(&Value::Entity(component.entity)),
            _ => {
                let methods = self.push_methods(class);
                // SAFETY: `methods` is a table, and there is room for the key.
                let found = unsafe {
                    ffi::lua_pushvalue(self.stack.state(), 2);
                    ffi::lua_rawget(self.stack.state(), methods)
                };
                if found == ffi::LUA_TNIL { self.fail_on_unknown(class) } else { Ok(()) }
            }
        };
        outcome.unwrap_or_else(|error| self.fail_on_field(class, error))
    }

    #[inline(always)]
    fn set_member(self, object: &Value) {
        let class = members::class_of(object);
        let outcome = match (MEMBERS.classes[class].member(self.stack.atom(2)), object) {
            (Member::Property { setter: Some(setter), .. }, _) => self.adapt(setter, Some(object)),
            (Member::Field(index), Value::Component(it)) => {
                self.run(Some(object), |host| members::set_field(host, it, index, &self.stack.read(3)?))
            }
            (Member::NoField, _) => self.fail_on_unknown(class),
            _ => Err(Error::new("is read-only")),
        };
        outcome.unwrap_or_else(|error| self.fail_on_field(class, error.without_path()))
    }
}

pub(super) unsafe extern "C-unwind" fn call_function(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `bind` made this closure, with the addresses of a static `Api` and `Function` as upvalues.
    let (call, function) =
        unsafe { (Call::new(state), &*ffi::lua_tolightuserdata(state, FUNCTION).cast::<Function>()) };
    // SAFETY: as above.
    let api = || unsafe { &*ffi::lua_tolightuserdata(state, API).cast::<Api>() };
    let outcome = match function.role {
        _ if let Adapter::Free(adapter) = function.adapter => callbacks::adapt(call.stack, function, adapter),
        Role::Function => call.adapt(function, None),
        Role::Operator => {
            let overloads = api().functions.iter().filter(|it| it.role == Role::Operator && it.name == function.name);
            let mut outcomes = overloads.map(|overload| call.adapt(overload, None));
            outcomes.find(Result::is_ok).unwrap_or_else(|| call.adapt(function, None))
        }
        _ => call.with_object(|call, object| call.adapt(function, Some(object))),
    };
    match outcome {
        Ok(()) => function.results.len() as c_int,
        Err(error) if api().name.contains(".internal.") => call.stack.raise(error),
        Err(error) => call.stack.raise(error.context(api().spell(function))),
    }
}

pub(super) unsafe extern "C-unwind" fn index(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let call = unsafe { Call::new(state) };
    placing::try_index(call).unwrap_or_else(|| call.get_any_member());
    1
}

pub(super) unsafe extern "C-unwind" fn new_index(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let call = unsafe { Call::new(state) };
    placing::try_new_index(call).unwrap_or_else(|| call.set_any_member());
    0
}

pub(super) unsafe extern "C-unwind" fn to_string(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` made this closure.
    let call = unsafe { Call::new(state) };
    let text = call.with_object(|call, object| call.run(None, |host| Ok(members::describe(&host.world, object))));
    call.stack.push(&Value::String(text.unwrap_or_default()));
    1
}
