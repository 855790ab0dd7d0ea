-- The commands of `input.menu`, as the host's bits, and how a held one repeats.

local menu_input = require("engine.internal.menu_input")
local time = require("engine.time")

local REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.08

local commands = { UP = 1, DOWN = 2, LEFT = 4, RIGHT = 8, ACCEPT = 16, BACK = 32, NEXT = 64, CLICK = 128, SHIFT = 256 }
commands.MOVES = { commands.UP, commands.DOWN, commands.LEFT, commands.RIGHT, commands.NEXT }

---@class Heard
---@field held integer
---@field pressed integer
---@field wheel number
---@field has_moved boolean

---@return Heard
function commands.read()
    local held, pressed, wheel = menu_input.read()
    return { held = held, pressed = pressed, wheel = wheel, has_moved = menu_input.has_pointer_moved() }
end

---The move that begins or repeats in this tick. One that was held before the UI had the keys does neither.
---@param heard Heard
---@param memory GuiMemory
---@return integer?
function commands.move(heard, memory)
    for _, command in ipairs(commands.MOVES) do
        if bit32.btest(heard.pressed, command) then
            memory.repeating = { command = command, ticks = math.ceil(REPEAT_AFTER / time.tick_length()) }
            return command
        end
    end
    local repeating = memory.repeating
    if not (repeating and bit32.btest(heard.held, repeating.command)) then
        memory.repeating = nil
        return nil
    end
    repeating.ticks = repeating.ticks - 1
    if repeating.ticks > 0 then
        return nil
    end
    repeating.ticks = math.ceil(REPEAT_EVERY / time.tick_length())
    return repeating.command
end

return commands
