-- Loads and draws the scripts in `scripts/editor/`. One that is broken is reported, and tried again after the next save.

local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local interface = require("engine.internal.interface")
local modules = require("engine.internal.modules")

local SHELL = "editor.shell"

local tool_scripts = {
    ---@type table[]?
    loaded_panels = nil,
    ---@type table<string, table[]>
    by_folder = {},
}

---@param name string
---@return any
local function try_loading(name)
    host.grant_time(1)
    local succeeded, result = xpcall(modules.require_public, guard.capture, name)
    if not succeeded then
        guard.report(guard.take_captured(result))
    end
    return succeeded and result or nil
end

---@param folder string
---@return { name: string, path: string, module: any }[]
function tool_scripts.extensions(folder)
    if not tool_scripts.by_folder[folder] then
        local found = {}
        for _, path in ipairs(host.list_files("scripts/editor/" .. folder)) do
            local name = path:match("^scripts/(.*)%.lua$")
            local module = name and try_loading(modules.normalise(name))
            found[#found + 1] = module and table.freeze({ name = name:match("[^/]*$"), path = path, module = module })
                or nil
        end
        tool_scripts.by_folder[folder] = table.freeze(found)
    end
    return tool_scripts.by_folder[folder]
end

---@return table[]
function tool_scripts.panels()
    if not tool_scripts.loaded_panels then
        local panels = {}
        for _, file in ipairs(tool_scripts.extensions("panels")) do
            local panel = file.module
            if type(panel) == "table" and type(panel.title) == "string" and type(panel.draw) == "function" then
                table.insert(panels, panel)
            else
                guard.report(file.path .. ":1: a panel's file returns a table with a title and a function draw(ui)", "")
            end
        end
        tool_scripts.loaded_panels = table.freeze(panels)
    end
    return tool_scripts.loaded_panels
end

---For the start, and for after each save.
function tool_scripts.load()
    tool_scripts.loaded_panels, tool_scripts.by_folder = nil, {}
    try_loading(SHELL)
end

function tool_scripts.draw()
    local shell = modules.values[SHELL]
    if shell then
        host.grant_time(1)
        interface.ui:contain("the tools", shell.draw)
    end
end

return tool_scripts
