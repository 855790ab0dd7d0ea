-- Stops a mod that has failed or is over a budget. As a rule its scripts just pause until the next save. Where the game
-- could not go on like that, its files are withdrawn too, and the game reloads without them.

local check = require("engine.internal.check")
local instances = require("engine.internal.instances")
local mod_store = require("engine.internal.mod_store")
local modules = require("engine.internal.modules")
local owners = require("engine.internal.owners")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local store = require("engine.internal.store")
local tape = require("engine.internal.tape")

local stopping = {}

---@param realm Realm
---@return Owner[]
local function owners_in(realm)
    local found = {}
    for _, owner in ipairs(instances.all) do
        found[#found + 1] = not owner.is_ended and realms.of_module[owner.name] == realm and owner or nil
    end
    for name, module in pairs(modules.loaded) do
        found[#found + 1] = realms.of_module[name] == realm and module.owner or nil
    end
    return found
end

---@param realm Realm
---@param message string
---@param trace string
---@param withdraws boolean
function stopping.stop(realm, message, trace, withdraws)
    -- The game cannot do without the scripts that it has replaced.
    withdraws = withdraws or mod_store.replaces_scripts(realm.name)
    if realm.is_withdrawn or realm.is_stopped and not withdraws then
        return
    end
    realm.is_stopped, realm.is_withdrawn = true, withdraws or nil
    for _, owner in ipairs(owners_in(realm)) do
        owners.pause(owner)
    end
    local consequence = withdraws and "is taken out until its files change" or "is stopped until a file changes"
    local details = ("%s  the mod '%s' %s, or it is switched off and on"):format(
        trace ~= "" and trace .. "\n" or "",
        realm.name,
        consequence
    )
    mod_store.stop(realm.name, message, details, withdraws)
    tape.note("mod", realm.name .. " is stopped: " .. message)
end

---Its script may still be running, and may catch whatever is raised in it.
---@param realm Realm
---@param reason string
local function stop_at_once(realm, reason)
    stopping.stop(realm, ("mods/%s: %s"):format(realm.name, reason), "", true)
    raw.bar_realm(realm.number, reason)
end

function realms.on_suspect(realm)
    if realm.is_withdrawn or realm.is_closed then
        return
    end
    local bytes, has_filled_host, bar = raw.realm_use(realm.number)
    if bytes > realms.most_bytes then
        raw.make_room()
        bytes = raw.realm_use(realm.number)
    end
    if bytes > realms.most_bytes then
        stop_at_once(
            realm,
            ("its scripts hold over their budget of %d MiB of memory"):format(realms.most_bytes / 2 ^ 20)
        )
    elseif has_filled_host then
        stop_at_once(realm, "what its scripts have made is over the budget of 512 MiB of memory")
    elseif bar then
        stopping.stop(realm, ("mods/%s: %s"):format(realm.name, bar), "", false)
    end
end

---Charges a realm for what it has just spawned, and raises if that is too much.
---@param realm Realm
---@param root Entity
function stopping.count_entities(realm, root)
    local spawned = store.subtree(root)
    table.move(spawned, 1, #spawned, #realm.entities + 1, realm.entities)
    if #realm.entities <= math.max(realm.counts_at, realms.most_entities) then
        return
    end
    local living = {}
    for _, entity in ipairs(realm.entities) do
        living[#living + 1] = store.is_alive(entity) and entity or nil
    end
    -- One that stays just under its budget must not have them all counted for each.
    realm.entities, realm.counts_at = living, #living * 1.02
    if #living > realms.most_entities then
        local reason = ("its scripts have spawned over their budget of %d entities"):format(realms.most_entities)
        stop_at_once(realm, reason)
        check.fail("%s", reason)
    end
end

---For a good save: lets the mods that were only paused run again.
function stopping.resume()
    for _, realm in ipairs(realms.in_order) do
        if realm.is_stopped and not realm.is_withdrawn then
            realm.is_stopped = nil
            raw.bar_realm(realm.number, nil)
            for _, owner in ipairs(owners_in(realm)) do
                owners.refresh(owner)
            end
        end
    end
    mod_store.resume()
end

return stopping
