-- The project's files as a whole: listing, making and deleting them. The last two can be undone.

local assets = require("engine.assets")
local disk = require("editor.core.disk")
local documents = require("editor.core.documents")
local formats = require("editor.core.formats")
local history = require("editor.core.history")
local picker = require("editor.core.picker")
local popups = require("editor.core.popups")
local project = require("engine.project")
local shapes = require("editor.core.shapes")
local values = require("editor.core.values")
local workspaces = require("editor.core.workspaces")

local files = {
    ---@type string[]?
    listed = nil,
    ---Which documents existed only as drafts when that was made.
    drafts = "",
    epoch = -1,
}

---For when files have come or gone.
function files.forget()
    files.listed = nil
end

---The content and the behaviours, sorted, with what is yet to be saved.
---@return string[]
function files.all()
    if files.epoch ~= documents.epoch then
        local drafts = {}
        for _, document in ipairs(documents.unsaved()) do
            drafts[#drafts + 1] = document.changed[formats.REST] and not document.base[formats.REST] and document.path
                or nil
        end
        files.listed = table.concat(drafts, "\n") == files.drafts and files.listed or nil
        files.drafts, files.epoch = table.concat(drafts, "\n"), documents.epoch
    end
    if not files.listed then
        local listed = {}
        for _, folder in ipairs({ "assets", "data", "prefabs", "shaders" }) do
            for _, path in ipairs(assets.list(folder)) do
                local kind = shapes.kind_of(path)
                listed[#listed + 1] = kind and kind ~= "script" and path or nil
            end
        end
        for name, shape in pairs(shapes.project().behaviours) do
            listed[#listed + 1] = name ~= "engine.wiring" and not shape.is_system and shape.path or nil
        end
        table.sort(listed)
        files.listed = listed
    end
    return files.listed
end

---Lets the user choose a file.
---@param title string
---@param kinds string? With spaces between them. By default, any that the editor opens.
---@param choose fun(path: string)
function files.pick(title, kinds, choose)
    local choices = {}
    for _, path in ipairs(files.all()) do
        if kinds and table.find(kinds:split(" "), shapes.kind_of(path)) or not kinds and workspaces.can_open(path) then
            local folder, name = path:match("^(.*)/(.*)$")
            table.insert(choices, { text = name, detail = folder, icon = shapes.file_icon(path), value = path })
        end
    end
    picker.show(title, choices, choose)
end

---A path that the user has typed, made whole. It raises unless a new file can have it.
---@param typed string
---@param folder string Where it goes if it names none.
---@param ending string
---@return string
function files.new_path(typed, folder, ending)
    local path = typed:gsub("\\", "/"):gsub("/+", "/")
    path = (path:find("/") and "" or folder .. "/")
        .. path
        .. (path:sub(-#ending):lower() == ending:lower() and "" or ending)
    local top, known = path:match("^[^/]*"), documents.by_path[path]
    if ("/" .. path):find("/%.") or path:find('[<>:"|?*#%c]') or path:find("[ .]/") then
        error('a name does not start with a dot, and has none of < > : " | ? * #', 0)
    elseif top ~= folder:match("^[^/]*") and top ~= "assets" then
        error(("it must lie in %s/"):format(folder:match("^[^/]*")), 0)
    elseif assets.exists(path) or known and documents.exists(known) then
        error(path .. " exists already", 0)
    end
    return path
end

---@param stem string
---@param ending string
---@return string
function files.free_path(stem, ending)
    local path, number = stem .. ending, 1
    while assets.exists(path) or documents.by_path[path] and documents.exists(documents.by_path[path]) do
        number = number + 1
        path = ("%s_%d%s"):format(stem, number, ending)
    end
    return path
end

---Inside an edit: makes a file, which is on disk once it is saved.
---@param path string
---@param value table As the file is to hold it.
---@return Document
function files.create(path, value)
    local document, rest = documents.open(path), table.clone(values.plain(value))
    rest.format = 1
    if formats.is_prefab(path) then
        for id, entry in pairs(rest.entities) do
            history.put(document, id, entry)
        end
        rest.entities = nil
    end
    history.put(document, formats.REST, rest)
    documents.publish(document)
    return document
end

---Asks for a path, and makes and opens a file there.
---@param title string
---@param stem string
---@param ending string
---@param value table
---@param finish? fun(workspace: Workspace)
function files.ask_to_create(title, stem, ending, value, finish)
    popups.ask(title, "Path", files.free_path(stem, ending), "Create", function(typed)
        local path = files.new_path(typed, stem:match("^(.*)/"), ending)
        history.edit(title, function()
            files.create(path, value)
            local workspace = workspaces.open(path)
            if finish then
                finish(workspace)
            end
        end)
    end)
end

---@param base string
function files.ask_for_variant(base)
    files.ask_to_create(
        "Make a variant",
        base:gsub("%.prefab$", "_variant"),
        ".prefab",
        { entities = { root = { prefab = base } } }
    )
end

---Closes the tabs of a file that is to go.
---@param path string
function files.close(path)
    for _, workspace in ipairs(table.clone(workspaces.all)) do
        if workspace.path == path then
            workspaces.remove(workspace)
        end
    end
end

---@param path string
local function delete_now(path)
    local trashed = {}
    history.act("Delete " .. path:match("[^/]*$"), function()
        files.close(path)
        for _, own in ipairs({ path, path .. ".ron" }) do
            trashed[own] = { document = documents.by_path[own], place = project.exists(own) and documents.trash(own) }
            documents.by_path[own] = nil
            project.draft(own, nil)
            documents.note_change(own)
        end
        files.forget()
    end, function()
        for own, kept in pairs(trashed) do
            if kept.place then
                project.rename(kept.place, own)
            end
            documents.by_path[own] = kept.document
            if kept.document then
                kept.document.published = -1
            end
            documents.note_change(own)
        end
        files.forget()
    end)
end

---Asks, naming the files that use it, and then moves a file to `.moonseed/trash/`.
---@param path string
function files.ask_to_delete(path)
    documents.publish_all()
    local users = assets.users(path)
    local listed = table.concat(users, "\n    ", 1, math.min(#users, 12)) .. (#users > 12 and "\n    and more" or "")
    popups
        .create("Delete " .. path:match("[^/]*$") .. "?")
        :message(users[1] and "These use it, and will miss it:\n    " .. listed or "Nothing uses it.")
        :button("Delete", function()
            delete_now(path)
        end)
        :button("Cancel")
        :show()
end

---@param paths string[] Those that have changed on disk.
function files.follow(paths)
    for _, path in ipairs(paths) do
        shapes.is_stale = shapes.is_stale or path:find("^scripts/") ~= nil and not path:find("^scripts/editor/")
        files.forget()
    end
    disk.follow(paths, workspaces.shows)
end

return files
