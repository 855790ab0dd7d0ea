//! Puts the API into a fresh VM: a closure for each function, and the metatables of the host's classes.

use super::{
    bulk, callbacks,
    calls::{Context, call_function, index, new_index, to_string},
    debugging, hashing, heap, introspection, prefetch, realms,
    stack::QUAT_TAG,
};
use crate::{
    api,
    binding::{Api, Function, Role},
    members::{MEMBERS, QUAT_CLASS},
};
use mlua::{Lua, Table, ffi};
use std::{
    ffi::{CString, c_char, c_void},
    rc::Rc,
};

unsafe extern "C-unwind" fn atom(_: *mut ffi::lua_State, start: *const c_char, length: usize) -> i16 {
    // SAFETY: Luau passes the bytes of a live string.
    MEMBERS.atom(unsafe { std::slice::from_raw_parts(start.cast(), length) })
}

/// Makes the closures of one VM.
struct Binder<'a> {
    lua: &'a Lua,
    context: *const Context,
    methods: Table,
}

impl Binder<'_> {
    fn closure(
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
        // Luau looks these two up at every use of a field. Set first and with room, nothing stands in their way.
        let metatable = self.lua.create_table_with_capacity(0, 32)?;
        metatable.raw_set("__index", self.closure(index, None)?)?;
        metatable.raw_set("__newindex", self.closure(new_index, None)?)?;
        self.bind(api, Role::Operator, "__")?
            .for_each(|name: String, body: mlua::Value| metatable.raw_set(name, body))?;
        metatable.raw_set("__tostring", self.closure(to_string, None)?)?;
        metatable.raw_set("__metatable", "locked")?;
        Ok(metatable)
    }
}

/// Binds the whole API in a fresh VM. Returns the host's modules by name, and the tables of its classes' methods.
pub(crate) fn install(lua: &Lua, context: &Rc<Context>) -> mlua::Result<(Table, Table)> {
    lua.set_app_data(context.clone());
    realms::bound_searches(lua)?;
    let binder = Binder { lua, context: Rc::as_ptr(context), methods: lua.create_table()? };
    for class in &MEMBERS.classes {
        binder.methods.raw_push(binder.bind(class.api, Role::Method, "")?)?;
    }
    let ui = lua.create_table()?;
    for api in api::PUBLIC.iter().filter(|api| api.name == "Ui") {
        binder
            .bind(Some(api), Role::Method, "")?
            .for_each(|name: String, method: mlua::Value| ui.raw_set(name, method))?;
    }
    binder.methods.raw_set(callbacks::UI, ui)?;
    binder.methods.raw_set(callbacks::RELAY, binder.closure(callbacks::relay, None)?)?;
    let modules = lua.create_table()?;
    for api in api::PUBLIC.iter().chain(api::INTERNAL).filter(|api| !api.is_class) {
        modules.raw_set(api.name, binder.bind(Some(api), Role::Function, "")?)?;
    }
    let raw = lua.create_table()?;
    let lists = [
        introspection::FUNCTIONS,
        bulk::FUNCTIONS,
        hashing::FUNCTIONS,
        heap::FUNCTIONS,
        prefetch::FUNCTIONS,
        debugging::FUNCTIONS,
        realms::FUNCTIONS,
    ];
    for (name, body) in lists.concat() {
        raw.raw_set(name, binder.closure(body, None)?)?;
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
