-- The recent past, for rewinding: snapshots at even steps, within a bound on their memory.

local channels = require("engine.internal.channels")
local heap = require("engine.internal.heap")
local host = require("engine.internal.host")
local past = require("engine.internal.past")
local time = require("engine.time")

local SECONDS_APART = 0.25

---@class Moment
---@field position integer In the host's history of input.
---@field next_position integer Where the next one is taken.
---@field capture Capture

local history = {
    ---Set once a script has required `engine.rewind`.
    is_wanted = false,
    is_kept = false,
    ---Oldest first.
    ---@type Moment[]
    moments = {},
    ---Where the stretch starts that each save plays again. Its first is a `Moment`.
    loop = {},
    ---Where the next moment is taken.
    next_position = 0,
    has_warned = false,
    ---The position at which Lua was last typed into the console.
    lua_typed_at = 0,
}
heap.hidden[history.moments], heap.hidden[history.loop] = true, true

---@return table
local function snapshots()
    -- Late, so that a run that keeps no past does not take the time to compile it.
    return require("engine.internal.state.snapshots")
end

---@param is_doomed fun(moment: Moment, index: integer): boolean
local function drop_moments(is_doomed)
    local moments = table.clone(history.moments)
    table.clear(history.moments)
    for index, moment in ipairs(moments) do
        if not is_doomed(moment, index) then
            table.insert(history.moments, moment)
        elseif moment ~= history.loop[1] then
            snapshots().release(moment.capture)
        end
    end
end

function history.forget()
    history.loop[1], history.next_position, history.lua_typed_at = nil, 0, 0
    drop_moments(function()
        return true
    end)
    past.forget_input(nil)
end

---Starts or stops keeping the past, as the configuration now has it.
function history.configure()
    local seconds, _, is_attended = past.allowance()
    history.is_kept = seconds > 0 and (history.is_wanted or is_attended)
    if not history.is_kept then
        history.forget()
    end
end

---The ticks from one moment to the next, if so many fit in memory. Two more than the span needs are kept at times.
---@param span number
---@param count number
---@return integer
local function ticks_apart(span, count)
    return math.max(1, math.round(SECONDS_APART / time.tick_length()), math.ceil(span / math.max(count - 2, 1)))
end

---@param position integer
local function keep_moment(position)
    local seconds, allowed_bytes = past.allowance()
    local span, moments, capture = seconds / time.tick_length(), history.moments, snapshots().take()
    history.next_position = position + ticks_apart(span, allowed_bytes / capture.bytes)
    table.insert(moments, { position = position, next_position = history.next_position, capture = capture })
    local bytes, older = 0, table.clone(moments)
    for _, moment in ipairs(older) do
        bytes = bytes + moment.capture.bytes
    end
    drop_moments(function(moment, index)
        -- The oldest stays until the next is old enough to stand for the whole span.
        local is_doomed = bytes > allowed_bytes
            or older[index + 1] ~= nil and older[index + 1].position <= position - span
        bytes = bytes - (is_doomed and moment.capture.bytes or 0)
        return is_doomed
    end)
    past.forget_input(moments[1] and moments[1].position or position)
    if not moments[1] and not history.has_warned then
        history.has_warned = true
        host.warn("the world is too large to be rewound; rewind_megabytes in scripts/conf.lua allows it more memory")
    end
end

---For the start of each tick.
function history.keep()
    local position = past.position()
    if position >= history.next_position then
        keep_moment(position)
    end
end

---@param moment Moment
local function go_to(moment)
    drop_moments(function(other)
        return other.position >= moment.position and other ~= moment
    end)
    history.moments[1], history.next_position = history.moments[1] or moment, moment.next_position
    history.lua_typed_at = math.min(history.lua_typed_at, moment.position)
    snapshots().restore(moment.capture, true)
    require("engine.internal.state_runner").forget_the_future()
    channels.emit(channels.GLOBAL, "rewound")
end

---The latest moment that lies at least some seconds back, or else the oldest.
---@param seconds number
---@return Moment?
function history.find(seconds)
    if not history.moments[1] then
        return nil
    end
    local wanted, found = past.position() - math.round(seconds / time.tick_length()), history.moments[1]
    for _, moment in ipairs(history.moments) do
        found = moment.position <= wanted and moment or found
    end
    return found
end

---Goes back to a moment, and plays the input from there again.
---@param moment Moment
---@param last integer The position at which the player takes over.
---@param loops boolean
function history.rewind(moment, last, loops)
    if table.find(history.moments, moment) then
        history.loop[1] = loops and moment or history.loop[1]
        past.play_input(moment.position, last, loops)
        go_to(moment)
    end
end

---Plays the stretch that is being looped from its start, if there is one.
function history.play_again()
    if history.loop[1] then
        past.play_again(history.loop[1].position)
        go_to(history.loop[1])
    end
end

function history.stop()
    history.loop[1] = nil
    past.stop_playing()
end

return history
