-- Takes what a mod has left in the game's own data out of it: what its files wrote as they loaded, and its functions.

local data = require("engine.internal.data")
local instances = require("engine.internal.instances")
local level_list = require("engine.internal.level_list")
local modules = require("engine.internal.modules")
local raw = require("engine.internal.raw")
local realms = require("engine.internal.mods.realms")
local sandbox = require("engine.internal.sandbox")

local leftovers = {}

---@param leaving Module[]
---@param copies table<table, table>
local function undo_writes(leaving, copies)
    for _, module in ipairs(leaving) do
        for target, boxes in pairs(module.writes or {}) do
            for key, box in pairs(copies[target] and not table.isfrozen(target) and boxes or {}) do
                if data.same(rawget(target, key), box[1]) then
                    rawset(target, key, copies[target][key])
                end
            end
        end
        module.writes = nil
    end
end

---A list closes up, as one of listeners must.
---@param target table
---@param initial table What its file had put in it.
---@param is_doomed fun(value: any): boolean
local function clean(target, initial, is_doomed)
    local contents, length, kept, has_changed = {}, 0, 0, false
    for key, value in pairs(target) do
        has_changed = has_changed or is_doomed(key) or is_doomed(value)
        if is_doomed(value) then
            contents[key] = initial[key]
        elseif not is_doomed(key) then
            contents[key] = value
        end
    end
    while has_changed and rawget(target, length + 1) ~= nil do
        length = length + 1
    end
    for index = 1, length do
        local value = contents[index]
        contents[index] = nil
        if value ~= nil then
            kept = kept + 1
            contents[kept] = value
        end
    end
    if has_changed then
        data.refill(target, contents)
    end
end

---@param realm Realm
---@param leaving Module[] Those that stay loaded are about to be replaced, with their functions wherever those are.
function leftovers.remove(realm, leaving)
    local copies, staying, initial_locals = {}, {}, {}
    ---@type any[]
    local waiting = { level_list.data, sandbox.declared_data() }
    for name, module in pairs(modules.loaded) do
        local taken = not modules.is_engine(name) and module.baseline
        for target, copy in pairs(taken and taken.copies or {}) do
            copies[target], waiting[#waiting + 1] = copy, target
        end
        for body in pairs(taken and taken.functions or {}) do
            staying[body], initial_locals[body], waiting[#waiting + 1] = true, {}, body
        end
        for _, file_local in ipairs(taken and taken.locals or {}) do
            initial_locals[file_local.holder][file_local.index] = file_local.initial
        end
    end
    for _, owner in ipairs(instances.all) do
        waiting[#waiting + 1] = not owner.is_ended and owner.instance or nil
    end
    undo_writes(leaving, copies)
    ---@param value any
    ---@return boolean
    local function is_doomed(value)
        return type(value) == "function" and not staying[value] and realms.of_function(value) == realm
    end
    local seen = { [sandbox.globals] = true }
    for _, value in ipairs(waiting) do
        local inner = {}
        if not seen[value] and type(value) == "table" and not modules.is_engine(modules.names[value] or "") then
            clean(value, copies[value] or {}, is_doomed)
            inner[1] = raw.get_metatable(value)
            for _, item in pairs(value) do
                inner[#inner + 1] = item
            end
        elseif
            not seen[value]
            and type(value) == "function"
            and not debug.info(value, "s"):find("^scripts/engine/")
        then
            for index = 1, math.huge do
                local name, upvalue = raw.get_upvalue(value, index)
                if not name then
                    break
                elseif is_doomed(upvalue) then
                    raw.set_upvalue(value, index, (initial_locals[value] or {})[index])
                else
                    inner[#inner + 1] = upvalue
                end
            end
        end
        seen[value] = true
        for _, item in ipairs(inner) do
            waiting[#waiting + 1] = (type(item) == "table" or type(item) == "function") and not seen[item] and item
                or nil
        end
    end
end

return leftovers
