-- How the user has left a project: its tabs, and for each file the camera and what is hidden or locked. It is no part
-- of the project, so a file that cannot be read or written is passed over.

local project = require("engine.project")
local table_text = require("engine.table_text")
local values = require("editor.core.values")

local PATH = ".moonseed/editor.data"
local FORMAT = 1
---The fields of a workspace that are kept.
local KEPT = { hidden = "table", locked = "table", places = "table", model = "string" }

local desk = {
    ---@type { tabs: { path: string, kind: string }[], current: integer?, views: table<string, table> }?
    state = nil,
    ---@type string?
    written = nil,
    ---The views that this editor has had open. Another on the same project may have changed the rest.
    ---@type table<string, true>
    noted = {},
}

---@return table
local function read_file()
    local is_read, state = pcall(function()
        return table_text.parse(project.read(PATH) or "{}")
    end)
    local is_good = is_read and state.format == FORMAT and type(state.tabs) == "table" and type(state.views) == "table"
    return is_good and state or { format = FORMAT, tabs = {}, views = {} }
end

---@return table
function desk.read()
    desk.state = desk.state or read_file()
    return desk.state
end

---@param workspace Workspace
---@return table
function desk.view_of(workspace)
    local view = desk.read().views[workspace.kind_name .. " " .. workspace.path]
    return type(view) == "table" and view or {}
end

---One of the fields that are kept, as it was left.
---@param workspace Workspace
---@param name string
---@return any
function desk.kept(workspace, name)
    local value = desk.view_of(workspace)[name]
    return type(value) == KEPT[name] and value or KEPT[name] == "table" and {} or nil
end

---@param workspace Workspace
function desk.restore(workspace)
    local seen, camera = desk.view_of(workspace).camera, workspace.camera
    if values.is_numbers(seen) and #seen == 6 and seen[4] > 0 then
        camera.focus, camera.distance, camera.yaw, camera.pitch = values.to_vector(seen), seen[4], seen[5], seen[6]
    end
end

---@param workspace Workspace
function desk.note(workspace)
    local camera = workspace.camera
    local view =
        { camera = { camera.focus.x, camera.focus.y, camera.focus.z, camera.distance, camera.yaw, camera.pitch } }
    for name in pairs(KEPT) do
        view[name] = workspace[name]
    end
    local key = workspace.kind_name .. " " .. workspace.path
    desk.read().views[key], desk.noted[key] = view, true
end

---@param all Workspace[]
---@param current Workspace?
function desk.write(all, current)
    local state = desk.read()
    state.tabs, state.current = {}, table.find(all, current)
    for index, workspace in ipairs(all) do
        state.tabs[index] = { path = workspace.path, kind = workspace.kind_name }
        desk.note(workspace)
    end
    local text = table_text.write(state)
    if text ~= desk.written then
        desk.written = text
        local stored = read_file()
        stored.tabs, stored.current = state.tabs, state.current
        for key in pairs(desk.noted) do
            stored.views[key] = state.views[key]
        end
        pcall(project.write, PATH, table_text.write(stored))
    end
end

return desk
