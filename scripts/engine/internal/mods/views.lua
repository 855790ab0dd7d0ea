-- The engine's modules as a mod has them: read-only copies, without what reaches past the game or writes what is not the
-- mod's own.

local check = require("engine.internal.check")
local data = require("engine.internal.data")
local mod_store = require("engine.internal.mod_store")
local modules = require("engine.internal.modules")
local vm = require("engine.internal.vm")

local FOR_TOOLS = { tools = 1, project = 1, session = 1, stage = 1, schema = 1, prefab_entries = 1 }
local FOR_SPECS = { gui_test = 1, replay = 1, ui_test = 1 }
---These write to the project, or change what the player has chosen.
local WITHHELD = {
    audio = { "set_player_volume" },
    input = { "rebind", "rebind_axis", "reset_bindings" },
    mods = { "set_enabled", "set_order", "set_trusted" },
    prefabs = { "save" },
    translation = { "set_language" },
}

local views = {
    ---By the module's name, and for one that differs from mod to mod also by the mod's.
    ---@type table<string, table>
    made = {},
}

---For each module that keeps data for the player, the functions that keep a mod's apart.
---@type table<string, fun(name: string, module: table): table>
local OWN_DATA = {
    saves = function(name)
        return require("engine.internal.saved_games").for_owner(name)
    end,
    settings = function(name, of_game)
        ---@return table
        local function stored()
            return mod_store.settings(name) or {}
        end
        return {
            get = function(key, default)
                return data.first_set(stored()[key or false], of_game.get(key, default))
            end,
            set = function(key, value)
                check.type("settings.set", "key", key, "string")
                check.as("settings.set", mod_store.store_setting, name, key, value)
            end,
            keys = function()
                return data.names(stored())
            end,
        }
    end,
}

---@param realm Realm
---@param short string The module's name, without `engine.`.
---@param module table
---@return table
local function make(realm, short, module)
    local view = table.clone(module)
    for key, own in pairs(OWN_DATA[short] and OWN_DATA[short](realm.name, module) or {}) do
        view[key] = own
    end
    for _, key in ipairs(WITHHELD[short] or {}) do
        view[key] = function()
            check.fail("%s.%s: a mod may not call this", short, key)
        end
    end
    modules.names[view], data.identities[view] = "engine." .. short, true
    return table.freeze(view)
end

---@param realm Realm
---@param name string
---@return table
function views.of(realm, name)
    local short = name:sub(#"engine." + 1)
    if FOR_TOOLS[short] or FOR_SPECS[short] and not vm.options.runs_specs then
        check.fail("require: '%s' is not for mods", name)
    end
    local module, key = modules.require_public(name), OWN_DATA[short] and name .. ":" .. realm.name or name
    if table.isfrozen(module) then
        return module
    end
    views.made[key] = views.made[key] or make(realm, short, module)
    return views.made[key]
end

return views
