-- Calls behaviours' updates: stage by stage, bucket by bucket, oldest instance first.

local definitions = require("engine.internal.definitions")
local guard = require("engine.internal.guard")
local owners = require("engine.internal.owners")

---Instances share one protected call, and so one time limit, in runs of this many.
local RUN_LENGTH = 256

local updates = {
    STAGES = { "early_update", "update", "after_animation", "before_physics", "after_physics", "late_update" },
    ---For each stage, and for "frame", the instances of each bucket that have that method.
    ---@type table<string, InstanceOwner[][]>
    lists = {},
}

---@param stage string
---@param owner InstanceOwner
local function enlist(stage, owner)
    if owner.class[stage] == nil then
        return
    end
    if not updates.lists[stage] then
        updates.lists[stage] = {}
        for bucket = 1, definitions.BUCKET_COUNT do
            updates.lists[stage][bucket] = {}
        end
    end
    table.insert(updates.lists[stage][owner.definition.bucket], owner)
end

---@param owner InstanceOwner
function updates.add(owner)
    for _, stage in ipairs(updates.STAGES) do
        enlist(stage, owner)
    end
    enlist("frame", owner)
end

---The hot loop.
---@param list InstanceOwner[]
---@param first integer
---@param last integer
---@param stage string
---@param dt number
local function update_run(list, first, last, stage, dt)
    local class, update
    for index = first, last do
        local owner = list[index]
        if owner.is_running then
            if owner.class ~= class then
                class = owner.class
                update = class[stage]
            end
            owners.current = owner
            update(owner.instance, dt)
        end
    end
end

---@param list InstanceOwner[]
---@param stage string
---@param dt number
local function update_list(list, stage, dt)
    local first = 1
    while first <= #list do
        local last = math.min(first + RUN_LENGTH - 1, #list)
        local succeeded, culprit = guard.call(list[first], update_run, list, first, last, stage, dt)
        first = (not succeeded and table.find(list, culprit, first) or last) + 1
    end
end

---@param stage string
---@param dt number
---@param is_paused boolean
function updates.run(stage, dt, is_paused)
    local buckets = updates.lists[stage]
    for bucket = 1, buckets and #buckets or 0 do
        local list = buckets[bucket]
        if is_paused then
            for index, owner in ipairs(list) do
                if owner.definition.runs_while_paused then
                    guard.call(owner, update_run, list, index, index, stage, dt)
                end
            end
        else
            update_list(list, stage, dt)
        end
    end
end

return updates
