-- Keeps the realms in step with the mods that are active, and puts those mods' main scripts on the root.

local components = require("engine.internal.components")
local definitions = require("engine.internal.definitions")
local guard = require("engine.internal.guard")
local hook_sites = require("engine.internal.hook_sites")
local instances = require("engine.internal.instances")
local mod_store = require("engine.internal.mod_store")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local vm = require("engine.internal.vm")

-- It hears of the realms that are over a budget.
require("engine.internal.mods.stopping")

local membership = {}

---@param name string
---@return Realm
local function open(name)
    -- A spec file is one long call of the host's, in which no mod could keep to its time.
    local realm =
        { name = name, number = raw.open_realm(name, not vm.options.runs_specs), entities = {}, counts_at = 0 }
    realms.by_name[name], realms.by_number[realm.number], realms.are_any = realm, realm, true
    return realm
end

---Returns whether other mods are active than before.
---@return boolean
function membership.follow()
    local names, is_active, has_changed = {}, {}, false
    for _, info in ipairs(vm.host_modules["engine.mods"].list()) do
        names[#names + 1], is_active[info.name] = info.is_active and info.name or nil, info.is_active
    end
    for turn = #realms.in_order, 1, -1 do
        local realm = realms.in_order[turn]
        if realm.is_withdrawn or not is_active[realm.name] then
            require("engine.internal.mods.unloading").close(realm)
            has_changed = true
        end
    end
    realms.in_order = {}
    for turn, name in ipairs(names) do
        local realm = realms.by_name[name]
        if not realm or realm.is_closed then
            realm, has_changed = open(name), true
            realm.is_new = next(modules.values) ~= nil
        end
        realm.turn, realms.in_order[turn] = turn, realm
    end
    realms.most_bytes, realms.most_entities = mod_store.budgets()
    hook_sites.reorder()
    return has_changed
end

---One that is no behaviour has done its work by loading.
---@param name string
local function place_main(name)
    local root = vm.host_modules["engine.world"].root()
    if definitions.of_class[modules.require_public(name)] and not instances.find(root, name) then
        local behaviour = components.prepare("starting the mod", name, {})
        instances.create(root, behaviour.name, behaviour.class, behaviour.values)
    end
end

---Places those that are not there yet, in load order.
function membership.place_mains()
    for _, realm in ipairs(realms.in_order) do
        local name = ("mods.%s.main"):format(realm.name)
        if not realm.is_stopped and modules.find(name) then
            realms.of_module[name] = realm
            guard.call(owners.create(name), place_main, name)
        end
    end
end

return membership
