-- The globals of the game's scripts: Luau's libraries, with the world's clock and random stream in place of the
-- machine's, and no way to a file, a process or the engine's internals.

local check = require("engine.internal.check")
local host = require("engine.internal.host")
local log_store = require("engine.internal.log_store")
local owners = require("engine.internal.owners")
local raw = require("engine.internal.raw")
local vm = require("engine.internal.vm")

local time = vm.host_modules["engine.time"]

---Libraries read these to learn which Lua they are on.
local PROBED = { io = 1, jit = 1, _ENV = 1, setfenv = 1, getfenv = 1, load = 1, loadstring = 1, package = 1, bit = 1 }
---What `os.time` says at a world's first moment: the start of the year 2000.
local EPOCH = 946684800

local sandbox = {
    ---`_G`. A global is declared by setting it here.
    ---@type table<string, any>
    globals = {},
    ---Where a script looks its globals up.
    ---@type table<string, any>
    environment = {},
    ---The globals that the engine has put there.
    ---@type table<string, true>
    furnished = {},
    is_compiling = false,
}

---@param value any
---@param position integer
---@return integer
local function whole_number(value, position)
    check.type("math.random", position == 1 and "m" or "n", value, "number")
    if not (math.abs(value) <= 2 ^ 53) then
        check.fail("math.random: expected a finite number, got %s", tostring(value))
    end
    return (math.modf(value))
end

---@param m? integer
---@param n? integer
---@return number
local function random(m, n)
    if m == nil then
        return host.random()
    end
    local low, high = 1, whole_number(m, 1)
    if n ~= nil then
        low, high = high, whole_number(n, 2)
    end
    if low > high then
        check.fail("math.random: the interval is empty")
    end
    return low + math.floor(host.random() * (high - low + 1))
end

---A seed that a file gives as it first loads is meant for the game. A reload must not wind the stream back.
---@type RegistrationKind
local SEED = {
    start = function(registration)
        if not registration.is_reloaded then
            host.seed_random(registration.seed)
        end
    end,
}

---@param seed number
local function randomseed(seed)
    check.type("math.randomseed", "seed", seed, "number")
    host.seed_random(math.clamp(seed, -2 ^ 63, 2 ^ 63))
    if owners.staged then
        owners.register("math.randomseed", { kind = SEED, owner = owners.current, seed = seed })
    end
end

---@param date? table
---@return integer
local function os_time(date)
    return date and os.time(date) or EPOCH + math.floor(time.now())
end

---Who is speaking, and values as `print` spells them.
---@param ... any
---@return string place
---@return string text
function sandbox.spell_line(...)
    local parts, place = table.pack(...), "console"
    for level = 3, 10 do
        local path, line = debug.info(level, "sl")
        if path and path:sub(-4) == ".lua" and path:sub(1, 15) ~= "scripts/engine/" then
            place = path .. ":" .. line
            break
        end
    end
    for index = 1, parts.n do
        parts[index] = tostring(parts[index])
    end
    return place, table.concat(parts, "\t")
end

---@param ... any
local function print_line(...)
    log_store.print(sandbox.spell_line(...))
end

---@param option? string
---@param amount any
---@return any
local function collect_garbage(option, amount)
    if option == nil or option == "collect" or option == "count" or option == "step" or option == "isrunning" then
        return collectgarbage(option --[[@as any]], amount) or 0
    end
    -- The collector's pace is the engine's business, but a library that tunes it should still run.
    return 0
end

---Has an environment read the built-in globals, and beyond those just the ones that are declared.
---@param environment table
---@param globals table<string, any>
---@param builtins table<string, any>
---@return table environment
function sandbox.make_strict(environment, globals, builtins)
    ---@param _ table
    ---@param name any
    ---@return any
    local function read_global(_, name)
        -- Luau caches what it finds as it loads a script, and only the built-in globals never change.
        if sandbox.is_compiling then
            return nil
        elseif globals[name] == nil and not PROBED[name] then
            check.fail("'%s' is not declared%s", tostring(name), check.suggest(name, globals))
        end
        return globals[name]
    end
    ---@param _ table
    ---@param name any
    ---@param value any
    local function write_global(_, name, value)
        if rawget(builtins, name) ~= nil then
            check.fail("the built-in '%s' cannot be replaced", name)
        elseif globals[name] == nil then
            check.fail("'%s' is not declared; write 'local %s', or '_G.%s' for a global", name, name, name)
        end
        globals[name] = value
    end
    setmetatable(builtins, { __index = read_global })
    return setmetatable(environment, { __index = builtins, __newindex = write_global })
end

function sandbox.note_furnished()
    for name in pairs(sandbox.globals) do
        sandbox.furnished[name] = true
    end
end

---The globals that scripts have declared and that hold data, if there are any.
---@return table<string, any>?
function sandbox.declared_data()
    local declared
    for name, value in pairs(sandbox.globals) do
        if not sandbox.furnished[name] and type(value) ~= "function" then
            declared = declared or {}
            declared[name] = value
        end
    end
    return declared
end

---Fresh copies of the libraries, and the other built-in globals but for `require`.
---@return table<string, any>
function sandbox.make_libraries()
    local globals = {}
    for name, value in pairs(vm.environment) do
        globals[name] = type(value) == "table" and table.clone(value) or value
    end
    globals.require, globals.print, globals.collectgarbage = nil, print_line, collect_garbage
    globals.math.random, globals.math.randomseed = random, randomseed
    globals.os.clock, globals.os.time = time.now, os_time
    globals.os.date = function(format, seconds)
        -- Always in UTC, so that a game plays the same in every time zone.
        return os.date((format or "%c"):gsub("^!?", "!"), seconds or os_time())
    end
    return globals
end

---@param game_require fun(name: string): any
function sandbox.fill(game_require)
    local globals = sandbox.globals
    for name, value in pairs(sandbox.make_libraries()) do
        globals[name] = value
    end
    globals._G, globals.require = globals, game_require
    sandbox.note_furnished()

    -- A spec may stub any of them, at some cost in speed. In a game they are constants.
    local builtins = {}
    if not vm.options.runs_specs then
        for name, value in pairs(globals) do
            builtins[name] = type(value) == "table" and name ~= "_G" and table.freeze(value) or value
        end
        raw.set_safe_environment(sandbox.environment)
    end
    sandbox.make_strict(sandbox.environment, globals, builtins)
end

---Has the game's scripts keep a global as it is now, whatever a spec then puts in its place.
---@param name string
function sandbox.pin(name)
    rawset(getmetatable(sandbox.environment).__index, name, sandbox.globals[name])
end

---@param path string
---@param source string
---@param environment? table By default, that of the game's scripts.
---@return function? chunk
---@return string? error
function sandbox.compile(path, source, environment)
    sandbox.is_compiling = true
    local chunk, message = raw.compile(path, source, environment or sandbox.environment)
    sandbox.is_compiling = false
    if chunk and vm.options.is_debugged and path:find("%.lua$") and not path:find("^scripts/engine/") then
        raw.tell_debugger("chunk", path, chunk)
    end
    return chunk, message
end

return sandbox
