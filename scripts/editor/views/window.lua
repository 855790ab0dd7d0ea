-- The editor's window: the menus and the toolbar, the dock of panels, and the status bar.

local browser = require("editor.views.browser")
local commands = require("editor.core.commands")
local dock_layout = require("editor.dock_layout")
local documents = require("editor.core.documents")
local history = require("editor.core.history")
local jobs = require("editor.core.jobs")
local keymap = require("editor.views.keymap")
local look = require("editor.look")
local playing = require("editor.core.playing")
local preferences = require("editor.preferences")
local steps = require("editor.views.steps")
local toolbox = require("editor.level.toolbox")
local tools = require("engine.tools")
local values = require("editor.core.values")
local viewport = require("editor.views.viewport")
local workspaces = require("editor.core.workspaces")

local MENUS = { "File", "Edit", "Create", "Prefab", "View", "Game" }
local LAYOUT_KEY = "editor_layout"

---What holds for all panels in one frame.
---@class EditorMoment
---@field held HeldInput
---@field seconds number
---@field is_drawn boolean

local window = { wants_game = false, wants_to_close = false }

---@return DockLayout
local function default_layout()
    local top = { parts = { { tabs = { "Hierarchy", "History" } }, { tabs = { "Viewport" } } }, share = 0.235 }
    local left = { parts = { top, { tabs = { "Assets", "Console" } } }, stacked = true, share = 0.72 }
    return { parts = { left, { tabs = { "Inspector" } } }, share = 0.745 }
end

---@return DockLayout
function window.layout()
    return preferences.get(LAYOUT_KEY, nil) or default_layout()
end

---@param layout DockLayout? Nil for the one that it starts with.
function window.arrange(layout)
    preferences.set(LAYOUT_KEY, layout)
end

---@param title string
function window.show_panel(title)
    window.arrange(dock_layout.showing(window.layout(), title))
end

---@param method string
---@return fun(ui: Ui)
local function of_workspace(method)
    return function(ui)
        local current = workspaces.current
        if current and workspaces.kind(current)[method] then
            ui:scope({ id = current.stage }, function()
                workspaces.call(current, method, ui)
            end)
        else
            ui:label(current and "This file has no parts to list." or "Nothing is open.", look.WEAK)
        end
    end
end

---The editor's own panels, and then those of `scripts/editor/panels/`.
---@return { title: string, draw: fun(ui: Ui, moment: EditorMoment) }[]
function window.panels()
    return values.joined({
        { title = "Viewport", draw = viewport.draw },
        { title = "Hierarchy", draw = of_workspace("outline") },
        { title = "Inspector", draw = of_workspace("inspect") },
        { title = "Assets", draw = browser.draw },
        { title = "History", draw = steps.draw },
        { title = "Keys", draw = keymap.draw },
    }, unpack(tools.panels()))
end

---Whether the keys are the game's.
---@return boolean
function window.is_game_in_front()
    return playing.covers(workspaces.current)
end

---@param ui Ui
local function draw_menus(ui)
    local menus, whole = table.clone(MENUS), ui:available_size().x
    for _, command in ipairs((commands.all())) do
        menus[#menus + 1] = command.menu and not table.find(menus, command.menu) and command.menu or nil
    end
    for _, menu in ipairs(menus) do
        ui:menu(menu, function()
            commands.fill_menu(ui, menu)
        end)
    end
    ui:separator()
    for _, id in ipairs({ "file.save", "edit.undo", "edit.redo" }) do
        commands.button(ui, id, true)
    end
    ui:space(math.max(ui:available_size().x - whole / 2 - 50, 8))
    for _, id in ipairs({ playing.is_playing and "game.stop" or "game.play", "game.pause", "game.step", "game.switch" }) do
        commands.button(ui, id, true)
    end
    jobs.draw(ui)
    ui:row({ from_right = true }, function()
        commands.button(ui, "view.palette", true)
    end)
end

---@param ui Ui
local function draw_status(ui)
    local current, unsaved = workspaces.current, #documents.unsaved()
    ui:row({ from_right = true }, function()
        ui:label(
            unsaved == 0 and "All saved" or unsaved == 1 and "1 unsaved file" or unsaved .. " unsaved files",
            unsaved > 0 and { colour = look.AMBER } or look.WEAK
        )
        ui:separator()
        ui:scope(function()
            if current and current.failure then
                ui:label(values.cause(current.failure), { colour = look.RED, overflow = "cut" })
            else
                local hint = history.refusal
                    or workspaces.level() and toolbox.current().hint
                    or current and workspaces.kind(current).hint
                ui:label(hint or "", { weak = true, overflow = "cut" })
            end
        end)
    end)
end

---@param ui Ui
---@param moment EditorMoment
function window.draw(ui, moment)
    -- The dock's corners are round, and must not show the picture behind them.
    ui:paint_rectangle(vector.zero, ui:available_size(), { fill = look.BACKDROP })
    ui:side("editor menus", { side = "top", margin = 4 }, function()
        ui:menu_bar(draw_menus)
    end)
    ui:side("editor status", { side = "bottom", margin = 3 }, function()
        ui:row(draw_status)
    end)
    local panels = window.panels()
    -- A layout that is damaged must not hide the menu that resets it.
    ui:contain("the layout", function()
        local arranged, is_changed = ui:dock("editor", window.layout(), function(_, title)
            for _, panel in ipairs(panels) do
                if panel.title == title then
                    return panel.draw(ui, moment)
                end
            end
            ui:label(("No file in scripts/editor/panels/ has a panel '%s'."):format(title), look.WEAK)
        end)
        if is_changed then
            window.arrange(arranged)
        end
    end)
end

return window
