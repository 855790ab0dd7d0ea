---@meta engine.internal.vm
-- scripts/engine/internal/boot.lua makes this module and declares its class.

---@type engine.internal.vm
local vm

return vm
