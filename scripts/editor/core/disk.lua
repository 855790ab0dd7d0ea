-- Saving, and what is to be done when a file changes on disk while it is open.

local documents = require("editor.core.documents")
local formats = require("editor.core.formats")
local history = require("editor.core.history")
local look = require("editor.look")
local notifications = require("editor.notifications")
local patch = require("engine.patch")
local popups = require("editor.core.popups")
local project = require("engine.project")
local session = require("engine.session")
local table_text = require("engine.table_text")
local values = require("editor.core.values")

---A unit that both sides have changed in one place.
---@class Clash
---@field key string
---@field theirs any The unit as it is if the disk wins.
---@field fields MergeConflict[]
---@field takes_theirs? boolean

local disk = {
    ---The documents whose clashes the user has yet to settle.
    ---@type table<Document, true>
    disputed = {},
}

---@param value any
---@return string
function disk.spell(value)
    local text = value == nil and "nothing"
        or table_text.write({ value }):gsub("%s+", " "):match("^{ ?(.-),? ?} ?$")
        or ""
    return #text > 60 and text:sub(1, (utf8.offset(text, 57) or #text + 1) - 1) .. "…" or text
end

---Merges three versions of a unit. Ours wins, and what the other side would have made of it is added to `clashes`.
---@param key string
---@param base any
---@param ours any
---@param theirs any
---@param clashes Clash[]
---@return any
function disk.merge_unit(key, base, ours, theirs, clashes)
    local merged, conflicts = patch.merge({ unit = base }, { unit = ours }, { unit = theirs })
    if conflicts[1] then
        local other = patch.merge({ unit = base }, { unit = theirs }, { unit = ours })
        table.insert(clashes, { key = key, theirs = other.unit, fields = conflicts })
    end
    return merged.unit
end

---@param ui Ui
---@param document Document
---@param clash Clash
local function draw_clash(ui, document, clash)
    local unit = document.units[clash.key] or clash.theirs
    local name = clash.key == formats.REST and document.path:match("[^/]*$")
        or type(unit) == "table" and unit.name
        or clash.key
    ui:group(function()
        clash.takes_theirs = ui:checkbox(("Take the disk's %s"):format(tostring(name)), clash.takes_theirs or false)
        for _, field in ipairs(clash.fields) do
            local place = field.path:gsub("^unit%.?", ""):gsub("^components%.", "")
            ui:label(
                ("%s: yours is %s, the disk's %s"):format(
                    place == "" and "all of it" or place,
                    disk.spell(field.ours),
                    disk.spell(field.theirs)
                ),
                look.WEAK
            )
        end
    end)
end

---@param document Document
---@param clashes Clash[]
function disk.ask_about(document, clashes)
    ---@param takes_all boolean
    local function settle(takes_all)
        history.edit("Take changes from disk", function()
            for _, clash in ipairs(clashes) do
                if takes_all or clash.takes_theirs then
                    history.put(document, clash.key, clash.theirs)
                end
            end
        end)
        disk.disputed[document] = nil
    end
    disk.disputed[document] = true
    popups
        .create("Changed on disk")
        :message(document.path .. " has changed on disk where you have edited it too. All the rest has been merged.")
        :contents(function(ui)
            ui:list(
                "clashes",
                { count = #clashes, row_height = 64, height = math.min(#clashes * 64, 300) },
                function(_, index)
                    ui:scope(function()
                        draw_clash(ui, document, clashes[index])
                    end)
                end
            )
        end, 560)
        :button("Keep mine, but for those ticked", function()
            settle(false)
        end)
        :button("Take the disk's", function()
            settle(true)
        end)
        :show()
end

---Merges what is on disk now with a document's edits. It raises if the file cannot be read.
---@param document Document
---@param may_go? boolean Whether it follows a file that has been deleted. Otherwise it stays, as unsaved work.
function disk.catch_up(document, may_go)
    if not document.texels and project.read(document.path) == document.text then
        return
    end
    session.keep_alive()
    history.seal()
    local theirs, text = formats.read(document.path, document.texels)
    local clashes, seen = {}, {}
    for _, units in ipairs((may_go or next(theirs)) and { theirs, document.base } or {}) do
        for key in pairs(units) do
            if not seen[key] and not values.equal(document.base[key], theirs[key]) then
                local ours = document.changed[key]
                    and { disk.merge_unit(key, document.base[key], document.units[key], theirs[key], clashes) }
                documents.put(document, key, (ours or { theirs[key] })[1])
            end
            seen[key] = true
        end
    end
    documents.rebase(document, theirs, text)
    if clashes[1] then
        disk.ask_about(document, clashes)
    end
end

---@param paths string[] Those that have changed on disk.
---@param is_in_use fun(document: Document): boolean
function disk.follow(paths, is_in_use)
    for _, path in ipairs(paths) do
        local document = documents.by_path[path]
        documents.note_change(path)
        if document and document.revision == 0 and not is_in_use(document) then
            documents.by_path[path] = nil
        elseif document then
            local succeeded, thrown =
                pcall(disk.catch_up, document, not (is_in_use(document) or documents.is_dirty(document)))
            if not succeeded then
                notifications.add(values.cause(thrown) .. "\nThe editor keeps the version that it had.", true)
            end
        end
    end
end

---Saves documents, and then goes on, unless one of them could not be saved.
---@param all Document[]
---@param proceed? fun()
function disk.save(all, proceed)
    history.seal()
    local failures, unread = {}, {}
    for _, document in ipairs(all) do
        local succeeded, thrown = pcall(disk.catch_up, document)
        unread[#unread + 1] = not succeeded and document or nil
        if succeeded and not disk.disputed[document] then
            succeeded, thrown = pcall(documents.write, document)
        end
        failures[#failures + 1] = not succeeded and values.cause(thrown) or nil
    end
    if not failures[1] then
        return proceed and not next(disk.disputed) and proceed()
    end
    local popup = popups.create("Not saved"):message(table.concat(failures, "\n") .. "\n\nYour edits are still here.")
    popup:button("Try again", function()
        disk.save(all, proceed)
    end)
    if unread[1] then
        popup:button("Overwrite", function()
            for _, document in ipairs(unread) do
                documents.trash(document.path)
                documents.write(document)
            end
            disk.save(all, proceed)
        end)
    end
    popup:button("Cancel"):show()
end

---Takes documents back to what is on disk, as a step that can be undone.
---@param all Document[]
function disk.discard(all)
    history.edit("Discard changes", function()
        for _, document in ipairs(all) do
            for key in pairs(table.clone(document.changed)) do
                history.put(document, key, document.base[key])
            end
        end
    end)
end

---Goes on at once if there is nothing unsaved among some documents, and else asks first.
---@param all Document[]
---@param proceed fun()
---@param discard? fun() Given, the user may also go on without saving.
function disk.ask_to_save(all, proceed, discard)
    local paths = {}
    for index, document in ipairs(all) do
        paths[index] = "    " .. document.path
    end
    if not paths[1] then
        return proceed()
    end
    local popup = popups
        .create("Unsaved changes")
        :message("These have changes that are not saved:\n" .. table.concat(paths, "\n"))
    popup:button("Save", function()
        disk.save(all, proceed)
    end)
    if discard then
        popup:button("Don't save", discard)
    end
    popup:button("Cancel"):show()
end

return disk
