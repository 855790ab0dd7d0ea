-- Takes what a mod has done out of the running game. A reload then brings back the files that it had replaced or patched.

local components = require("engine.internal.components")
local data = require("engine.internal.data")
local instances = require("engine.internal.instances")
local leftovers = require("engine.internal.mods.leftovers")
local level_list = require("engine.internal.level_list")
local mod_store = require("engine.internal.mod_store")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local prefab_files = require("engine.internal.prefab_files")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local spawning = require("engine.internal.spawning")
local watchers = require("engine.internal.watchers")

local unloading = {}

---@param realm Realm
---@param owner Owner?
local function cancel_handlers(realm, owner)
    for registration in pairs(owner and owner.registrations or {}) do
        if realms.of_function(registration.handler) == realm then
            owners.cancel(registration)
        end
    end
end

---Its levels stay, since the player would have nothing to stand on.
---@param realm Realm
local function destroy_entities(realm)
    local is_level = {}
    for _, level in ipairs(level_list.living()) do
        is_level[level.root] = true
    end
    for _, entities in ipairs({ realm.entities, mod_store.orphans() }) do
        for _, entity in ipairs(entities) do
            if not is_level[entity] then
                spawning.destroy(entity)
            end
        end
    end
end

---@param realm Realm
local function discard_edits(realm)
    for _, path in ipairs(prefab_files.unsaved()) do
        if realm.edited_prefabs and realm.edited_prefabs[path] then
            pcall(prefab_files.discard, path)
        end
    end
end

---Its files have gone already.
---@param realm Realm
function unloading.close(realm)
    local leaving, is_gone = {}, {}
    for _, name in ipairs(data.names(realms.of_module)) do
        if realms.of_module[name] == realm then
            leaving[#leaving + 1], is_gone[name] = modules.loaded[name], not modules.find(name)
        end
    end
    for _, owner in ipairs(table.clone(instances.all)) do
        if is_gone[owner.name] and not owner.is_ended then
            watchers.take_leave(owner.entity, owner.name)
            if not realm.is_stopped then
                instances.stop(owner)
            end
            instances.discard(owner)
        end
    end
    realm.is_stopped = true
    destroy_entities(realm)
    for _, owner in ipairs(instances.all) do
        cancel_handlers(realm, owner)
        cancel_handlers(realm, owner.attachment)
    end
    for _, owner in pairs(owners.of_entity) do
        cancel_handlers(realm, owner)
    end
    for name, module in pairs(modules.loaded) do
        cancel_handlers(realm, module.owner)
        cancel_handlers(realm, module.scope)
        if is_gone[name] then
            modules.unload(name)
            components.known[name] = nil
        end
    end
    leftovers.remove(realm, leaving)
    discard_edits(realm)
    realm.is_closed, realm.entities, realm.environment = true, {}, nil
    raw.bar_realm(realm.number, nil)
end

return unloading
