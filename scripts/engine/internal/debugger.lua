-- Looks into a stopped script for the debugger. Each request of the Debug Adapter Protocol that is about Lua's values is
-- a function here, which returns the body of its response.

local baseline = require("engine.internal.baseline")
local describe = require("engine.internal.describe")
local modules = require("engine.internal.modules")
local raw = require("engine.internal.raw")
local sandbox = require("engine.internal.sandbox")

local MAX_LEVELS = 400
local MAX_VARIABLES = 1000
local ENTITY_FIELDS = { "name", "position", "rotation", "scale", "parent", "enabled" }

---Something that has a value, and can be given another.
---@class Slot
---@field name string
---@field value any
---@field set fun(value: any)

local debugger = {
    ---A task that has died of the error that is being reported.
    ---@type thread?
    failed_thread = nil,
    ---The one whose stack is on show.
    ---@type thread?
    stopped_thread = nil,
    ---What each of the client's references lists, until the game goes on.
    ---@type (fun(): Slot[])[]
    references = {},
}

---@param path string?
---@return boolean
local function is_shown(path)
    return path ~= nil and path:find("%.lua$") ~= nil and not path:find("^scripts/engine/")
end

---The innermost of each name wins.
---@param thread thread
---@param level integer
---@return Slot[]
local function locals_of(thread, level)
    local slots, places = {}, {}
    for number = 1, math.huge do
        local name, value = raw.get_local(thread, level, number)
        if not name then
            break
        end
        places[name] = places[name] or #slots + 1
        slots[places[name]] = {
            name = name,
            value = value,
            set = function(new)
                raw.set_local(thread, level, number, new)
            end,
        }
    end
    return slots
end

---@param holder function
---@param number integer
---@return Slot?
local function upvalue_of(holder, number)
    local name, value = raw.get_upvalue(holder, number)
    return name
        and {
            name = name,
            value = value,
            set = function(new)
                raw.set_upvalue(holder, number, new)
            end,
        }
end

