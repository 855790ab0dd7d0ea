---@meta engine.app
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The running program.
---@class engine.app
local app = {}

---Ends the program after this tick, with an exit status from 0, the default, to 255. A spec goes on.
---@param code integer?
function app.quit(code) end

---Moonseed's version, like `1.2.3`.
---@return string
function app.engine_version() end

return app
