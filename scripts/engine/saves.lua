local between_ticks = require("engine.internal.between_ticks")
local channels = require("engine.internal.channels")
local check = require("engine.internal.check")
local data = require("engine.internal.data")
local host = require("engine.internal.host")
local loading = require("engine.internal.state.loading")
local phase = require("engine.internal.phase")
local save_store = require("engine.internal.save_store")
local saving = require("engine.internal.state.saving")
local table_text = require("engine.table_text")

---Saved games, in the player's data folder; in a spec, in memory. A name is any text of up to 75 bytes.
---
---Asked for inside a tick or a callback, writing and loading wait for its end. A failure is then logged, and sends the
---event `save_failed` or `load_failed` with the name and the message. Success sends `game_saved` or `game_loaded` with
---the name.
---@class engine.saves
local saves = {}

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

---Saves the game. The old file of that name stays whole until the new one is. What a file cannot hold, such as a closure,
---is logged by its path; where the call does not wait, it also returns those messages.
---@param name string
---@param info? table Plain data for a menu to show, which `saves.info` gives back.
---@return string[]?
function saves.write(name, info)
    check_name("saves.write", name)
    check.type("saves.write", "info", info, "table?")
    phase.check_writable("saves.write")
    check.as("saves.write", table_text.write, info or {})
    info = data.copy(info)
    return attempt("saves.write", name, { done = "game_saved", failed = "save_failed" }, function()
        local scripts, lost = saving.encode()
        save_store.write(name, scripts, info)
        for _, message in ipairs(lost) do
            host.warn(message)
        end
        return lost
    end)
end

---Replaces the game with a saved one; if that fails, nothing changes. No `start` or `stop` runs, and each `attach` does.
---What the game's files no longer have is left out and logged; where the call does not wait, it also returns those
---messages.
---@param name string
---@return string[]?
function saves.load(name)
    check_name("saves.load", name)
    phase.check_writable("saves.load")
    return attempt("saves.load", name, { done = "game_loaded", failed = "load_failed" }, function()
        return loading.load(
            ("the saved game '%s'"):format(name),
            save_store.read(name) or error(("there is no saved game '%s'"):format(name), 0)
        )
    end)
end

---The saved games, newest first. `time` is when each was written, as `os.date` takes it.
---@return { name: string, time: number }[]
function saves.list()
    local names, times = save_store.list()
    local all = {}
    for index, name in ipairs(names) do
        all[index] = { name = name, time = times[index] }
    end
    return all
end

---Whether there is a saved game of a name.
---@param name string
---@return boolean
function saves.exists(name)
    check_name("saves.exists", name)
    return table.find((save_store.list()), name) ~= nil
end

---What `write` was given as `info`, and the game's version at the time. For a file that is missing or cannot be read,
---nil and the reason.
---@param name string
---@return table? info
---@return any version_or_reason
function saves.info(name)
    check_name("saves.info", name)
    local succeeded, file = pcall(save_store.read, name)
    if not (succeeded and file) then
        return nil, file or ("there is no saved game '%s'"):format(name)
    end
    return file.info or {}, type(file.game) == "table" and file.game.version or nil
end

---Deletes a saved game, if there is one of that name.
---@param name string
function saves.delete(name)
    check_name("saves.delete", name)
    phase.check_writable("saves.delete")
    check.as("saves.delete", save_store.delete, name)
end

return saves
