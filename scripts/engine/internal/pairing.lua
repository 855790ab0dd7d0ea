-- Works out which tables of a file's new version stand for which of the old, and which initialisers were edited. It
-- goes by lists of what is still to do, since a file may build a chain of tables far deeper than the stack.

local baseline = require("engine.internal.baseline")
local data = require("engine.internal.data")

---@class Pairing
---@field old Baseline
---@field new Baseline
---@field replacements table<any, any>
---@field partners table<table, table> The new table for each old one.
---@field is_taken table<table, true> The new tables among those.
---@field edited table<table, true> The old tables that were edited, themselves or anywhere inside.
local Pairing = {}
Pairing.__index = Pairing

---Whether an initialiser gives what it gave before. Code does not count as data.
---@param before any
---@param after any
---@return boolean
function Pairing:is_unedited(before, after)
    if type(before) == "function" and type(after) == "function" then
        return before == after or debug.info(before, "n") == debug.info(after, "n")
    elseif type(before) ~= "table" or type(after) ~= "table" then
        return data.same(before, after)
    elseif self.partners[before] then
        return rawequal(self.partners[before], after) and not self.edited[before]
    end
    return rawequal(before, self.replacements[after] or after)
end

---@param before any
---@param after any
---@return boolean
function Pairing:can_pair(before, after)
    return type(before) == "table"
        and self.old.copies[before] ~= nil
        and self.new.copies[after or false] ~= nil
        and not (self.partners[before] or self.is_taken[after])
end

---@param old table
---@param new table
---@return boolean
local function has_same_plain_values(old, new)
    for key, value in pairs(old) do
        if type(value) ~= "table" and type(value) ~= "function" and not data.same(value, new[key]) then
            return false
        end
    end
    return true
end

---Returns the old tables that have partners, outermost first.
---@param live table
---@param fresh table
---@return table[]
function Pairing:find_partners(live, fresh)
    local found = { live }
    self.partners[live], self.is_taken[fresh] = fresh, true
    for _, outer in ipairs(found) do
        local old, new = self.old.copies[outer], self.new.copies[self.partners[outer]]
        -- A table under two keys, of which one now leads elsewhere, goes with the key that still gives its like.
        for _, must_be_alike in ipairs({ true, false }) do
            for key, before in pairs(old) do
                local after = new[key]
                if
                    self:can_pair(before, after)
                    and (not must_be_alike or has_same_plain_values(self.old.copies[before], self.new.copies[after]))
                then
                    self.partners[before], self.is_taken[after] = after, true
                    table.insert(found, before)
                end
            end
        end
    end
    return found
end

---@param paired table[]
function Pairing:find_edits(paired)
    local holders, edited = {}, {}
    for _, outer in ipairs(paired) do
        local old, new, is_edited = self.old.copies[outer], self.new.copies[self.partners[outer]], false
        for key, before in pairs(old) do
            if key ~= baseline.METATABLE then
                is_edited = is_edited or not self:is_unedited(before, new[key])
                if self.partners[before] then
                    holders[before] = holders[before] or {}
                    table.insert(holders[before], outer)
                end
            end
        end
        for key in pairs(new) do
            is_edited = is_edited or key ~= baseline.METATABLE and old[key] == nil
        end
        edited[#edited + 1] = is_edited and outer or nil
    end
    for _, inner in ipairs(edited) do
        if not self.edited[inner] then
            self.edited[inner] = true
            table.move(holders[inner] or {}, 1, #(holders[inner] or {}), #edited + 1, edited)
        end
    end
end

---@param live Module
---@param fresh Module
---@param replacements table<any, any> Those of the files that have been merged already.
---@return Pairing
function Pairing.create(live, fresh, replacements)
    local pairing = { old = live.baseline, new = fresh.baseline, replacements = replacements }
    pairing.partners, pairing.is_taken, pairing.edited = {}, {}, {}
    setmetatable(pairing, Pairing)
    if pairing:can_pair(live.value, fresh.value) then
        pairing:find_edits(pairing:find_partners(live.value, fresh.value))
    end
    return pairing
end

return Pairing
