---@meta engine.internal.log_store
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Writes to the log for a script. A place is a file and a line.
---@class engine.internal.log_store
local log_store = {}

---Writes a line to standard output, and keeps it in the log.
---@param place string
---@param text string
function log_store.print(place, text) end

---Logs a text.
---@param level LogLevel
---@param place string
---@param text string
function log_store.write(level, place, text) end

---Logs a text that is an error's message, and so starts with its place.
---@param text string
function log_store.write_error(text) end

---Logs a text, and shows it for a moment.
---@param place string
---@param text string
function log_store.notify(place, text) end

return log_store
