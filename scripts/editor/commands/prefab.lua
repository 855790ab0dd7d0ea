local copying = require("editor.level.copying")
local fields = require("editor.level.fields")
local files = require("editor.core.files")
local history = require("editor.core.history")
local popups = require("editor.core.popups")
local resolving = require("editor.level.resolving")
local selection = require("editor.level.selection")
local tree = require("editor.level.tree")
local workspaces = require("editor.core.workspaces")

---The instance that the last selected entity is, or is part of.
---@return Node?
---@return Level
local function instance()
    local level = workspaces.level()
    local node = level and level.nodes[level.selection[#level.selection] or ""]
    local whole = level and node and level.nodes[node.entry]
    return whole and whole.prefab and whole or nil, level --[[@as Level]]
end

---@return boolean
local function can_change_instance()
    local whole = instance()
    return whole ~= nil and not history.refusal and not resolving.faults[whole.prefab]
end

local function make()
    local level = assert(workspaces.level())
    local tops = selection.tops(level)
    local stem = tops[2] and "group" or tree.name(level, tops[1]):lower():gsub("[%s%p]+", "_")
    popups.ask("Make a prefab", "Path", files.free_path("prefabs/" .. stem, ".prefab"), "Make", function(typed)
        local path = files.new_path(typed, "prefabs", ".prefab")
        history.edit("Make a prefab", function()
            copying.make_prefab(level, tops, path)
        end)
    end)
end

local function apply_all()
    local whole, level = instance()
    history.edit("Apply overrides", function()
        for _, node in ipairs(table.clone(level.of_entry[assert(whole).id])) do
            for _, field in ipairs(fields.overrides(level, node)) do
                fields.apply(level, node, field)
            end
        end
        fields.apply_deletions(level, assert(whole))
    end)
end

---@type EditorCommand[]
local all = {
    {
        id = "prefab.make",
        title = "Make a prefab…",
        icon = "package-plus",
        when = function()
            local level = workspaces.level()
            return level
                and not history.refusal
                and level.selection[1]
                and (level.selection[2] or level.selection[1] ~= "root")
        end,
        run = make,
    },
    {
        id = "prefab.open",
        title = "Open the prefab",
        icon = "package-open",
        when = instance,
        run = function()
            workspaces.open(assert(instance()).prefab)
        end,
    },
    {
        id = "prefab.variant",
        title = "Make a variant…",
        icon = "git-branch",
        when = workspaces.level,
        run = function()
            local whole, level = instance()
            files.ask_for_variant(whole and whole.prefab or level.path)
        end,
    },
    {
        id = "prefab.apply",
        title = "Apply all overrides to the prefab",
        icon = "arrow-up-to-line",
        starts_group = true,
        when = can_change_instance,
        run = apply_all,
    },
    {
        id = "prefab.revert",
        title = "Revert all overrides",
        icon = "undo-2",
        when = can_change_instance,
        run = function()
            local whole, level = instance()
            local id = assert(whole).id
            history.edit("Revert overrides", function()
                local entry = table.clone(level.document.units[id])
                entry.components, entry.overrides, entry.enabled, entry.tags = nil, nil, nil, nil
                history.put(level.document, id, entry)
            end)
        end,
    },
    {
        id = "prefab.unpack",
        title = "Unpack",
        icon = "ungroup",
        when = can_change_instance,
        run = function()
            local whole, level = instance()
            history.edit("Unpack " .. tree.name(level, assert(whole)), function()
                copying.unpack(level, assert(whole).id)
                level.selection = { assert(whole).id }
            end)
        end,
    },
}
for _, command in ipairs(all) do
    command.menu = "Prefab"
end

return all
