-- What `gui.add` has registered, and what the UI remembers from tick to tick. The rest is loaded once there is a screen.

local data = require("engine.internal.data")
local owners = require("engine.internal.owners")

---The text field that has the keyboard. Places are counts of bytes.
---@class Editing
---@field key string
---@field caret integer
---@field anchor integer The other end of the selection.
---@field shift number How far the text is scrolled.
---@field has_keys? boolean Whether a keyboard is on the screen.
---@field is_upper? boolean

---It is in snapshots, so that a rewind's input finds the UI as it was, but not in saved games. Widgets go by their keys.
---@class GuiMemory
---@field focus table<string, table<string, string>> By screen, and then by the key of its root.
---@field scroll table<string, table<string, number>> By screen, and then by widget.
---@field focused? string The widget that hears the keys.
---@field hovered? string
---@field pressed? string
---@field grip? number Where a scroll bar is held.
---@field wanted? any The id that `gui.focus` has asked for.
---@field editing? Editing
---@field repeating? { command: integer, ticks: integer }
---@field has_pointer? boolean
---@field is_modal? boolean

local screens = {
    ---@type Registration[]
    all = {},
    ---@type GuiMemory
    memory = { focus = {}, scroll = {} },
    ---A screen that fails pauses one of these, and not its owner. Ticks and frames have their own, since a frame must
    ---not change what a tick does.
    ---@type table<Phase, table<Registration, Owner>>
    stand_ins = { simulating = setmetatable({}, { __mode = "k" }), drawing = setmetatable({}, { __mode = "k" }) },
}

---@param screen Registration
local function start(screen)
    table.insert(screens.all, screen)
end

---@param screen Registration
local function stop(screen)
    table.remove(screens.all, table.find(screens.all, screen))
end

local FIELDS = { handler = "function|string" }
screens.KIND = owners.define_kind({ name = "screen", fields = FIELDS, start = start, stop = stop })
screens.DISPLAY = owners.define_kind({ name = "display", fields = FIELDS, start = start, stop = stop })

---@param memory GuiMemory?
function screens.restore(memory)
    screens.memory = data.copy(memory) or { focus = {}, scroll = {} }
end

---Hears the player, before any script of a tick does.
function screens.tick()
    if screens.all[1] then
        require("engine.gui.interaction").run()
    elseif screens.memory.is_modal ~= nil then
        screens.restore(nil)
    end
end

return screens
