--!native
-- Calls behaviours' updates: stage by stage, bucket by bucket, oldest instance first.

local definitions = require("engine.internal.definitions")
local guard = require("engine.internal.guard")
local host = require("engine.internal.host")
local owners = require("engine.internal.owners")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local timing = require("engine.internal.timing")

---Instances share one protected call in runs of this many, and those of one behaviour in a row share a time limit.
local RUN_LENGTH = 256

local pulse = raw.pulse()

---The instances of one bucket that have one stage's method. It is lists side by side, so that the hot loop reads
---memory in order and touches no owner.
---@class UpdateList
---@field owners InstanceOwner[]
---@field instances table[]
---@field classes (table|false)[] False for one that is not running.
---@field in_order integer So many of the first are sorted by age.
---@field late table<InstanceOwner, integer> The positions of the others.

local updates = {
    STAGES = {
        "early_update",
        "update",
        "before_pose",
        "after_animation",
        "before_physics",
        "after_physics",
        "late_update",
    },
    ---For each stage, and for "frame", a list for each bucket.
    ---@type table<string, UpdateList[]>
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
            updates.lists[stage][bucket] = { owners = {}, instances = {}, classes = {}, in_order = 0, late = {} }
        end
    end
    local list = updates.lists[stage][owner.definition.bucket]
    local position = #list.owners + 1
    if list.in_order == position - 1 and (position == 1 or list.owners[position - 1].number < owner.number) then
        list.in_order = position
    else
        list.late[owner] = position
    end
    list.owners[position], list.instances[position] = owner, owner.instance
    list.classes[position] = owner.is_running and owner.class
end

---@param owner InstanceOwner
function updates.add(owner)
    for _, stage in ipairs(updates.STAGES) do
        enlist(stage, owner)
    end
    enlist("frame", owner)
end

---A search, since a map would take memory for each instance and stage.
---@param list UpdateList
---@param owner InstanceOwner
---@return integer?
local function position_in(list, owner)
    local listed, number, low, high = list.owners, owner.number, 1, list.in_order
    if high == 0 or listed[high].number < number then
        return list.late[owner]
    end
    while low < high do
        local middle = math.floor((low + high) / 2)
        if listed[middle].number < number then
            low = middle + 1
        else
            high = middle
        end
    end
    return listed[low] == owner and low or list.late[owner]
end

function owners.on_running_changed(owner)
    for _, buckets in pairs(updates.lists) do
        local list = buckets[owner.definition.bucket]
        local position = position_in(list, owner)
        if position then
            list.classes[position] = owner.is_running and owner.class
        end
    end
end

---The hot loop.
---@param list UpdateList
---@param first integer
---@param last integer
---@param stage string
---@param dt number
local function update_run(list, first, last, stage, dt)
    local listed, instances, classes = list.owners, list.instances, list.classes
    raw.prefetch(instances, first, last)
    local class, update
    for index = first, last do
        local next_class = classes[index]
        if next_class then
            if not rawequal(next_class, class) then
                class, update = next_class, next_class[stage]
                if realms.are_any then
                    realms.enter(realms.of_module[listed[index].name])
                end
                -- It must not be stopped for the time that those before it took.
                if buffer.readu8(pulse, 0) ~= 0 and guard.depth == 1 then
                    buffer.writeu8(pulse, 0, 0)
                    host.grant_time(guard.limits())
                end
            end
            owners.current = listed[index]
            update(instances[index], dt)
        end
    end
end

---Like `update_run`, and gives each behaviour its own time.
---@param list UpdateList
---@param first integer
---@param last integer
---@param stage string
---@param dt number
local function update_timed_run(list, first, last, stage, dt)
    -- The guard has counted the whole run as a call.
    timing.switch(list.owners[first].name, -1)
    while first <= last do
        local name, next_first, running = list.owners[first].name, first, 0
        while next_first <= last and list.owners[next_first].name == name do
            next_first, running = next_first + 1, running + (list.classes[next_first] and 1 or 0)
        end
        timing.switch(name, running)
        update_run(list, first, next_first - 1, stage, dt)
        first = next_first
    end
end

---@param list UpdateList
---@param stage string
---@param dt number
local function update_list(list, stage, dt)
    local first, run = 1, timing.is_on and update_timed_run or update_run
    while first <= #list.owners do
        local last = math.min(first + RUN_LENGTH - 1, #list.owners)
        local succeeded, culprit = guard.call(list.owners[first], run, list, first, last, stage, dt)
        first = (not succeeded and table.find(list.owners, culprit, first) or last) + 1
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
            for index, owner in ipairs(list.owners) do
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
