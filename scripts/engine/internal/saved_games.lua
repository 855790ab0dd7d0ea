-- What `engine.saves` does. An owner is the name of the mod whose own saved games are meant, or nil for the game's.

local between_ticks = require("engine.internal.between_ticks")
local channels = require("engine.internal.channels")
local check = require("engine.internal.check")
local data = require("engine.internal.data")
local host = require("engine.internal.host")
local kept = require("engine.internal.state.kept")
local loading = require("engine.internal.state.loading")
local phase = require("engine.internal.phase")
local save_store = require("engine.internal.save_store")
local saving = require("engine.internal.state.saving")
local table_text = require("engine.table_text")

local saved_games = {}

---@param caller string
---@param name string
local function check_name(caller, name)
    check.type(caller, "name", name, "string")
    save_store.check_name(caller, name)
end

---@param caller string
---@param name string
---@param events { done: string, failed: string }
---@param work fun(): string[]
---@return string[]?
local function attempt(caller, name, events, work)
    local is_late = false
    local _, notes = between_ticks.run(function()
        local succeeded, result = pcall(check.as, caller, work)
        if succeeded then
            channels.emit(channels.GLOBAL, events.done, name)
            return result
        elseif not is_late then
            error(result, 0)
        end
        host.warn(result --[[@as string]])
        return channels.emit(channels.GLOBAL, events.failed, name, result)
    end)
    is_late = true
    return notes
end

---@param owner string?
---@param name string
---@param info? table
---@return string[]?
function saved_games.write(owner, name, info)
    check_name("saves.write", name)
    check.type("saves.write", "info", info, "table?")
    phase.check_writable("saves.write")
    check.as("saves.write", table_text.write, info or {})
    info = data.copy(info)
    return attempt("saves.write", name, { done = "game_saved", failed = "save_failed" }, function()
        local scripts, lost = saving.encode()
        save_store.write(owner, name, scripts, info, kept.add_to(scripts))
        for _, message in ipairs(lost) do
            host.warn(message)
        end
        return lost
    end)
end

---@param owner string?
---@param name string
---@return string[]?
function saved_games.load(owner, name)
    check_name("saves.load", name)
    phase.check_writable("saves.load")
    return attempt("saves.load", name, { done = "game_loaded", failed = "load_failed" }, function()
        return loading.load(
            ("the saved game '%s'"):format(name),
            save_store.read(owner, name) or error(("there is no saved game '%s'"):format(name), 0)
        )
    end)
end

---@param owner string?
---@return { name: string, time: number }[]
function saved_games.list(owner)
    local names, times = save_store.list(owner)
    local all = {}
    for index, name in ipairs(names) do
        all[index] = { name = name, time = times[index] }
    end
    return all
end

---@param owner string?
---@param name string
---@return boolean
function saved_games.exists(owner, name)
    check_name("saves.exists", name)
    return table.find((save_store.list(owner)), name) ~= nil
end

---@param owner string?
---@param name string
---@return table? info
---@return any version_or_reason
function saved_games.info(owner, name)
    check_name("saves.info", name)
    local succeeded, file = pcall(save_store.read, owner, name)
    if not (succeeded and file) then
        return nil, file or ("there is no saved game '%s'"):format(name)
    end
    return file.info or {}, type(file.game) == "table" and file.game.version or nil
end

---@param owner string?
---@param name string
function saved_games.delete(owner, name)
    check_name("saves.delete", name)
    phase.check_writable("saves.delete")
    check.as("saves.delete", save_store.delete, owner, name)
end

---All that a saved game's file would hold now.
---@return table
function saved_games.compose()
    local scripts = saving.encode()
    return save_store.compose(scripts, kept.add_to(scripts))
end

---The functions of `engine.saves`, for a mod.
---@param owner string
---@return table<string, function>
function saved_games.for_owner(owner)
    local functions = {}
    for _, name in ipairs({ "write", "load", "list", "exists", "info", "delete" }) do
        functions[name] = function(...)
            return saved_games[name](owner, ...)
        end
    end
    return functions
end

return saved_games
