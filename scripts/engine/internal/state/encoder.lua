-- Spells Lua values out as data that table text can hold. `docs/saving.md` has the spellings.

local handles = require("engine.classes.handle")
local owners = require("engine.internal.owners")
local raw = require("engine.internal.raw")
local save_store = require("engine.internal.save_store")

---A table that lies deeper is written apart, as one that is held twice is, so that no file nests too deep.
local MAX_DEPTH = 24
local NOTHING = table.freeze({ ["$nil"] = true })

---@class Encoder
---@field names table<any, string>
---@field holders table<table, integer> How often each table has been met while counting.
---@field numbers table<table, integer> Those of the tables that are written apart.
---@field apart { value: table, path: string }[]
---@field lost string[]
local Encoder = {}
Encoder.__index = Encoder

---@param names table<any, string>
---@return Encoder
function Encoder.create(names)
    return setmetatable({ names = names, holders = {}, numbers = {}, apart = {}, lost = {} }, Encoder)
end

---@param bytes string
---@return string
local function to_hex(bytes)
    return (bytes:gsub(".", function(byte)
        return ("%02x"):format(byte:byte())
    end))
end

---Whether a table is written as a reference, and not by its contents.
---@param value table
---@return boolean
function Encoder:is_reference(value)
    return self.names[value] ~= nil or owners.of_instance(value) ~= nil or handles.cells[value] ~= nil
end

---Notes the tables inside one. All that is to be encoded must be counted first.
---@param holder table
function Encoder:count(holder)
    local waiting = { holder }
    ---@param value any
    local function meet(value)
        if type(value) == "table" and not self:is_reference(value) then
            self.holders[value] = (self.holders[value] or 0) + 1
            waiting[#waiting + 1] = self.holders[value] == 1 and value or nil
        end
    end
    while waiting[1] do
        for key, value in pairs(table.remove(waiting)) do
            meet(key)
            meet(value)
        end
    end
end

---@param path string
---@param what string
function Encoder:lose(path, what)
    table.insert(self.lost, ("%s: %s cannot be saved"):format(path, what))
end

---@param key any
---@return boolean
function Encoder.is_plain_key(key)
    return type(key) == "string" and not key:find("^[$@]") and utf8.len(key) ~= nil
end

---@param path string
---@param key any
---@return string
function Encoder.path_to(path, key)
    -- The path down a long chain of tables would fill the memory.
    if #path > 200 then
        return path
    end
    return type(key) == "string" and path .. "." .. key
        or ("%s[%s]"):format(path, type(key) == "table" and "table" or tostring(key))
end

---@param a { text: string }
---@param b { text: string }
---@return boolean
local function by_text(a, b)
    return a.text < b.text
end

---@param value table
---@param path string
---@param depth integer
---@return table
function Encoder:contents(value, path, depth)
    local list, encoded, others = {}, {}, {}
    while rawget(value, #list + 1) ~= nil do
        local item = self:encode(rawget(value, #list + 1), Encoder.path_to(path, #list + 1), depth + 1)
        table.insert(list, item == nil and NOTHING or item)
    end
    for key, item in pairs(value) do
        if Encoder.is_plain_key(key) then
            encoded[key] = self:encode(item, Encoder.path_to(path, key), depth + 1)
        elseif not (type(key) == "number" and list[key] ~= nil) then
            table.insert(others, { key = key, item = item, text = Encoder.path_to("", key) })
        end
    end
    table.sort(others, by_text)
    for _, other in ipairs(others) do
        local inner = Encoder.path_to(path, other.key)
        local pair =
            { key = self:encode(other.key, inner, depth + 2), value = self:encode(other.item, inner, depth + 2) }
        if pair.key ~= nil and pair.value ~= nil then
            encoded["@pairs"] = encoded["@pairs"] or {}
            table.insert(encoded["@pairs"], pair)
        end
    end
    local metatable = raw.get_metatable(value)
    encoded["@class"] = metatable and self.names[metatable]
    if metatable and not encoded["@class"] then
        self:lose(path, "a metatable that is neither a module's nor a file-level local")
    end
    if next(encoded) == nil then
        return list
    end
    encoded["@list"] = list[1] ~= nil and list or nil
    return encoded
end

---@param value table
---@param path string
---@param depth integer
---@return table?
function Encoder:table(value, path, depth)
    local owner, cell = owners.of_instance(value), handles.cells[value]
    if owner then
        return { ["$behaviour"] = save_store.key_of(owner.entity) .. ":" .. owner.name }
    elseif cell then
        return { ["$handle"] = not cell[1].is_ended and cell[1].number or 0 }
    elseif (self.holders[value] or 1) == 1 and depth < MAX_DEPTH then
        return self:contents(value, path, depth)
    elseif not self.numbers[value] then
        table.insert(self.apart, { value = value, path = path })
        self.numbers[value] = #self.apart
    end
    return { ["$table"] = self.numbers[value] }
end

---Nil for nil, and for what cannot be saved.
---@param value any
---@param path string What a report calls it.
---@param depth integer
---@return any
function Encoder:encode(value, path, depth)
    local kind = typeof(value)
    if value == nil or kind == "number" or kind == "boolean" or kind == "string" and utf8.len(value) then
        return value
    elseif kind == "string" or kind == "buffer" then
        return { ["$" .. kind] = to_hex(kind == "buffer" and buffer.tostring(value) or value) }
    elseif kind == "vector" or kind == "Quat" then
        return { ["$" .. kind:lower()] = value }
    elseif kind == "Entity" then
        return { ["$entity"] = save_store.key_of(value) }
    elseif self.names[value] then
        return { ["$named"] = self.names[value] }
    elseif type(value) == "table" then
        return self:table(value, path, depth)
    elseif type(value) == "userdata" and kind ~= "userdata" then
        return { ["$component"] = save_store.key_of(value.entity) .. ":" .. kind }
    end
    self:lose(path, kind == "function" and "a closure" or kind == "thread" and "a coroutine" or "a " .. kind)
    return nil
end

---The tables that are written apart, by number. It is for after all else has been encoded.
---@return table[]
function Encoder:finish()
    local tables = {}
    for number, entry in ipairs(self.apart) do
        tables[number] = self:contents(entry.value, entry.path, 0)
    end
    return tables
end

return Encoder
