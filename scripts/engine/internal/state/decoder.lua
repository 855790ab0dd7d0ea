-- Turns what the encoder wrote back into Lua values.

local handles = require("engine.classes.handle")
local names = require("engine.internal.state.names")
local quat = require("engine.quat")
local raw = require("engine.internal.raw")
local save_store = require("engine.internal.save_store")

---@class Decoder
---@field firsts table<string, Entity> What each saved number stands for.
---@field instances table<string, table> Behaviours, by their entity's number in this world and their name.
---@field tables table[] Those that were written apart.
---@field cells table<integer, table> For each registration's number, what its handles find it through.
---@field gone table<string, Entity> A handle of its own for each key that names nothing alive.
---@field gone_count integer
---@field named table<string, any>
---@field warnings string[]
local Decoder = {}
Decoder.__index = Decoder

---@param firsts table<string, Entity>
---@param warnings string[]
---@return Decoder
function Decoder.create(firsts, warnings)
    local decoder = { firsts = firsts, instances = {}, tables = {}, cells = {}, named = {}, warnings = warnings }
    decoder.gone, decoder.gone_count = {}, 0
    return setmetatable(decoder, Decoder)
end

---An entity that the game no longer has comes as one that was destroyed.
---@param key string
---@return Entity
function Decoder:entity(key)
    local number, id = key:match("^#(%d+)/(.*)$")
    local entity = save_store.find(self.firsts[number or ""], id or "") or self.gone[key]
    if not entity then
        self.gone_count = self.gone_count + 1
        entity = save_store.gone(self.gone_count)
        self.gone[key] = entity
    end
    return entity
end

---@param entity Entity
---@param name string
---@return string
function Decoder.key_of(entity, name)
    return save_store.key_of(entity) .. ":" .. name
end

---@param number integer
---@return table
function Decoder:cell(number)
    self.cells[number] = self.cells[number] or { { is_ended = true, owner = {} } }
    return self.cells[number]
end

---@param name string
---@return any
function Decoder:find(name)
    if self.named[name] == nil then
        local succeeded, found = pcall(names.find, name)
        self.named[name] = succeeded and found or false
        self.warnings[#self.warnings + 1] = not self.named[name] and ("the game no longer has %s"):format(name) or nil
    end
    return self.named[name] or nil
end

---@param hex string
---@return string
local function from_hex(hex)
    return (hex:gsub("%x%x", function(digits)
        return string.char(tonumber(digits, 16))
    end))
end

---@type table<string, fun(decoder: Decoder, spelt: any): any>
local WORDS = {
    ["$nil"] = function() end,
    ["$entity"] = Decoder.entity,
    ["$named"] = Decoder.find,
    ["$string"] = function(_, hex)
        return from_hex(hex)
    end,
    ["$buffer"] = function(_, hex)
        return buffer.fromstring(from_hex(hex))
    end,
    ["$vector"] = function(_, parts)
        return type(parts) == "table" and vector.create(parts[1], parts[2], parts[3]) or parts
    end,
    ["$quat"] = function(_, parts)
        return type(parts) == "table" and quat.create(parts[1], parts[2], parts[3], parts[4]) or parts
    end,
    ["$table"] = function(decoder, number)
        return decoder.tables[number]
    end,
    ["$handle"] = function(decoder, number)
        return handles.for_cell(decoder:cell(number))
    end,
    ["$behaviour"] = function(decoder, spelt)
        local key, name = spelt:match("^(.*):(.-)$")
        return decoder.instances[Decoder.key_of(decoder:entity(key), name)]
    end,
    ["$component"] = function(decoder, spelt)
        local key, name = spelt:match("^(.*):(.-)$")
        return save_store.component(decoder:entity(key), name)
    end,
}

---@param target table
---@param encoded table
---@return table target
function Decoder:fill(target, encoded)
    for key, item in pairs(encoded) do
        if key == "@list" then
            self:fill(target, item)
        elseif key == "@pairs" then
            for _, pair in ipairs(item) do
                local decoded = self:decode(pair.key)
                if decoded ~= nil then
                    rawset(target, decoded, self:decode(pair.value))
                end
            end
        elseif key ~= "@class" then
            rawset(target, key, self:decode(item))
        end
    end
    local class = encoded["@class"] and self:find(encoded["@class"])
    if type(class) == "table" then
        raw.set_metatable(target, class)
    end
    return target
end

---@param encoded any
---@return any
function Decoder:decode(encoded)
    if type(encoded) ~= "table" then
        return encoded
    end
    local word, spelt = next(encoded)
    if WORDS[word or ""] then
        return (WORDS[word](self, spelt))
    end
    return self:fill({}, encoded)
end

---Makes the tables that were written apart. All behaviours must be known by now, and nothing else decoded yet.
---@param encoded table[]
function Decoder:make_tables(encoded)
    for number in ipairs(encoded) do
        self.tables[number] = {}
    end
    for number, contents in ipairs(encoded) do
        self:fill(self.tables[number], contents)
    end
end

return Decoder
