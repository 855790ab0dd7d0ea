---@meta engine.internal.raw
--# selene: allow(unused_variable)
-- What bindings/src/raw/ and bindings/src/compiler.rs give the engine's own Lua. Games cannot reach it.

local raw = {}

---Nothing past the last upvalue, or for a function that is not Lua.
---@param holder function
---@param index integer
---@return string? name
---@return any value
function raw.get_upvalue(holder, index) end

---@param holder function
---@param index integer
---@param value any
function raw.set_upvalue(holder, index, value) end

---Takes no notice of `__metatable`.
---@param target table
---@return table?
function raw.get_metatable(target) end

---@param target table
---@param metatable table?
function raw.set_metatable(target, metatable) end

---@param target table
---@param is_read_only boolean
function raw.set_read_only(target, is_read_only) end

---Has the processor start to fetch up to 256 of a list's tables from memory.
---@param list table[]
---@param first integer
---@param last integer
function raw.prefetch(list, first, last) end

---Fills `values` for as many of the first holders as there is a fast way for, and returns how many that is.
---@param holders any[]
---@param field string
---@param values any[]|buffer
---@return integer
function raw.read_vectors(holders, field, values) end

---Likewise sets their field.
---@param holders any[]
---@param field string
---@param values any[]|buffer
---@return integer
function raw.write_vectors(holders, field, values) end

---Lets code cache the built-in globals that it finds in this environment.
---@param environment table
function raw.set_safe_environment(environment) end

---Collects garbage, and raises the memory limit above what is still held.
function raw.make_room() end

---One byte, which the watchdog sets to 1 at each of its beats.
---@return buffer
function raw.pulse() end

---Gives a mod its number, and fresh accounts.
---@param name string
---@param is_timed boolean Whether all of its callbacks together must keep to a time.
---@return integer
function raw.open_realm(name, is_timed) end

---Charges what this thread does from now on to a mod, or with 0 to the game. Returns the number of the one before, if
---that is barred or may be over a budget.
---@param number integer
---@param most_bytes number
---@return integer?
function raw.enter_realm(number, most_bytes) end

---Has a mod's functions raise an error wherever they are, or with nil no longer.
---@param number integer
---@param reason string?
function raw.bar_realm(number, reason) end

---@param number integer
---@return number lua_bytes With garbage.
---@return boolean has_filled_host
---@return string? bar
function raw.realm_use(number) end

---Calls a function so that it cannot yield.
---@param body function
---@param ... any
---@return any ...
function raw.call(body, ...) end

---Raises an error at the nearest caller outside the engine.
---@param message string
function raw.fail(message) end

---Hashes a table and all below it, apart from code and the tables in `stops`.
---@param target table
---@param stops table<table, any>
---@return number
function raw.hash(target, stops) end

---The tables and functions that refer to a key of `wanted`, of all that can be reached without going through one.
---@param starts any[] It is used up.
---@param wanted table
---@return (table|function)[]
function raw.find_holders(starts, wanted) end

---`hash` remembers each table that it meets until this is called.
function raw.forget_hashes() end

---@param path string
---@return string? bytes
---@return string? error
function raw.read_file(path) end

---@param path string
---@param source string
---@param environment table
---@return function? chunk
---@return string? error
function raw.compile(path, source, environment) end

---The new version of the nested function that starts on a line of the old source, with nil in its upvalues.
---@param path string
---@param old_source string
---@param line integer
---@param new_source string
---@param environment table
---@return function?
function raw.rebuild_closure(path, old_source, line, new_source, environment) end

---A local of a function that is running on another thread.
---@param thread thread
---@param level integer
---@param number integer
---@return string? name
---@return any value
function raw.get_local(thread, level, number) end

---@param thread thread
---@param level integer
---@param number integer
---@param value any
function raw.set_local(thread, level, number, value) end

---Sets the function that answers the debugger's requests about a stopped thread.
---@param inspector fun(thread: thread, request: { command: string, arguments: any }): any
function raw.set_inspector(inspector) end

---Tells the debugger of a file that has been compiled or of an error, or lets it take in its client's requests.
---@param news "chunk"|"error"|"poll"
---@param text? string The file's path, or the error's message.
---@param chunk? function
function raw.tell_debugger(news, text, chunk) end

return raw
