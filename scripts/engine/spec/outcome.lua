-- Gathers what goes wrong while one test, or one block outside any test, runs, and makes its result.

local guard = require("engine.internal.guard")
local lazy = require("engine.spec.lazy")
local stack = require("engine.spec.stack")

---@module "engine.spec.format"
local format = lazy("format")

local TRACE_FRAMES = 20

---@class spec.Result
---@field name string The names of the enclosing blocks and the test, joined by spaces.
---@field status "passed"|"failed"|"pending"
---@field file string Where it failed; for other statuses, where it was declared.
---@field line integer
---@field message? string
---@field trace? string

---@class spec.Outcome
---@field result spec.Result
---@field declared spec.Frame
local Outcome = {}
Outcome.__index = Outcome

local Pending = {}

---@param name string
---@param declared spec.Frame
---@return spec.Outcome
function Outcome.new(name, declared)
    local result = { name = name, status = "passed", file = declared.file, line = declared.line }
    return setmetatable({ result = result, declared = declared }, Outcome)
end

---Leaves the function that `attempt` is running, and makes its test pending.
---@param reason string?
function Outcome.postpone(reason)
    error(setmetatable({ reason = reason }, Pending))
end

---Records a failure. The first gives the result its position; later ones add their messages.
---@param thrown any
---@param frames spec.Frame[]
function Outcome:fail(thrown, frames)
    local message = thrown
    if type(thrown) ~= "string" then
        local shown, text = pcall(function()
            return format.own_text(thrown) or ("error raised with " .. format.value(thrown))
        end)
        message = shown and text or "error raised with a " .. type(thrown)
    end
    local position = stack.position_in(message)
    if not position then
        position = frames[1] or self.declared
        message = stack.at(position, message)
    end

    local result = self.result
    if result.status == "failed" then
        result.message = result.message .. "\n" .. message
    else
        result.status, result.message, result.trace = "failed", message, stack.trace(frames)
        result.file, result.line = position.file, position.line
    end
end

---Calls a function and records what it throws.
---@param body function
---@param ... any Its arguments.
---@return boolean finished
---@return any returned
function Outcome:attempt(body, ...)
    local frames = {}
    -- The handler may run on a nearly full stack, or not at all when memory ran out, so it only takes the frames.
    local finished, value = xpcall(body, function(thrown)
        frames = stack.frames(TRACE_FRAMES)
        if guard.on_error and getmetatable(thrown) ~= Pending then
            guard.on_error(tostring(thrown), nil)
        end
        return thrown
    end, ...)
    if finished then
        return true, value
    end
    if getmetatable(value) ~= Pending then
        self:fail(value, frames)
    elseif self.result.status == "passed" then
        self.result.status, self.result.message = "pending", value.reason
    end
    return false, nil
end

return Outcome
