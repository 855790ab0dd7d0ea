-- Loads and draws the scripts in `scripts/editor/`. One that is broken is reported, and tried again after the next save.

local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local interface = require("engine.internal.interface")
local modules = require("engine.internal.modules")

local SHELL = "editor.shell"

local tool_scripts = {
    ---@type table[]?
    loaded_panels = nil,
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

---@return table[]
function tool_scripts.panels()
    if not tool_scripts.loaded_panels then
        local panels = {}
        for _, path in ipairs(host.list_files("scripts/editor/panels")) do
            local name = path:match("^scripts/(.*)%.lua$")
            local panel = name and try_loading(modules.normalise(name))
            if type(panel) == "table" and type(panel.title) == "string" and type(panel.draw) == "function" then
                table.insert(panels, panel)
            elseif panel then
                guard.report(path .. ":1: a panel's file returns a table with a title and a function draw(ui)", "")
            end
        end
        tool_scripts.loaded_panels = panels
    end
    return tool_scripts.loaded_panels
end

---For the start, and for after each save.
function tool_scripts.load()
    tool_scripts.loaded_panels = nil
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
