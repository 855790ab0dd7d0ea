---@meta engine.table_text
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Reads and writes the text of prefabs, data files and saved games.
---@class engine.table_text
local table_text = {}

---The table that a text holds. Nothing in it is run. An error has the line and column, after `name` if given.
---@param text string
---@param name string?
---@return any
function table_text.parse(text, name) end

---A table's one canonical text. Given the text of an earlier version, it keeps the comments of that.
---@param value any
---@param earlier string?
---@return string
function table_text.write(value, earlier) end

return table_text
