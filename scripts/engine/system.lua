local check = require("engine.internal.check")
local components = require("engine.internal.components")
local definitions = require("engine.internal.definitions")
local world = require("engine.world")

---World systems: behaviours on the root that hold state and hear when components come and go. They update after all
---other buckets. `systems` in `scripts/conf.lua` names those that start with the game.
---@class engine.system
local system = {}

---What `system.define` takes, besides all that `behaviour.define` does.
---@class SystemOptions: BehaviourOptions
---@field watches? string[] The components and behaviours to hear of.

---An instance of a system. A component also comes and goes when its entity is switched on and off.
---@class System: Behaviour
---@field added? fun(self: self, entity: Entity, component: any, name: string) Between stages, after the component's own `start`. A new system hears of all that there is.
---@field removed? fun(self: self, entity: Entity, component: any, name: string) Just before it is removed or destroyed.

---Returns the table to put the system's methods on, and to return from its file.
---@param options? SystemOptions
---@return System
function system.define(options)
    check.type("system.define", "options", options, "table?")
    options = table.clone(options or {})
    options.bucket = options.bucket or "system"
    return definitions.create_class("system.define", options)
end

---The world's one instance of a system, which is made if there is none yet.
---@generic T
---@param name `T`|table Its module's name, or its table.
---@return T
function system.get(name)
    if components.of_host[components.name("system.get", name, "name")] then
        check.fail("system.get: %s is one of the host's components, and no system", name)
    end
    return world.root():get(name) or world.root():add(name)
end

return system
