--!native
-- What the game has changed in a module since it loaded. Only that is state: the rest is code, and follows the file.

local baseline = require("engine.internal.baseline")
local contributions = require("engine.internal.contributions")
local data = require("engine.internal.data")
local raw = require("engine.internal.raw")

---@class ChangedTable
---@field target table
---@field contents table
---@field was table Sealed; its first is what the file had put in it.

---@class ChangedLocal
---@field name string
---@field value any
---@field was table Sealed; its first is the `FileLocal`, and its second the `Baseline` that has that.

---@class ModuleData
---@field tables ChangedTable[]
---@field locals ChangedLocal[]
---@field buffers any[]? Those whose bytes have changed.

local METATABLE = baseline.METATABLE

local module_data = {}

---What the files have put in one of a module's tables.
---@param taken Baseline
---@param target table
---@return table? # Nil for a table that is not the module's.
function module_data.initial(taken, target)
    return taken.copies[target] and (contributions.initial[target] or taken.copies[target])
end

---@param initial table A baseline's copy.
---@return table
function module_data.initial_contents(initial)
    local contents = table.clone(initial)
    contents[METATABLE] = nil
    return contents
end

---@param taken Baseline
---@return ModuleData? # Nil if nothing has changed.
function module_data.collect(taken)
    local tables, locals, buffers
    for target, copy in pairs(taken.copies) do
        local initial = contributions.initial[target] or copy
        if baseline.differs(target, initial) then
            local contents = module_data.initial_contents(baseline.shallow_copy(target))
            tables = tables or {}
            table.insert(tables, { target = target, contents = contents, was = data.seal({ initial }) })
        end
    end
    for _, file_local in ipairs(taken.locals) do
        local _, value = raw.get_upvalue(file_local.holder, file_local.index)
        if not rawequal(value, file_local.initial) and not data.same(value, file_local.initial) then
            locals = locals or {}
            table.insert(locals, { name = file_local.name, value = value, was = data.seal({ file_local, taken }) })
        end
    end
    for target, bytes in pairs(taken.buffers) do
        if buffer.tostring(target) ~= bytes then
            buffers = buffers or {}
            table.insert(buffers, target)
        end
    end
    return (tables or locals or buffers) and { tables = tables or {}, locals = locals or {}, buffers = buffers }
end

---As in a reload, an initialiser that has been edited since wins, and a list is one value.
---@param contents table
---@param was table
---@param now table
local function take_edits(contents, was, now)
    local is_list_edited = false
    for _, side in ipairs({ was, now }) do
        for key in pairs(side) do
            if key ~= METATABLE and not data.same(was[key], now[key]) then
                contents[key], is_list_edited = now[key], is_list_edited or type(key) == "number"
            end
        end
    end
    if is_list_edited and (was[1] ~= nil or now[1] ~= nil) then
        table.move(now, 1, math.max(#contents, #was, #now), 1, contents)
    end
end

---For each table that a reload has made anew for a file-level local, the one that stood in its place.
---@param old Baseline
---@param new Baseline
---@return table<table, table>
local function find_forerunners(old, new)
    local waiting, forerunners, new_locals = {}, {}, baseline.locals_by_name(new)
    for name, file_local in pairs(baseline.locals_by_name(old)) do
        waiting[#waiting + 1] = file_local and new_locals[name] and { file_local.initial, new_locals[name].initial }
            or nil
    end
    for _, pair in ipairs(waiting) do
        local before, after = old.copies[pair[1] or false], new.copies[pair[2] or false]
        if before and after and not (old.copies[pair[2]] or forerunners[pair[2]]) then
            forerunners[pair[2]] = pair[1]
            for key, item in pairs(before) do
                waiting[#waiting + 1] = type(item) == "table" and { item, after[key] } or nil
            end
        end
    end
    return forerunners
end

---Restores the tables that a reload has taken from a module, as others may hold them, and passes their changes on to
---those that it has put in their places.
---@param old Baseline
---@param taken Baseline
---@param wanted table<table, ChangedTable>
local function restore_forerunners(old, taken, wanted)
    for target, forerunner in pairs(find_forerunners(old, taken)) do
        local changed = wanted[forerunner]
        wanted[target] = changed and { target = target, contents = table.clone(changed.contents), was = changed.was }
    end
    for target, initial in pairs(old.copies) do
        if not taken.copies[target] then
            data.refill(target, wanted[target] and wanted[target].contents or module_data.initial_contents(initial))
        end
    end
end

---@param taken Baseline The module's, as it is now.
---@param changes ModuleData?
---@param old Baseline? The module's when those were collected.
function module_data.restore(taken, changes, old)
    local wanted = {}
    for _, changed in ipairs(changes and changes.tables or {}) do
        wanted[changed.target] = changed
    end
    if old and old ~= taken then
        restore_forerunners(old, taken, wanted)
    end
    for target, bytes in pairs(taken.buffers) do
        if not table.find(changes and changes.buffers or {}, target) then
            buffer.writestring(target, 0, bytes)
        end
    end
    for target, copy in pairs(taken.copies) do
        local changed, initial = wanted[target], contributions.initial[target] or copy
        if changed then
            take_edits(changed.contents, changed.was[1], initial)
            data.refill(target, changed.contents)
        elseif baseline.differs(target, initial) then
            data.refill(target, module_data.initial_contents(initial))
        end
    end
    for _, file_local in ipairs(taken.locals) do
        raw.set_upvalue(file_local.holder, file_local.index, file_local.initial)
    end
    for _, changed in ipairs(changes and changes.locals or {}) do
        local was = changed.was[1]
        -- A reload has put the new function in the place of the one that held it.
        local file_local = changed.was[2] == taken and was or baseline.find_locals(taken, changed.name, was.holder)[1]
        if file_local and (type(was.initial) == "table" or data.same(was.initial, file_local.initial)) then
            raw.set_upvalue(file_local.holder, file_local.index, changed.value)
        end
    end
end

return module_data
