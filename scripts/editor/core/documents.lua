-- The files that the editor holds, each as it is on disk and as it has been edited. Only `history` changes one.

local assets = require("engine.assets")
local formats = require("editor.core.formats")
local project = require("engine.project")
local session = require("engine.session")
local values = require("editor.core.values")

---@class Document
---@field path string
---@field texels? TexelKind For an image.
---@field units table<string, any> See `formats`.
---@field base table<string, any> The units on disk.
---@field text? string The text on disk.
---@field commented? string The last text that was read. Its comments outlive a save that has no place for them.
---@field changed table<string, true> The units that differ from those.
---@field unseen table<string, true> The units that have changed since whatever shows it last looked.
---@field revision integer Counts its changes.
---@field published integer The revision that its draft has.

local documents = {
    ---@type table<string, Document>
    by_path = {},
    ---For each path, and for them all: how often what others read there has changed.
    ---@type table<string, integer>
    versions = {},
    epoch = 0,
    ---Counts the changes to all.
    revision = 0,
    ---Those that only ever were drafts, and have been undone.
    ---@type table<Document, true>
    unmade = {},
}

---It raises if the file cannot be read. One that is not there gives a document that does not exist.
---@param path string
---@param texels? TexelKind
---@return Document
function documents.open(path, texels)
    if not documents.by_path[path] then
        session.keep_alive()
        local units, text = formats.read(path, texels)
        documents.by_path[path] = {
            path = path,
            texels = texels,
            units = units,
            base = table.clone(units),
            text = text,
            commented = text,
            changed = {},
            unseen = {},
            revision = 0,
            published = 0,
        }
    end
    return documents.by_path[path]
end

---@param document Document
---@return boolean
function documents.exists(document)
    return document.units[formats.REST] ~= nil
end

---@param document Document
---@return boolean
function documents.is_dirty(document)
    return next(document.changed) ~= nil
end

---@return Document[]
function documents.unsaved()
    local found = {}
    for _, path in ipairs(values.names(documents.by_path)) do
        found[#found + 1] = documents.is_dirty(documents.by_path[path]) and documents.by_path[path] or nil
    end
    return found
end

---@param document Document
---@param key string
---@param unit any
function documents.put(document, key, unit)
    document.units[key], document.unseen[key] = unit, true
    document.changed[key] = not values.equal(unit, document.base[key]) or nil
    document.revision, documents.revision = document.revision + 1, documents.revision + 1
end

---@param path string
function documents.note_change(path)
    documents.versions[path], documents.epoch = (documents.versions[path] or 0) + 1, documents.epoch + 1
end

---What saving would write. With nothing changed, that is the very text that was read.
---@param document Document
---@return string?
function documents.text(document)
    if not documents.is_dirty(document) then
        return document.text
    end
    session.keep_alive()
    return documents.exists(document) and formats.write(document.path, document.units, document.commented) or nil
end

---Lets assets, other prefabs and the game see a document as it is now.
---@param document Document
function documents.publish(document)
    if document.published == document.revision then
        return
    end
    local is_drafted = documents.is_dirty(document) and documents.exists(document)
    if is_drafted and document.texels then
        project.draft_image(document.path, formats.join_image(document.units))
    elseif not (documents.exists(document) or document.base[formats.REST] or document.path:find("%.ron$")) then
        documents.unmade[document] = true
    else
        project.draft(document.path, is_drafted and documents.text(document) or nil)
    end
    document.published = document.revision
    documents.note_change(document.path)
end

---@param is_left_out? fun(document: Document): boolean For those that are costly to write, and that nothing needs yet.
function documents.publish_all(is_left_out)
    for _, document in pairs(documents.by_path) do
        if document.published ~= document.revision and not (is_left_out and is_left_out(document)) then
            documents.publish(document)
        end
    end
end

---For the end of a frame, when nothing shows them any more: drops the drafts of those that have been undone. An asset
---that was still loaded would be reported as missing.
function documents.sweep()
    if next(documents.unmade) then
        assets.wait()
        assets.unload_unused()
    end
    for document in pairs(documents.unmade) do
        if not documents.exists(document) then
            project.draft(document.path, nil)
            documents.note_change(document.path)
        end
        documents.unmade[document] = nil
    end
end

---Takes a file out of the project, and keeps it. Returns where.
---@param path string
---@return string
function documents.trash(path)
    local place = (".moonseed/trash/%s/%s"):format(values.new_id(), path)
    project.rename(path, place)
    return place
end

---Has a document differ from other units on disk.
---@param document Document
---@param base table<string, any>
---@param text string?
function documents.rebase(document, base, text)
    document.base, document.text, document.commented, document.changed = base, text, text, {}
    for _, units in ipairs({ base, document.units }) do
        for key in pairs(units) do
            document.changed[key] = not values.equal(document.units[key], base[key]) or nil
        end
    end
    document.revision, documents.revision = document.revision + 1, documents.revision + 1
end

---It raises if the file cannot be written, and then nothing has changed.
---@param document Document
function documents.write(document)
    local text = not document.texels and documents.text(document) or nil
    if text then
        project.write(document.path, text)
    elseif documents.exists(document) then
        documents.publish(document)
        project.save_draft(document.path)
    elseif project.exists(document.path) then
        documents.trash(document.path)
    end
    local commented = document.commented
    documents.rebase(document, table.clone(document.units), text)
    document.commented = commented
    documents.publish(document)
end

return documents
