-- Checks the arguments of the engine's Lua functions. Errors read like the host's, and name the caller's line.

local host = require("engine.internal.host")
local raw = require("engine.internal.raw")

local check = {}

---Raises an error at the nearest caller outside the engine.
---@param format string
---@param ... any
function check.fail(format, ...)
    raw.fail(string.format(format, ...))
end

---@param caller string
---@param succeeded boolean
---@param ... any
---@return any ...
local function pass_on(caller, succeeded, ...)
    if succeeded then
        return ...
    end
    -- An error of the host's starts with the line that called, and gets that again.
    local message = tostring((...))
    local place = select(2, pcall(raw.fail, ""))
    return check.fail("%s: %s", caller, message:sub(1, #place) == place and message:sub(#place + 1) or message)
end

---Calls a function, and names the caller in its errors.
---@param caller string
---@param body function
---@param ... any
---@return any ...
function check.as(caller, body, ...)
    return pass_on(caller, pcall(body, ...))
end

---@param caller string
---@param parameter string
---@param value any
---@param expected string What `typeof` must say, with `|` between alternatives; a trailing `?` admits nil.
function check.type(caller, parameter, value, expected)
    local actual = typeof(value)
    if actual ~= expected and not (expected:sub(-1) == "?" and (value == nil or actual == expected:sub(1, -2))) then
        local alternatives = expected:gsub("%?$", ""):split("|")
        if not table.find(alternatives, actual) then
            local wanted = table.concat(alternatives, " or ")
            check.fail("%s: argument '%s': expected %s, got %s", caller, parameter, wanted, actual)
        end
    end
end

---For a method that has been given something else in its object's place.
---@param caller string Like `Machine:send`.
---@param value any
function check.fail_on_self(caller, value)
    local advice = "a method is called as a:b(), not a.b()"
    check.fail("%s: expected %s, got %s before the colon; %s", caller, caller:match("^%a+"), typeof(value), advice)
end

---@param caller string
---@param value any
---@param class table
function check.self(caller, value, class)
    if getmetatable(value) ~= class then
        check.fail_on_self(caller, value)
    end
end

---@param value any
---@return boolean
function check.is_callable(value)
    local metatable = type(value) == "table" and raw.get_metatable(value)
    return type(value) == "function" or metatable and rawget(metatable, "__call") ~= nil or false
end

---@param caller string
---@param parameter string
---@param value any
function check.callable(caller, parameter, value)
    if not check.is_callable(value) then
        check.type(caller, parameter, value, "function")
    end
end

---@param caller string
---@param parameter string
---@param value any
function check.seconds(caller, parameter, value)
    check.type(caller, parameter, value, "number")
    if not (value >= 0 and value <= 1e9) then
        check.fail("%s: argument '%s': must be from 0 to 1e9, got %s", caller, parameter, tostring(value))
    end
end

---The end of a message about a wrong name: the nearest key of `known`, or nothing.
---@param wrong any
---@param known table
---@return string
function check.suggest(wrong, known)
    local names = {}
    for name in pairs(known) do
        if type(name) == "string" and name ~= "" then
            table.insert(names, name)
        end
    end
    return host.did_you_mean(tostring(wrong), names)
end

---Checks a table of options against the type that each may have.
---@param context string
---@param options table
---@param types table<string, string> What `typeof` must say, with `|` between alternatives; or "any".
function check.options(context, options, types)
    for name, value in pairs(options) do
        local expected = types[name]
        if not expected then
            check.fail("%s: there is no field '%s'%s", context, tostring(name), check.suggest(name, types))
        end
        local actual = check.is_callable(value) and "function" or typeof(value)
        if expected ~= "any" and not table.find(expected:split("|"), actual) then
            check.fail("%s: %s: expected %s, got %s", context, name, expected:gsub("|", " or "), actual)
        end
    end
end

return check
