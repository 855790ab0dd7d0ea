-- The View menu. It is a function, as it lists the panels and the tools that there are just now.

local commands = require("editor.core.commands")
local dock_layout = require("editor.dock_layout")
local hierarchy = require("editor.level.hierarchy")
local preferences = require("editor.preferences")
local selection = require("editor.level.selection")
local toolbox = require("editor.level.toolbox")
local window = require("editor.views.window")
local workspaces = require("editor.core.workspaces")

local SIDES = { { "Front", "1", 0, 0 }, { "Right", "3", math.pi / 2, 0 }, { "Top", "7", 0, -math.pi / 2 } }

---@return Workspace?
local function in_view()
    return workspaces.current
end

---@param id string
---@param title string
---@param icon string
---@param key string
---@return EditorCommand
local function preference(id, title, icon, key)
    local function is_on()
        return preferences.get(key, true)
    end
    return {
        id = id,
        title = title,
        icon = icon,
        is_on = is_on,
        run = function()
            preferences.set(key, not is_on())
        end,
    }
end

---@param id string
---@param title string
---@param icon string
---@param keys string
---@param name "hidden"|"locked"
---@return EditorCommand
local function switch(id, title, icon, keys, name)
    return {
        id = id,
        title = title,
        icon = icon,
        keys = { keys },
        when = function()
            local level = workspaces.level()
            return level and selection.tops(level)[1]
        end,
        run = function()
            local level = assert(workspaces.level())
            hierarchy.switch(level, name, selection.tops(level))
        end,
    }
end

---@param all EditorCommand[]
local function add_sides(all)
    for _, side in ipairs(SIDES) do
        table.insert(all, {
            id = "view." .. side[1]:lower(),
            title = "From the " .. side[1]:lower(),
            submenu = "Camera",
            icon = "video",
            keys = { side[2] },
            when = in_view,
            run = function()
                workspaces.current.camera.yaw, workspaces.current.camera.pitch = side[3], side[4]
            end,
        })
    end
end

---@param all EditorCommand[]
local function add_tools(all)
    for _, file in ipairs(toolbox.all()) do
        table.insert(all, {
            id = "tool." .. file.name,
            title = file.module.title,
            submenu = "Tools",
            icon = file.module.icon or "wrench",
            keys = file.module.keys,
            when = workspaces.level,
            is_on = function()
                return toolbox.chosen == file.name
            end,
            run = function()
                toolbox.chosen = file.name
            end,
        })
    end
end

---@param all EditorCommand[]
local function add_panels(all)
    for _, panel in ipairs(window.panels()) do
        table.insert(all, {
            id = "panel." .. panel.title:lower(),
            title = panel.title,
            submenu = "Panels",
            icon = "panels-top-left",
            run = function()
                window.show_panel(panel.title)
            end,
            is_on = function()
                return dock_layout.has(window.layout(), panel.title)
            end,
        })
    end
end

---@return EditorCommand[]
return function()
    ---@type EditorCommand[]
    local all = {
        {
            id = "view.palette",
            title = "Find a command…",
            icon = "search",
            keys = { "ctrl+p", "ctrl+shift+p" },
            run = commands.show_palette,
        },
        {
            id = "view.focus",
            title = "Focus",
            icon = "scan",
            keys = { "f" },
            starts_group = true,
            when = in_view,
            run = function()
                workspaces.call(workspaces.current, "frame")
            end,
        },
        preference("view.grid", "Grid", "grid-3x3", "shows_grid"),
        preference("view.icons", "Icons and wires", "lightbulb", "shows_icons"),
        switch("view.hide", "Hide or show", "eye-off", "h", "hidden"),
        switch("view.lock", "Lock or unlock", "lock", "l", "locked"),
    }
    add_sides(all)
    all[#all - #SIDES + 1].starts_group = true
    add_tools(all)
    add_panels(all)
    table.insert(all, {
        id = "view.reset",
        title = "Reset the layout",
        icon = "layout-dashboard",
        run = function()
            window.arrange(nil)
        end,
    })
    for _, command in ipairs(all) do
        command.menu = "View"
    end
    return all
end
