-- Whose code is running. Each mod has a realm, which its scripts' time, memory, entities and errors are charged to; the
-- game's scripts have none. A mod's scripts are known by their paths, which start with `mods/NAME/`.

local raw = require("engine.internal.raw")

---@class Realm
---@field name string
---@field number integer What the host knows it by.
---@field turn integer Its place in the load order.
---@field entities Entity[] Those that its scripts have spawned, with some that have died.
---@field counts_at integer How long that list may get before the living are counted.
---@field edited_prefabs? table<string, true> The paths of those that its scripts have edited in memory.
---@field environment? table Where its scripts look their globals up.
---@field spec_environment? table
---@field is_new? boolean It has been switched on while the game runs, and has yet to prove that it loads.
---@field is_stopped? boolean None of its callbacks run.
---@field is_withdrawn? boolean Its files are about to go too.
---@field is_closed? boolean They have gone.

local realms = {
    ---Whether there has ever been one. A game with none pays for none of this.
    are_any = false,
    ---@type table<string, Realm>
    by_name = {},
    ---@type table<integer, Realm>
    by_number = {},
    ---Those that are open, in load order.
    ---@type Realm[]
    in_order = {},
    ---By the name of a module, which is also that of its owners.
    ---@type table<string, Realm>
    of_module = {},
    ---@type Realm?
    current = nil,
    most_bytes = math.huge,
    most_entities = math.huge,
    ---Hears of one that has just run, and may be over a budget.
    ---@type fun(realm: Realm)
    on_suspect = nil,
}

---@type table<string, string|false>
local name_in_path = {}

---The name of the mod that a path lies in.
---@param path string
---@return string?
function realms.name_in(path)
    if name_in_path[path] == nil then
        name_in_path[path] = path:match("^mods/([^/]+)/") or false
    end
    return name_in_path[path] or nil
end

---@param path string
---@return Realm?
function realms.of_path(path)
    return realms.by_name[realms.name_in(path) or ""]
end

---@param body any
---@return Realm?
function realms.of_function(body)
    return type(body) == "function" and realms.of_path(debug.info(body, "s")) or nil
end

---Those that are open, for a message.
---@return string
function realms.spell_names()
    local names = {}
    for turn, realm in ipairs(realms.in_order) do
        names[turn] = realm.name
    end
    return table.concat(names, ", ")
end

---The one that holds the most, if together they hold more than the game does.
---@return Realm?
function realms.find_glutton()
    local found, most, sum = nil, 0, 0
    for _, realm in ipairs(realms.in_order) do
        local bytes = raw.realm_use(realm.number)
        found, most, sum = bytes > most and realm or found, math.max(bytes, most), sum + bytes
    end
    return sum > raw.realm_use(0) and found or nil
end

---Charges what this thread does from now on to a realm, and returns the one before.
---@param realm Realm?
---@return Realm?
function realms.enter(realm)
    local outer = realms.current
    if realms.are_any then
        realms.current = realm
        local suspect = raw.enter_realm(realm and realm.number or 0, realms.most_bytes)
        if suspect then
            realms.on_suspect(realms.by_number[suspect])
        end
    end
    return outer
end

return realms
