-- What a reload does to the behaviours that are running.

local data = require("engine.internal.data")
local definitions = require("engine.internal.definitions")
local instances = require("engine.internal.instances")
local molds = require("engine.internal.molds")
local owners = require("engine.internal.owners")

local refitting = {}

---Raises if a reload would leave a module's instances without their behaviour.
---@param live Module
---@param fresh Module
function refitting.check_reloaded(live, fresh)
    if definitions.of_class[live.value] and not definitions.of_class[fresh.value] then
        error(live.path .. ":1: the file no longer returns a behaviour", 0)
    end
end

---Takes back what a failed `start` did, so that it can run again.
---@param owner InstanceOwner
function refitting.undo_start(owner)
    local undo = assert(owner.undo)
    owner.undo, owner.undone_at = nil, owners.count
    molds.set_started(owner, false)
    owners.cancel_all(owner)
    for _, entity in ipairs(undo.spawned) do
        entity:destroy()
    end
    for _, added in ipairs(undo.added) do
        if added.entity:is_alive() then
            added.entity:remove(added.component)
        end
    end
    for target, contents in pairs(undo.fields) do
        data.refill(target, contents)
    end
end

---After a reload: gives instances their new defaults, and lets all that was paused run again.
---@return string[] news
function refitting.resume_and_refit()
    local paused, news = owners.paused, {}
    owners.paused = {}
    for _, owner in ipairs(table.clone(instances.all)) do
        if owner.undo and not owner.is_ended then
            refitting.undo_start(owner)
        end
        local definition = definitions.of_class[owner.class]
        if definition ~= owner.definition then
            molds.recast(
                owner,
                definition,
                definitions.refit(owner.instance, owner.given, owner.definition, definition)
            )
            owners.cancel_nameless(owner, news)
        end
        if paused[owner] and not owner.is_started then
            table.insert(instances.unstarted, owner)
        end
    end
    for owner in pairs(paused) do
        owner.is_paused = nil
        owners.refresh(owner)
    end
    instances.rebuild_lists()
    return data.names(news)
end

---After a reload: runs `attach` again wherever it may have registered old code.
---@param affected table<string, true> Module names.
function refitting.reattach(affected)
    for _, owner in ipairs(table.clone(instances.all)) do
        local has_failed = owner.attachment and owner.attachment.is_ended
        if owner.is_started and not owner.is_ended and (affected[owner.name] or has_failed) then
            instances.attach(owner)
        end
    end
end

return refitting
