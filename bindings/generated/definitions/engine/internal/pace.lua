---@meta engine.internal.pace
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The host's half of the timeline.
---@class engine.internal.pace
local pace = {}

---A copy of it.
---@return Pace
function pace.get() end

---Replaces it.
---@param new Pace
function pace.set(new) end

---Raises unless a test of this name can be written.
---@param name string
function pace.check_test_name(name) end

---Writes the game as it is as a recording and a spec, with the input from a position on, or with none the loop's.
---Returns the spec's path, and how many ticks it plays.
---@param name string
---@param scripts any
---@param from number?
---@return string
---@return number
function pace.write_test(name, scripts, from) end

return pace
