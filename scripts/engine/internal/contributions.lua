-- What files write into other modules' tables as they load, as in `spells.register("fire", {...})`. That is code, like an
-- initialiser, and no part of the game's state: a saved game or a rewind must not bring an older version of it back.

local baseline = require("engine.internal.baseline")
local data = require("engine.internal.data")

---How many of a required module's tables are watched, nearest first.
local MAX_WATCHED = 256

---For each table, a box for each key that was written. An empty box stands for nil.
---@alias Writes table<table, table<any, any[]>>

local contributions = {
    ---For each table that was written to, its baseline's copy with all the writes laid over it.
    ---@type table<table, table>
    initial = {},
    ---The modules that have written, oldest first.
    ---@type Module[]
    writers = {},
}

---Notes how another module's tables are, before a loading one can write to them.
---@param loading Module
---@param required Module
function contributions.watch(loading, required)
    local taken, waiting, count = assert(required.baseline), { required.value }, 0
    for _, file_local in ipairs(taken.locals) do
        waiting[#waiting + 1] = type(file_local.initial) == "table" and file_local.initial or nil
    end
    loading.watched = loading.watched or {}
    for _, value in ipairs(waiting) do
        local copy = type(value) == "table" and count < MAX_WATCHED and taken.copies[value]
        if copy and not loading.watched[value] then
            loading.watched[value], count = { before = baseline.shallow_copy(value), initial = copy }, count + 1
            for _, item in pairs(copy) do
                waiting[#waiting + 1] = type(item) == "table" and item or nil
            end
        end
    end
end

---Works out `writes` for a module whose body has just run.
---@param module Module
---@param earlier Writes? Those of its earlier versions, which no reload takes back.
---@param outer Module[] The files that are still loading, which must not take these writes for their own.
---@return any[] written
function contributions.finish(module, earlier, outer)
    local writes, written = table.clone(earlier or {}), {}
    for target, watched in pairs(module.watched or {}) do
        local before, initial = watched.before, contributions.initial[target] or watched.initial
        for _, side in ipairs(baseline.differs(target, before) and { target, before } or {}) do
            local boxes = table.clone(writes[target] or {})
            for key in pairs(side) do
                local value = rawget(target, key)
                -- A number that the game has changed is state, and so is any that is worked out from it.
                local is_state = type(before[key]) == "number" and initial[key] ~= nil and before[key] ~= initial[key]
                if key ~= baseline.METATABLE and not is_state and not data.same(value, before[key]) then
                    boxes[key], written[#written + 1] = { value }, value
                    for _, loading in ipairs(outer) do
                        if loading.watched and loading.watched[target] then
                            loading.watched[target].before[key] = value
                        end
                    end
                end
            end
            writes[target] = next(boxes) and boxes
        end
    end
    module.watched, module.writes = nil, next(writes) and writes
    return written
end

---Makes a module's writes again.
---@param module Module
function contributions.repeat_writes(module)
    for target, boxes in pairs(module.writes or {}) do
        for key, box in pairs(table.isfrozen(target) and {} or boxes) do
            rawset(target, key, box[1])
        end
    end
end

---Works `initial` and `writers` out anew.
---@param loaded table<string, Module>
function contributions.refresh(loaded)
    local writers, initial = {}, {}
    for _, module in pairs(loaded) do
        writers[#writers + 1] = module.writes and not module.is_dormant and module or nil
    end
    table.sort(writers, function(a, b)
        return a.number < b.number
    end)
    for _, writer in ipairs(writers) do
        for target, boxes in pairs(writer.writes) do
            for _, holder in pairs(initial[target] and {} or loaded) do
                local copy = holder.baseline and holder.baseline.copies[target]
                initial[target] = copy and table.clone(copy) or initial[target]
            end
            for key, box in pairs(initial[target] and boxes or {}) do
                initial[target][key] = box[1]
            end
        end
    end
    contributions.initial, contributions.writers = initial, writers
end

---The baseline of the writer that has made a table or a function.
---@param value table|function
---@return Baseline?
function contributions.maker_of(value)
    for _, writer in ipairs(data.identities[value] and {} or contributions.writers) do
        local taken = assert(writer.baseline)
        if taken.copies[value] or taken.functions[value] then
            return taken
        end
    end
    return nil
end

return contributions
