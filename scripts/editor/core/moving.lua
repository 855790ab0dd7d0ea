-- Moves and renames files, as one step of the history, while some of them are open or have unsaved edits.

local assets = require("engine.assets")
local disk = require("editor.core.disk")
local documents = require("editor.core.documents")
local files = require("editor.core.files")
local formats = require("editor.core.formats")
local history = require("editor.core.history")
local project = require("engine.project")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local moving = {}

---Has the documents and the tabs follow files that have moved on disk.
---@param moves table<string, string>
local function follow_moves(moves)
    ---@param text any
    ---@return string?
    local function renamed(text)
        local path, tail = (type(text) == "string" and text or ""):match("^([^#]*)(.*)$")
        return moves[path] and moves[path] .. tail
    end
    local by_path = {}
    for path, document in pairs(documents.by_path) do
        document.path = moves[path] or path
        local is_read, base, text = pcall(formats.read, document.path, document.texels)
        for key, unit in pairs(document.texels and {} or table.clone(document.units)) do
            local new = document.changed[key] and values.map(unit, renamed) or is_read and base[key] or unit
            if is_read and document.changed[key] then
                -- The host knows more ways to name a file, such as a description's `source` beside it.
                new = disk.merge_unit(key, values.map(document.base[key], renamed), new, base[key], {})
            end
            if not values.equal(new, unit) then
                documents.put(document, key, new)
            end
        end
        if is_read then
            documents.rebase(document, base, text)
        end
        -- One that does not exist may have the path that another has just taken.
        if not by_path[document.path] or documents.exists(document) then
            by_path[document.path] = document
        end
    end
    documents.by_path = by_path
    for _, workspace in ipairs(workspaces.all) do
        workspace.path, workspace.model =
            moves[workspace.path] or workspace.path, moves[workspace.model] or workspace.model
    end
end

---@param moves table<string, string>
local function move_now(moves)
    for _, document in pairs(documents.by_path) do
        project.draft(document.path, nil)
        document.published = -1
    end
    local succeeded, thrown = pcall(project.move, moves)
    if succeeded then
        follow_moves(moves)
    end
    documents.publish_all()
    files.forget()
    if not succeeded then
        error(thrown, 0)
    end
end

---Moves files with their descriptions, and rewrites all that names them.
---@param wanted table<string, string>
function moving.move(wanted)
    local moves, back = {}, {}
    for from, to in pairs(wanted) do
        for _, ending in ipairs({ "", ".ron" }) do
            if from ~= to and assets.exists(from .. ending) then
                if assets.exists(to .. ending) and to:lower() ~= from:lower() then
                    error(to .. ending .. " exists already", 0)
                end
                moves[from .. ending], back[to .. ending] = to .. ending, from .. ending
            end
        end
    end
    if next(moves) then
        history.act("Move " .. next(wanted):match("[^/]*$"), function()
            move_now(moves)
        end, function()
            move_now(back)
        end)
    end
end

return moving
