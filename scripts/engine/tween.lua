local check = require("engine.internal.check")
local data = require("engine.internal.data")
local definitions = require("engine.internal.definitions")
local easing = require("engine.easing")
local guard = require("engine.internal.guard")
local handles = require("engine.classes.handle")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local scheduler = require("engine.internal.scheduler")

---Moves fields to new values over time.
---@class engine.tween
local tween = {}

---What `tween.to` may be told.
---@class TweenOptions
---@field easing? string|function A name in `engine.easing`, or such a function. By default `linear`.
---@field on_done? function|string Called at the end, unless it was cancelled. A name is a method of the owner.
---@field owner? table|Entity The behaviour or entity that it ends with. By default, whatever is running.

local OPTIONS = { easing = "string|function", on_done = "function|string", owner = "table|Entity" }
local BLENDABLE = { number = true, vector = true, Quat = true }

local TWEEN = owners.define_kind({
    name = "tween",
    fields = {
        target = "any",
        names = "table",
        from = "table",
        to = "table",
        elapsed = "number",
        ticks = "number",
        easing = "function|string",
        handler = "function|string|nil",
    },
    progress = { from = "table", elapsed = "number" },
})

---For each target, the tween that is moving each of its fields.
---@type table<any, table<string, Registration>>
local movers = {}

---@param target any
---@return boolean
local function can_be_target(target)
    return type(target) == "table" or type(target) == "userdata" and typeof(target) ~= "Quat"
end

function TWEEN.is_sound(fields)
    local target, curve = fields.target, fields.easing
    for _, name in ipairs(fields.names) do
        local kind = typeof(fields.from[name])
        if type(name) ~= "string" or not BLENDABLE[kind] or kind ~= typeof(fields.to[name]) then
            return false
        end
    end
    return can_be_target(target) and fields.ticks >= 1 and (type(curve) == "function" or rawget(easing, curve) ~= nil)
end

---@param running Registration
function TWEEN.start(running)
    local of_target = movers[running.target] or {}
    for _, name in ipairs(running.names) do
        local older = of_target[name]
        of_target[name] = running
        if older then
            table.remove(older.names, table.find(older.names, name))
            if not older.names[1] then
                owners.cancel(older)
            end
        end
    end
    movers[running.target] = of_target
    scheduler.wake_in(running, 1)
end

---@param running Registration
function TWEEN.stop(running)
    local of_target = movers[running.target] or {}
    for _, name in ipairs(running.names) do
        of_target[name] = nil
    end
    movers[running.target] = next(of_target) and of_target
end

---@param target any
---@return boolean
local function is_gone(target)
    if type(target) == "table" then
        return definitions.of_class[getmetatable(target) or false] ~= nil and not owners.of_instance(target)
    elseif typeof(target) == "Entity" then
        return not target:is_alive()
    end
    return not target.entity:is_alive() or not target.entity:get(typeof(target))
end

---@param running Registration
---@param name string
---@param fraction number
local function blend(running, name, fraction)
    local from, to = running.from[name], running.to[name]
    running.target[name] = typeof(to) == "Quat" and from:slerp(to, fraction) or from + (to - from) * fraction
end

---@param running Registration
local function advance(running)
    running.elapsed = running.elapsed + 1
    local is_last = running.elapsed >= running.ticks
    local curve = type(running.easing) == "string" and easing[running.easing] or running.easing
    local fraction = curve(running.elapsed / running.ticks)
    if is_last then
        owners.cancel(running)
    end
    for _, name in ipairs(running.names) do
        if is_last then
            running.target[name] = running.to[name]
        elseif not pcall(blend, running, name, fraction) then
            -- An easing that overshoots has left the field's range.
            blend(running, name, math.clamp(fraction, 0, 1))
        end
    end
    if is_last and running.handler then
        owners.invoke(running.owner, running.handler)
    end
end

---@param running Registration
function TWEEN.wake(running)
    if is_gone(running.target) then
        owners.cancel(running)
    else
        scheduler.wake_in(running, 1)
        guard.call(running.owner, advance, running)
    end
end

---Moves numbers, vectors and rotations from their present values to new ones, a step at the start of each tick. It
---ends early if its target or its owner goes, or once newer tweens have taken over all its fields.
---@param target any An entity, a component or a table.
---@param seconds number
---@param values table<string, number|vector|Quat> The final value of each field.
---@param options? TweenOptions
---@return Handle
function tween.to(target, seconds, values, options)
    if not can_be_target(target) then
        check.fail("tween.to: argument 'target': expected an entity, a component or a table, got %s", typeof(target))
    end
    check.seconds("tween.to", "seconds", seconds)
    check.type("tween.to", "values", values, "table")
    check.type("tween.to", "options", options, "table?")
    phase.check_writable("tween.to")
    options = options or {}
    check.options("tween.to", options, OPTIONS)
    local curve = options.easing or "linear"
    if type(curve) == "string" and not rawget(easing, curve) then
        check.fail("tween.to: there is no easing '%s'%s", curve, check.suggest(curve, easing))
    end
    local owner = owners.split("tween.to", options.owner)
    if options.on_done then
        owners.check_handler("tween.to", owner, options.on_done)
    end
    local names, from = data.names(values), {}
    for _, name in ipairs(names) do
        from[name] = target[name]
        if not BLENDABLE[typeof(from[name])] or typeof(from[name]) ~= typeof(values[name]) then
            check.fail("tween.to: %s: cannot go from %s to %s", name, typeof(from[name]), typeof(values[name]))
        end
    end
    return handles.wrap(owners.register("tween.to", {
        kind = TWEEN,
        owner = owner,
        target = target,
        names = names,
        from = from,
        to = table.clone(values),
        elapsed = 0,
        ticks = math.max(1, math.ceil(scheduler.to_ticks(seconds))),
        easing = curve,
        handler = options.on_done,
    }))
end

return tween