---A function's upvalues, and then its file's other locals.
---@param thread thread
---@param level integer
---@return Slot[]
local function outer_locals_of(thread, level)
    local slots, seen, body, path = {}, {}, debug.info(thread, level, "fs")
    while upvalue_of(body, #slots + 1) do
        table.insert(slots, upvalue_of(body, #slots + 1))
        seen[slots[#slots].name] = true
    end
    for _, module in pairs(modules.loaded) do
        for name, it in
            pairs(module.path == path and module.baseline and baseline.locals_by_name(module.baseline) or {})
        do
            slots[#slots + 1] = it and not seen[name] and upvalue_of(it.holder, it.index) or nil
        end
    end
    return slots
end

---@param holder table|Entity
---@return Slot[]
local function fields_of(holder)
    local slots, is_table = {}, type(holder) == "table"
    local keys, has_more = ENTITY_FIELDS, false
    if is_table then
        keys, has_more = describe.keys(holder --[[@as table]], MAX_VARIABLES)
    end
    for index, key in ipairs(keys) do
        slots[index] = {
            name = describe.key(key),
            value = holder[key],
            set = function(new)
                holder[key] = new
            end,
        }
    end
    slots[#slots + 1] = has_more and { name = "…", value = "there are more; evaluate to see them", set = error }
        or nil
    return slots
end

---@return Slot[]
local function globals()
    local slots = {}
    for _, slot in ipairs(fields_of(sandbox.globals)) do
        slots[#slots + 1] = not sandbox.furnished[slot.name] and slot or nil
    end
    return slots
end

---@param list fun(): Slot[]
---@return integer
local function refer_to(list)
    table.insert(debugger.references, list)
    return #debugger.references
end

---@param name string?
---@param value any
---@return table
local function present(name, value)
    local opens = type(value) == "table" and next(value) ~= nil or typeof(value) == "Entity" and value:is_alive()
    local text = describe.value(value, 1)
    local reference = opens and refer_to(function()
        return fields_of(value)
    end)
    return { name = name, value = text, result = text, type = typeof(value), variablesReference = reference or 0 }
end

---Runs an expression or a statement among the variables of a level.
---@param thread thread?
---@param level integer?
---@param source string
---@return any
local function evaluate(thread, level, source)
    local slots, body = {}, thread and level and debug.info(thread, level, "f")
    for _, list in ipairs(body and { outer_locals_of, locals_of } or {}) do
        for _, slot in
            ipairs(list(thread --[[@as thread]], level --[[@as integer]]))
        do
            slots[slot.name] = slot
        end
    end
    local environment = setmetatable({}, {
        __index = function(_, name)
            if slots[name] then
                return slots[name].value
            end
            return sandbox.environment[name]
        end,
        __newindex = function(_, name, value)
            if slots[name] then
                slots[name].value = value
                slots[name].set(value)
            else
                sandbox.environment[name] = value
            end
        end,
    })
    local chunk, problem = sandbox.compile("expression", "return " .. source, environment)
    local succeeded, result = false, problem
    chunk = chunk or sandbox.compile("expression", source, environment)
    local _, varargs_problem = sandbox.compile("expression", "return function() return " .. source .. "\nend", {})
    if chunk and varargs_problem and varargs_problem:find("vararg") then
        result = "the debugger cannot read a function's '...'"
    elseif chunk then
        succeeded, result = pcall(chunk)
    end
    if not succeeded then
        error(tostring(result):gsub("^expression:%d+: ", ""), 0)
    end
    return result
end

---@type table<string, fun(arguments: any, thread: thread): any>
local answers = {}

function answers.stop(_, thread)
    debugger.stopped_thread = debugger.failed_thread or thread
end

function answers.resume()
    debugger.stopped_thread, debugger.references = nil, {}
end

function answers.holds(condition, thread)
    return not not evaluate(thread, 0, condition)
end

function answers.fill_in(message, thread)
    return (
        message:gsub("%b{}", function(braced)
            local succeeded, value = pcall(evaluate, thread, 0, braced:sub(2, -2))
            if not succeeded then
                return ("<%s>"):format(tostring(value))
            end
            return type(value) == "string" and value or describe.value(value, 1)
        end)
    )
end

---A frame's id is its level plus one.
function answers.stackTrace(arguments)
    local frames, thread = {}, debugger.stopped_thread
    for level = 0, thread and MAX_LEVELS or -1 do
        local path, line, name = debug.info(thread --[[@as thread]], level, "sln")
        if is_shown(path) then
            name = name ~= "" and name or "(no name)"
            table.insert(frames, { id = level + 1, name = name, line = line, column = 1, source = { name = path } })
        end
    end
    local first = (arguments.startFrame or 0) + 1
    local last = (arguments.levels or 0) > 0 and first + arguments.levels - 1 or #frames
    return { stackFrames = table.move(frames, first, math.min(last, #frames), 1, {}), totalFrames = #frames }
end

---@param id any
---@return thread
---@return integer level
local function find_frame(id)
    local thread = debugger.stopped_thread
    if not (thread and type(id) == "number" and id >= 1 and is_shown(debug.info(thread, id - 1, "s"))) then
        error("there is no such frame; is the game running?", 0)
    end
    return thread, id - 1
end

function answers.scopes(arguments)
    local thread, level = find_frame(arguments.frameId)
    local lists = {
        { "Locals", locals_of },
        { "Upvalues", outer_locals_of },
        { "Globals", globals },
    }
    local scopes = {}
    for index, list in ipairs(lists) do
        local reference = refer_to(function()
            return list[2](thread, level)
        end)
        scopes[index] = { name = list[1], variablesReference = reference, expensive = false }
    end
    return { scopes = scopes }
end

---@param reference any
---@return Slot[]
local function slots_of(reference)
    return (debugger.references[reference or 0] or error("the game has gone on since", 0))()
end

function answers.variables(arguments)
    local variables = {}
    for index, slot in ipairs(slots_of(arguments.variablesReference)) do
        variables[index] = present(slot.name, slot.value)
    end
    return { variables = variables }
end

function answers.setVariable(arguments)
    for _, slot in ipairs(slots_of(arguments.variablesReference)) do
        if slot.name == arguments.name then
            local value = evaluate(nil, nil, tostring(arguments.value))
            slot.set(value)
            return present(nil, value)
        end
    end
    return error("there is no such variable", 0)
end

function answers.evaluate(arguments)
    local thread, level
    if arguments.frameId then
        thread, level = find_frame(arguments.frameId)
    end
    return present(nil, evaluate(thread, level, tostring(arguments.expression)))
end

raw.set_inspector(function(thread, request)
    local answer = answers[request.command] or error(("Moonseed's debugger has no '%s'"):format(request.command), 0)
    return answer(request.arguments or {}, thread)
end)

---Stops at an error, if the client wants that.
---@param message string
---@param thread thread? One that has died of it.
function debugger.reach_error(message, thread)
    debugger.failed_thread = thread
    raw.tell_debugger("error", message)
    debugger.failed_thread = nil
end

return debugger
