-- Asks each screen's function for its widgets. That happens in every tick, to hear the player, and in every frame.

local audio = require("engine.audio")
local boxes = require("engine.gui.boxes")
local check = require("engine.internal.check")
local frames = require("engine.internal.frames")
local guard = require("engine.internal.guard")
local layout = require("engine.gui.layout")
local owners = require("engine.internal.owners")
local phase = require("engine.internal.phase")
local screens = require("engine.gui.screens")

---@class Screen
---@field key string It outlasts a reload, which registers a screen anew.
---@field owner Owner
---@field stand_in Owner
---@field whole Box The canvas.
---@field root Box
---@field by_key table<string, Box>
---@field turn integer
---@field is_laid_out? boolean
---@field has_new_bar? boolean

local building = {}

---Runs code that may only look at the simulation. An error pauses the screen alone.
---@param screen Screen
---@param body function
---@param ... any
---@return boolean succeeded
function building.attempt(screen, body, ...)
    local subject = owners.whole(screen.owner).instance
    return screen.stand_in.is_running and frames.look(subject, guard.call, screen.stand_in, body, ...)
end

---@param screen Screen
---@param handler function|string
local function fill(screen, handler)
    local widget = owners.invoke(screen.owner, handler)
    if widget and not boxes.is_widget(widget) then
        check.fail("%s: expected a widget or nil, got %s", screen.stand_in.name, typeof(widget))
    elseif widget then
        screen.whole = boxes.for_screen(screen, widget)
        screen.root = screen.whole.children[1]
    end
end

---@param key string
---@param owner Owner
---@param stand_in Owner
---@param handler function|string
---@return Screen?
function building.build(key, owner, stand_in, handler)
    local screen = { key = key, owner = owner, stand_in = stand_in, by_key = {}, turn = 0 }
    return building.attempt(screen, fill, screen, handler) and screen.root and screen or nil
end

---@param a Screen
---@param b Screen
---@return boolean
local function is_beneath(a, b)
    local first, second = a.root.look, b.root.look
    if (first.layer or 0) ~= (second.layer or 0) then
        return (first.layer or 0) < (second.layer or 0)
    elseif not first.modal ~= not second.modal then
        return not first.modal
    end
    return a.turn < b.turn
end

---The screens that show something now, back to front.
---@param is_for_input? boolean Leaves out the displays.
---@return Screen[]
function building.build_all(is_for_input)
    local shown, counts, stand_ins = {}, {}, screens.stand_ins[phase.current] or screens.stand_ins.drawing
    for turn, registration in ipairs(screens.all) do
        local owner, handler = registration.owner, registration.handler
        local name = type(handler) == "string" and ("the screen '%s' of %s"):format(handler, owner.name)
            or "a screen of " .. owner.name
        counts[name] = (counts[name] or 0) + 1
        stand_ins[registration] = stand_ins[registration] or owners.create(name)
        stand_ins[registration].stands_for = owner.name
        local screen = not (is_for_input and registration.kind == screens.DISPLAY)
            and owners.can_run(owner)
            and building.build(name .. counts[name], owner, stand_ins[registration], handler)
        if screen then
            screen.turn, shown[#shown + 1] = turn, screen
        end
    end
    table.sort(shown, is_beneath)
    if screens.memory.editing and screens.memory.editing.has_keys then
        shown[#shown + 1] = require("engine.gui.keyboard").build(shown)
    end
    return shown
end

---A tick in which the player does nothing has no need of this.
---@param screen Screen
---@return boolean succeeded
function building.lay_out(screen)
    if screen.is_laid_out == nil then
        screen.is_laid_out = building.attempt(screen, layout.run, screen.whole)
    end
    return screen.is_laid_out
end

---@param screen Screen
---@param name string
---@param handler any
---@param ... any
local function invoke(screen, name, handler, ...)
    owners.check_handler(name, screen.owner, handler)
    owners.invoke(screen.owner, handler, ...)
end

---Calls one of a widget's handlers, if it has that one, for the screen's owner.
---@param box Box
---@param name string
---@param ... any
function building.tell(box, name, ...)
    if box.look[name] and owners.can_run(box.screen.owner) then
        guard.call(box.screen.owner, invoke, box.screen, name, box.look[name], ...)
    end
end

---@param box Box
---@param name "focus_sound"|"press_sound"|"back_sound"
function building.sound(box, name)
    if type(box.look[name]) == "string" and box.screen.stand_in.is_running then
        guard.call(
            box.screen.stand_in,
            audio.play,
            box.look[name],
            { bus = "interface", volume = box.look.sound_volume }
        )
    end
end

return building
