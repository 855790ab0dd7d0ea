-- Hashes the part of the simulation's state that Lua holds.

local data = require("engine.internal.data")
local instances = require("engine.internal.instances")
local level_list = require("engine.internal.level_list")
local modules = require("engine.internal.modules")
local raw = require("engine.internal.raw")
local sandbox = require("engine.internal.sandbox")
local streams = require("engine.internal.streams")
local tape = require("engine.internal.tape")

local state_hash = {}

---@param name string
---@param part table?
local function add_unless_empty(name, part)
    if part and next(part) ~= nil then
        raw.forget_hashes()
        tape.add_named_part(name, raw.hash(part, data.identities))
    end
end

---Hands the host the hashes of all behaviours' data, of the modules' data and of the random streams.
function state_hash.add_parts()
    raw.forget_hashes()
    for _, owner in ipairs(instances.all) do
        if not owner.is_ended then
            tape.add_entity_part(owner.entity, raw.hash(owner.instance, data.identities))
        end
    end
    for name, module in pairs(modules.loaded) do
        if module.initial_hash and type(module.value) == "table" then
            raw.forget_hashes()
            -- Data that is still as it loaded is code, not state: editing it should fail a replay by its effects.
            local hash = raw.hash(module.value, data.identities)
            if hash ~= module.initial_hash then
                tape.add_named_part("the data of the module " .. name, hash)
            end
        end
    end
    add_unless_empty("levels.data()", level_list.data)
    add_unless_empty("a global", sandbox.declared_data())
    tape.add_named_part("a random stream", streams.digest)
end

---@return string
function state_hash.whole()
    state_hash.add_parts()
    return tape.take_hash()
end

return state_hash
