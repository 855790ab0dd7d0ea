---@meta _
--# selene: allow(unused_variable)
-- What Luau has beyond Lua 5.1.

---Three 32-bit floats. It is a value, as a number is: it allocates nothing, and cannot be changed in place.
---@class vector
---@field x number
---@field y number
---@field z number
---@operator add(vector): vector
---@operator sub(vector): vector
---@operator mul(vector): vector
---@operator mul(number): vector
---@operator div(vector): vector
---@operator div(number): vector
---@operator unm: vector

---@class vectorlib
---@field zero vector
---@field one vector
---@field create fun(x: number, y: number, z?: number): vector
---@field magnitude fun(v: vector): number
---@field normalize fun(v: vector): vector
---@field cross fun(a: vector, b: vector): vector
---@field dot fun(a: vector, b: vector): number
---@field angle fun(a: vector, b: vector, axis?: vector): number
---@field lerp fun(a: vector, b: vector, fraction: number): vector
---@field floor fun(v: vector): vector
---@field ceil fun(v: vector): vector
---@field abs fun(v: vector): vector
---@field sign fun(v: vector): vector
---@field clamp fun(v: vector, min: vector, max: vector): vector
---@field max fun(...: vector): vector
---@field min fun(...: vector): vector
vector = {}

---Like `type`, but it names the host's types: `Entity`, `Quat`, `RigidBody` and the like.
---@param value any
---@return string
function typeof(value) end

---@param body function
---@param handler function
---@param ... any
---@return boolean
---@return any ...
function xpcall(body, handler, ...) end

---@type table<string, fun(...: integer): integer>
bit32 = {}

---A run of bytes, which the library of the same name reads and writes.
---@class buffer

---@type table<string, function>
buffer = {}

---@type table<string, any>
utf8 = {}

---@generic T: table
---@param original T
---@return T
function table.clone(original) end

---@generic T: table
---@param target T
---@return T
function table.freeze(target) end

---@param target table
---@return boolean
function table.isfrozen(target) end

---@param target table
function table.clear(target) end

---@generic T
---@param count integer
---@param value? T
---@return T[]
function table.create(count, value) end

---@param list any[]
---@param value any
---@param first? integer
---@return integer?
function table.find(list, value, first) end

---@param ... any
---@return table
function table.pack(...) end

---@param list any[]
---@param first? integer
---@param last? integer
---@return any ...
function table.unpack(list, first, last) end

---@param source table
---@param first integer
---@param last integer
---@param place integer
---@param target? table
---@return table
function table.move(source, first, last, place, target) end

---@param value number
---@param min number
---@param max number
---@return number
function math.clamp(value, min, max) end

---@param from number
---@param to number
---@param fraction number
---@return number
function math.lerp(from, to, fraction) end

---@param value number
---@param from_min number
---@param from_max number
---@param to_min number
---@param to_max number
---@return number
function math.map(value, from_min, from_max, to_min, to_max) end

---@param value number
---@return integer
function math.round(value) end

---@param value number
---@return integer
function math.sign(value) end

---Perlin noise.
---@param x number
---@param y? number
---@param z? number
---@return number
function math.noise(x, y, z) end

---@param text string
---@param separator? string
---@return string[]
function string.split(text, separator) end

---@param thread thread
---@return boolean
function coroutine.close(thread) end

---@return boolean
function coroutine.isyieldable() end

---Tells of a function or a level of the stack: `s` its file, `l` its line, `n` its name, `f` itself, `a` its arity.
---@param subject integer|function
---@param what string
---@return any ...
---@overload fun(thread: thread, level: integer, what: string): ...: any
function debug.info(subject, what) end
