-- All that the editor can be told to do. Menus, the toolbar, the keys and the palette are views of this one list.

local picker = require("editor.core.picker")
local popups = require("editor.core.popups")
local preferences = require("editor.preferences")
local tools = require("engine.tools")

---Something that the editor can be told to do.
---@class EditorCommand
---@field id string Like `edit.undo`.
---@field title string What menus and the palette call it.
---@field run fun(ui: Ui?) What it does.
---@field menu? string The menu that has it.
---@field icon? string As for `Ui:icon`.
---@field keys? string[] As for `Ui:shortcut`. The user can change them.
---@field when? fun(): any Whether it can be run just now.
---@field is_on? fun(): any Whether it shows as switched on.
---@field starts_group? boolean Whether its menu has a line above it.
---@field submenu? string The menu inside its menu that has it.

local commands = {
    ---@type { files: table, all: EditorCommand[], by_id: table<string, EditorCommand> }?
    gathered = nil,
}

---They come from the files in `scripts/editor/commands/`, and so follow a reload.
---@return EditorCommand[]
---@return table<string, EditorCommand>
function commands.all()
    local files = tools.extensions("commands")
    if not commands.gathered or commands.gathered.files ~= files then
        local all, by_id = {}, {}
        for _, file in ipairs(files) do
            local list = type(file.module) == "function" and file.module() or file.module
            for _, command in ipairs(type(list) == "table" and list or {}) do
                if type(command.id) == "string" and type(command.title) == "string" and command.run then
                    all[table.find(all, by_id[command.id]) or #all + 1], by_id[command.id] = command, command
                else
                    popups.try(error, ("%s: a command has an id, a title and a function run"):format(file.name))
                end
            end
        end
        commands.gathered = { files = files, all = all, by_id = by_id }
    end
    return commands.gathered.all, commands.gathered.by_id
end

---@param id string
---@return EditorCommand
function commands.find(id)
    return select(2, commands.all())[id] or error(("there is no command '%s'"):format(tostring(id)), 0)
end

---@param command EditorCommand
---@return string[]
function commands.keys(command)
    local own = (preferences.get("keys", nil) or {})[command.id]
    return type(own) == "table" and own or command.keys or {}
end

---@param command EditorCommand
---@param keys string[]? Nil gives it its own again.
function commands.rebind(command, keys)
    local all = table.clone(preferences.get("keys", nil) or {})
    all[command.id] = keys
    preferences.set("keys", all)
end

---@param command EditorCommand
---@return string
function commands.spell_keys(command)
    return (tostring(commands.keys(command)[1] or ""):gsub("%f[%w]%l", string.upper))
end

---@param command EditorCommand
---@return boolean
function commands.can_run(command)
    return not command.when or command.when() and true or false
end

---Returns whether it could be run.
---@param id string
---@param ui Ui?
---@return boolean
function commands.run(id, ui)
    local command = commands.find(id)
    local can_run = commands.can_run(command)
    if can_run then
        command.run(ui)
    end
    return can_run
end

---@param ui Ui
---@param id string
---@param is_icon? boolean For a toolbar, and not for a menu.
---@param hides_keys? boolean
function commands.button(ui, id, is_icon, hides_keys)
    local command = commands.find(id)
    local options = {
        enabled = commands.can_run(command),
        selected = command.is_on and command.is_on() and true or false,
        shortcut = not hides_keys and commands.spell_keys(command) or nil,
        icon = command.icon or "dot",
        hides_label = is_icon,
        flat = is_icon,
    }
    if ui:button(command.title, options) then
        popups.try(commands.run, id, ui)
    end
end

---@param ui Ui
---@param menu string
---@param submenu? string
function commands.fill_menu(ui, menu, submenu)
    local seen = {}
    for _, command in ipairs((commands.all())) do
        local is_inside = command.submenu ~= submenu
        if command.menu == menu and not (is_inside and (submenu or seen[command.submenu])) then
            if command.starts_group and next(seen) then
                ui:separator()
            end
            if is_inside then
                ui:menu(ui:icon(command.icon or "dot") .. "  " .. command.submenu, function()
                    commands.fill_menu(ui, menu, command.submenu)
                end)
            else
                commands.button(ui, command.id)
            end
            seen[command.submenu or ""] = true
        end
    end
end

---@param ui Ui
---@param pressed string[]
---@param takes_plain_keys boolean False while the keys fly the camera or play the game.
function commands.hear(ui, pressed, takes_plain_keys)
    for _, keys in ipairs(pressed) do
        -- A text field has its own undo and clipboard.
        local is_ours = keys:find("f%d+$")
            or keys:find("^ctrl.*%+[spoq]$")
            or not ui:is_typing() and (takes_plain_keys or keys:find("^ctrl"))
        for _, command in ipairs(is_ours and commands.all() or {}) do
            if table.find(commands.keys(command), keys) and commands.can_run(command) then
                -- A menu that is open still needs Escape.
                if keys ~= "escape" then
                    ui:shortcut(keys)
                end
                popups.try(command.run, ui)
                break
            end
        end
    end
end

---@param ui Ui?
function commands.show_palette(ui)
    local choices = {}
    for _, command in ipairs((commands.all())) do
        local text = (command.menu and command.menu .. ": " or "") .. command.title
        local choice =
            { text = text, detail = commands.spell_keys(command), icon = command.icon or "dot", value = command.id }
        choices[#choices + 1] = commands.can_run(command) and choice or nil
    end
    picker.show("Commands", choices, function(id)
        commands.run(id, ui)
    end)
end

return commands
