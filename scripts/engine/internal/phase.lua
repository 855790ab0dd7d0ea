-- What scripts are being run for. Only while simulating may they change the world.

local host = require("engine.internal.host")
local store = require("engine.internal.store")

local phase = {
    ---@type Phase
    current = "simulating",
}

---@param new Phase
---@return Phase previous
function phase.enter(new)
    phase.current = new
    return host.set_phase(new)
end

---Raises unless the world may be changed now.
---@param caller string
function phase.check_writable(caller)
    if phase.current ~= "simulating" then
        store.check_writable(caller)
    end
end

return phase
