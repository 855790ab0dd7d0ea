-- What is copied goes to the system's clipboard as table text, so it can be pasted into another editor, a file or a chat.

local popups = require("editor.core.popups")
local session = require("engine.session")
local table_text = require("engine.table_text")
local values = require("editor.core.values")

local PATIENCE_SECONDS = 2

local clipboard = {
    ---@type { take: fun(copied: table), since: number }?
    waiting = nil,
}

---@param ui Ui?
---@param kind "entities"|"components"|"value"
---@param value any
function clipboard.copy(ui, kind, value)
    assert(ui, "the clipboard is reached from a panel"):copy(
        table_text.write({ format = 1, [kind] = values.plain(value) })
    )
end

---The value that a user has typed. What is no table text is taken as it stands.
---@param text string
---@return any
function clipboard.read_value(text)
    local is_read, list = pcall(table_text.parse, "{" .. text .. "\n}", "the text")
    if is_read then
        return list[1]
    elseif text:find("^%s*[{\"']") then
        error(list, 0)
    end
    return text
end

---@param value any
---@return string
function clipboard.spell_value(value)
    return value == nil and ""
        or table_text.write({ value }):gsub("\n%s*", " "):gsub(", }", " }"):match("^{ ?(.-) ?} ?$")
end

---Has a function take the clipboard's content, which comes with a later frame.
---@param ui Ui?
---@param take fun(copied: table)
function clipboard.ask(ui, take)
    assert(ui, "the clipboard is reached from a panel"):paste()
    clipboard.waiting = { take = take, since = session.clock() }
end

---@param text string
---@param otherwise fun(copied: table) For what nothing has asked for.
function clipboard.deliver(text, otherwise)
    local waiting = clipboard.waiting
    clipboard.waiting = nil
    popups.try(function()
        local copied = clipboard.read_value(text)
        if type(copied) ~= "table" or not (copied.format or copied.entities or copied.components) then
            copied = { value = copied }
        end
        local take = waiting and session.clock() - waiting.since < PATIENCE_SECONDS and waiting.take or otherwise
        take(copied)
    end)
end

return clipboard
