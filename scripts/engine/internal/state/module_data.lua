--!native
-- What the game has changed in a module since it loaded. Only that is state: the rest is code, and follows the file.

local baseline = require("engine.internal.baseline")
local data = require("engine.internal.data")
local raw = require("engine.internal.raw")

---@class ChangedTable
---@field target table
---@field contents table
---@field was table Frozen; its first is what the file had put in it.

---@class ChangedLocal
---@field name string
---@field value any
---@field was table Frozen; its first is the `FileLocal`, and its second the `Baseline` that has that.

---@class ModuleData
---@field tables ChangedTable[]
---@field locals ChangedLocal[]

local METATABLE = baseline.METATABLE

local module_data = {}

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
    local tables, locals
    for target, initial in pairs(taken.copies) do
        if baseline.differs(target, initial) then
            local contents = module_data.initial_contents(baseline.shallow_copy(target))
            tables = tables or {}
            table.insert(tables, { target = target, contents = contents, was = table.freeze({ initial }) })
        end
    end
    for _, file_local in ipairs(taken.locals) do
        local _, value = raw.get_upvalue(file_local.holder, file_local.index)
        if not rawequal(value, file_local.initial) and not data.same(value, file_local.initial) then
            locals = locals or {}
            table.insert(locals, { name = file_local.name, value = value, was = table.freeze({ file_local, taken }) })
        end
    end
    return (tables or locals) and { tables = tables or {}, locals = locals or {} }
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

---@param taken Baseline The module's, as it is now.
---@param changes ModuleData?
function module_data.restore(taken, changes)
    local wanted = {}
    for _, changed in ipairs(changes and changes.tables or {}) do
        wanted[changed.target] = changed
    end
    for target, initial in pairs(taken.copies) do
        local changed = wanted[target]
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
