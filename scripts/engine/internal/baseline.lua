--!native
-- Notes what a file's data looked like just after it loaded. Reloads and snapshots compare with that to tell what the
-- author has edited from what the game has changed.

local data = require("engine.internal.data")
local raw = require("engine.internal.raw")

---A file-level local, found as an upvalue of one of the file's functions.
---@class FileLocal
---@field name string
---@field holder function
---@field index integer
---@field initial any

---@class Baseline
---@field copies table<table, table> A shallow copy of each table that the file made, with its metatable.
---@field functions table<function, true> The file's functions.
---@field locals FileLocal[]
---@field buffers table<any, string> The bytes of each buffer that the file made.
---@field borrowed table<string, true> The paths of other files whose code has made functions for it, as a mixin does.

local baseline = {
    ---Stands for the metatable among a copy's keys.
    METATABLE = "\0metatable",
    ---Tables that belong to some file already, or to the engine.
    ---@type table<table, true>
    claimed = setmetatable({}, { __mode = "k" }),
    ---The functions of all baselines.
    ---@type table<function, true>
    functions = setmetatable({}, { __mode = "k" }),
}

---Keeps these tables, and those directly in them, out of every baseline.
---@param ... table
function baseline.disown(...)
    for _, outer in ipairs({ ... }) do
        baseline.claimed[outer] = true
        for _, inner in pairs(outer) do
            if type(inner) == "table" then
                baseline.claimed[inner] = true
            end
        end
    end
end

---@param original table
---@return table
function baseline.shallow_copy(original)
    -- selene: allow(manual_table_clone)
    local copy = {}
    -- `table.clone` refuses a table whose metatable is protected.
    for key, value in pairs(original) do
        copy[key] = value
    end
    copy[baseline.METATABLE] = raw.get_metatable(original)
    return copy
end

---@param module Module
---@param written any[]? What it has put into other modules' tables.
---@return Baseline
function baseline.take(module, written)
    local copies, functions, locals, buffers, borrowed = {}, {}, {}, {}, {}
    local waiting = table.clone(written or {})
    table.insert(waiting, module.value)
    for _, registration in ipairs(module.staged) do
        table.insert(waiting, registration.handler)
    end
    while #waiting > 0 do
        local value = table.remove(waiting)
        if type(value) == "function" and not functions[value] and debug.info(value, "s") == module.path then
            functions[value], baseline.functions[value] = true, true
            for index = 1, math.huge do
                local name, upvalue = raw.get_upvalue(value, index)
                if not name then
                    break
                end
                table.insert(locals, { name = name, holder = value, index = index, initial = upvalue })
                waiting[#waiting + 1] = upvalue
            end
        elseif type(value) == "function" and not baseline.functions[value] then
            borrowed[debug.info(value, "s")] = true
        elseif type(value) == "buffer" then
            buffers[value] = buffers[value] or buffer.tostring(value)
        elseif type(value) == "table" and not baseline.claimed[value] then
            if rawequal(value, module.value) or not data.identities[value] then
                baseline.claimed[value], copies[value] = true, baseline.shallow_copy(value)
                for _, item in pairs(copies[value]) do
                    waiting[#waiting + 1] = item
                end
            end
        end
    end
    return { copies = copies, functions = functions, locals = locals, buffers = buffers, borrowed = borrowed }
end

---@param file_local FileLocal
---@return any
function baseline.live_value(file_local)
    return (select(2, raw.get_upvalue(file_local.holder, file_local.index)))
end

---The file's locals by name. A name that several have, as in closures from one factory, maps to false.
---@param taken Baseline
---@return table<string, FileLocal|false>
function baseline.locals_by_name(taken)
    local by_name = {}
    for _, file_local in ipairs(taken.locals) do
        local known = by_name[file_local.name]
        by_name[file_local.name] = known == nil and file_local
            or known and data.same(known.initial, file_local.initial) and known
    end
    return by_name
end

---The locals of a name: those that a function holds, or with none given, all.
---@param taken Baseline
---@param name string
---@param holder function?
---@return FileLocal[]
function baseline.find_locals(taken, name, holder)
    local found = {}
    for _, file_local in ipairs(taken.locals) do
        if file_local.name == name and (not holder or file_local.holder == holder) then
            table.insert(found, file_local)
        end
    end
    return found
end

---Whether a table has other entries than its copy.
---@param target table
---@param initial table
---@return boolean
function baseline.differs(target, initial)
    local count = initial[baseline.METATABLE] and 1 or 0
    for key, value in pairs(target) do
        if not rawequal(value, initial[key]) and not data.same(value, initial[key]) then
            return true
        end
        count = count + 1
    end
    for _ in pairs(initial) do
        count = count - 1
    end
    return count ~= 0
end

---Whether the game has changed a table since its file loaded. Tables in `skipped` do not count, and it gains more.
---@param taken Baseline
---@param value any
---@param skipped table<table, true>
---@return boolean
function baseline.has_changed(taken, value, skipped)
    local waiting = { value }
    for _, inner in ipairs(waiting) do
        local copy = type(inner) == "table" and not skipped[inner] and taken.copies[inner]
        if copy then
            skipped[inner] = true
            if baseline.differs(inner, copy) then
                return true
            end
            for _, item in pairs(inner) do
                waiting[#waiting + 1] = type(item) == "table" and item or nil
            end
        end
    end
    return false
end

return baseline
