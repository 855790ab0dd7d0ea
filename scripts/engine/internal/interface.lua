-- Lua's half of the class Ui: what becomes of an error in the midst of a panel.

local check = require("engine.internal.check")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local log_store = require("engine.internal.log_store")
local raw = require("engine.internal.raw")
local vm = require("engine.internal.vm")

-- Entries of the host's table of methods, as bindings/src/raw/callbacks.rs names them.
local UI, CAPTURE, DRAW_ALONE = -1, -3, -4
local ERROR_TEXT = { colour = vector.create(1, 0.48, 0.45), monospace = true, overflow = "wrap" }

local interface = {
    ---@type Ui
    ui = vm.methods[UI],
    ---The titles of the panels whose errors have been logged since the last good save.
    ---@type table<string, true>
    reported = {},
    ---The messages of those that have run away, which are not tried again until then.
    ---@type table<string, string>
    stopped = {},
}

if not table.isfrozen(interface.ui) then
    table.freeze(setmetatable(
        interface.ui,
        table.freeze({
            __index = function(ui, name)
                check.fail("Ui has no method '%s'%s", tostring(name), check.suggest(name, ui))
            end,
        })
    ))
end

---@param message string
function interface.show_error(message)
    -- It cannot be shown where containers lie too deep, and is logged anyway.
    pcall(interface.ui.label, interface.ui, message, ERROR_TEXT)
end

---Gives every panel another chance.
function interface.forget_errors()
    interface.reported, interface.stopped = {}, {}
end

---@param title string
---@param thrown any
---@param started number The watchdog's clock when the panel began.
---@return string message
local function note_error(title, thrown, started)
    local is_overrun = host.is_overrun()
    if is_overrun and host.watchdog_clock() - started < 0.5 then
        -- The loop is further out.
        error(thrown, 0)
    end
    local message, trace = guard.take_captured(thrown)
    if is_overrun or thrown == "not enough memory" then
        interface.stopped[title] = message
        host.grant_time(1)
    end
    if not interface.reported[title] then
        interface.reported[title] = true
        local details = (trace ~= "" and trace .. "\n" or "") .. ("  in the panel '%s'"):format(title)
        if vm.options.runs_tools then
            log_store.write_error(message .. "\n" .. details)
        else
            guard.report(message, details)
        end
    end
    return message
end

vm.methods[CAPTURE] = function(thrown)
    return guard.capture(thrown)
end

---@param contents function
---@param ui Ui
---@param title string
vm.methods[DRAW_ALONE] = function(contents, ui, title)
    ---@type string?
    local message = interface.stopped[title]
    if not message then
        local started = host.watchdog_clock()
        local succeeded, thrown = xpcall(raw.call, guard.capture, contents, ui, title)
        message = not succeeded and note_error(title, thrown, started) or nil
    end
    if message then
        interface.show_error(message)
    end
end

return interface
