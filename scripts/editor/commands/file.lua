local disk = require("editor.core.disk")
local documents = require("editor.core.documents")
local files = require("editor.core.files")
local importing = require("editor.views.importing")
local templates = require("editor.core.templates")
local window = require("editor.views.window")
local workspaces = require("editor.core.workspaces")

---@return Workspace?
local function in_view()
    return workspaces.current
end

---@type EditorCommand[]
local all = {}
for _, template in ipairs(templates.FILES) do
    table.insert(all, {
        id = "file.new_" .. template.id,
        title = ("New %s…"):format(template.title),
        menu = "File",
        submenu = "New",
        icon = template.icon,
        keys = template.id == "level" and { "ctrl+n" } or nil,
        run = function()
            files.ask_to_create("New " .. template.title, template.stem, template.ending, template.value)
        end,
    })
end

---@type EditorCommand[]
local others = {
    {
        id = "file.new_behaviour",
        title = "New behaviour…",
        submenu = "New",
        icon = "file-code",
        run = templates.ask_for_behaviour,
    },
    {
        id = "file.open",
        title = "Open…",
        icon = "folder-open",
        keys = { "ctrl+o" },
        run = function()
            files.pick("Open", nil, workspaces.open)
        end,
    },
    { id = "file.import", title = "Import…", icon = "import", keys = { "ctrl+i" }, run = importing.browse },
    {
        id = "file.save",
        title = "Save all",
        icon = "save",
        keys = { "ctrl+s" },
        starts_group = true,
        run = function()
            disk.save(documents.unsaved())
        end,
    },
    {
        id = "file.revert",
        title = "Go back to the saved file",
        icon = "rotate-ccw",
        when = function()
            return workspaces.current and documents.is_dirty(workspaces.current.document)
        end,
        run = function()
            disk.discard({ workspaces.current.document })
        end,
    },
    {
        id = "file.close",
        title = "Close the tab",
        icon = "x",
        keys = { "ctrl+w" },
        starts_group = true,
        when = in_view,
        run = function()
            workspaces.close(workspaces.current)
        end,
    },
    {
        id = "file.quit",
        title = "Quit",
        icon = "power",
        keys = { "ctrl+q" },
        run = function()
            window.wants_to_close = true
        end,
    },
}
for _, command in ipairs(others) do
    command.menu = "File"
    table.insert(all, command)
end

return all
