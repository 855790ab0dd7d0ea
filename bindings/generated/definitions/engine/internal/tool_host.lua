---@meta engine.internal.tool_host
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Carries questions from the tools to the game, and commands from panels.
---@class engine.internal.tool_host
local tool_host = {}

---Raises unless this VM may use the tools' functions.
function tool_host.check_granted() end

---Has the game's VM answer.
---@param question string
---@param argument any
---@return any
function tool_host.ask(question, argument) end

---Puts a value in the mailbox, and returns what was there.
---@param value any
---@return any
function tool_host.exchange(value) end

---Has a console line run after the frame.
---@param line string
function tool_host.queue(line) end

---In a spec, the lines that are waiting.
---@return string[]
function tool_host.take_queued() end

return tool_host
