-- The Keys panel: every command, and the keys that run it.

local commands = require("editor.core.commands")
local look = require("editor.look")
local popups = require("editor.core.popups")
local rows = require("editor.views.rows")
local values = require("editor.core.values")

local keymap = { search = "" }

---The keys are taken from the commands that had them.
---@param command EditorCommand
---@param keys string
local function give(command, keys)
    for _, other in ipairs((commands.all())) do
        local place = table.find(commands.keys(other), keys)
        if place then
            commands.rebind(other, values.with(commands.keys(other), { place }, nil))
        end
    end
    commands.rebind(command, { keys })
end

---@param command EditorCommand
local function ask(command)
    local popup = popups.create(command.title):message("Press the keys for it, or Escape to leave it as it is.")
    popup:contents(function(ui)
        for _, keys in ipairs(ui:held().pressed) do
            local is_modifier = keys:find("%aleft$") or keys:find("%aright$")
            if not is_modifier then
                popup:close()
                return give(command, keys)
            end
        end
    end)
    popup:show()
end

---@param ui Ui
function keymap.draw(ui)
    keymap.search = ui:input("Search the keys", keymap.search, { placeholder = "Search", hides_label = true })
    local found = {}
    for _, command in ipairs((commands.all())) do
        local text = (command.title .. " " .. table.concat(commands.keys(command), " ")):lower()
        found[#found + 1] = text:find(keymap.search:lower(), 1, true) and command or nil
    end
    ui:label("Click a command to give it other keys.", look.WEAK)
    ui:list("keys", { count = #found, row_height = rows.HEIGHT }, function(_, index)
        local command = found[index]
        local text = (command.menu and command.menu .. ": " or "") .. command.title
        if rows.draw(ui, text, { icon = command.icon or "dot", detail = commands.spell_keys(command) }).clicked then
            ask(command)
        end
        ui:context_menu(function()
            if ui:button("Give it no keys") then
                commands.rebind(command, {})
            elseif ui:button("Give it its own keys again") then
                commands.rebind(command, nil)
            end
        end)
    end)
end

return keymap
