-- Keeps unsaved work in `.moonseed/autosave/`, and offers it after the editor has been killed. A file holds just the
-- units that differ from the disk, so writing one is quick in any level.

local disk = require("editor.core.disk")
local documents = require("editor.core.documents")
local history = require("editor.core.history")
local notifications = require("editor.notifications")
local popups = require("editor.core.popups")
local project = require("engine.project")
local session = require("engine.session")
local table_text = require("engine.table_text")
local values = require("editor.core.values")

local FOLDER = ".moonseed/autosave/"
local FORMAT = 1
local SECONDS_BETWEEN = 1

local recovery = {
    ---Each editor has its own, so that two on one project do not write over each other.
    path = FOLDER .. values.new_id() .. ".data",
    revision = 0,
    written_at = 0,
    has_failed = false,
}

---An editor claims this for as long as the autosave is its own.
---@param path string
---@return string
local function lock_of(path)
    return (path:gsub("data$", "lock"))
end

---@param path string
local function delete(path)
    project.delete(path)
    project.delete(lock_of(path))
end

function recovery.write()
    local files = {}
    for _, document in ipairs(documents.unsaved()) do
        local units = {}
        for key in pairs(document.changed) do
            units[key] = { base = document.base[key], edited = document.units[key] }
        end
        files[document.path] = { texels = document.texels, units = units }
    end
    if next(files) then
        session.keep_alive()
        project.claim(lock_of(recovery.path))
        project.write(recovery.path, table_text.write({ format = FORMAT, files = files }))
    else
        delete(recovery.path)
    end
end

---For each frame.
function recovery.keep_up()
    local is_due = recovery.revision ~= documents.revision and session.clock() - recovery.written_at >= SECONDS_BETWEEN
    if is_due and not history.is_in_gesture then
        local succeeded, thrown = pcall(recovery.write)
        if not (succeeded or recovery.has_failed) then
            notifications.add("Unsaved work is not being backed up\n" .. values.cause(thrown), true)
        end
        recovery.revision, recovery.written_at, recovery.has_failed = documents.revision, session.clock(), not succeeded
    end
end

---For when the editor ends, and nothing is to be offered.
function recovery.forget()
    recovery.revision, recovery.written_at = documents.revision, math.huge
    pcall(delete, recovery.path)
end

---@param files table<string, table>
---@param open fun(path: string)
local function restore(files, open)
    local disputes = {}
    history.edit("Recover unsaved work", function()
        for path, file in pairs(files) do
            local document, clashes = documents.open(path, file.texels), {}
            for key, unit in pairs(file.units) do
                history.put(document, key, disk.merge_unit(key, unit.base, unit.edited, document.units[key], clashes))
            end
            disputes[document] = clashes[1] and clashes
        end
    end)
    for document, clashes in pairs(disputes) do
        disk.ask_about(document, clashes)
    end
    recovery.write()
    documents.publish_all()
    for _, path in ipairs(values.names(files)) do
        pcall(open, path)
    end
end

---Asks about each file that another editor has left. Those of one that is still running are its own business.
---@param open fun(path: string)
function recovery.offer(open)
    for _, name in ipairs(project.browse(FOLDER)) do
        local path = FOLDER .. name
        local is_read, saved = pcall(table_text.parse, name:find("^%w+%.data$") and project.read(path) or "")
        local is_sound = is_read and saved.format == FORMAT and type(saved.files) == "table"
        if is_sound and path ~= recovery.path and project.claim(lock_of(path)) then
            popups
                .create("Unsaved work")
                :message(
                    "The editor has ended with changes that were not saved:\n    "
                        .. table.concat(values.names(saved.files), "\n    ")
                )
                :button("Recover", function()
                    restore(saved.files, open)
                    delete(path)
                end)
                :button("Discard", function()
                    documents.trash(path)
                    delete(path)
                end)
                :button("Later")
                :show()
        end
    end
end

return recovery
