local saved_games = require("engine.internal.saved_games")

---Saved games, in the player's data folder; in a spec, in memory. A name is any text of up to 75 bytes.
---
---Asked for inside a tick or a callback, writing and loading wait for its end. A failure is then logged, and sends the
---event `save_failed` or `load_failed` with the name and the message. Success sends `game_saved` or `game_loaded` with
---the name. A mod has saved games of its own.
---@class engine.saves
local saves = {}

---Saves the game. The old file of that name stays whole until the new one is. What a file cannot hold, such as a closure,
---is logged by its path; where the call does not wait, it also returns those messages.
---@param name string
---@param info? table Plain data for a menu to show, which `saves.info` gives back.
---@return string[]?
function saves.write(name, info)
    return saved_games.write(nil, name, info)
end

---Replaces the game with a saved one; if that fails, nothing changes. No `start` or `stop` runs, and each `attach` does.
---What the game's files no longer have is left out and logged; where the call does not wait, it also returns those
---messages.
---@param name string
---@return string[]?
function saves.load(name)
    return saved_games.load(nil, name)
end

---The saved games, newest first. `time` is when each was written, as `os.date` takes it.
---@return { name: string, time: number }[]
function saves.list()
    return saved_games.list(nil)
end

---Whether there is a saved game of a name.
---@param name string
---@return boolean
function saves.exists(name)
    return saved_games.exists(nil, name)
end

---What `write` was given as `info`, and the game's version at the time. For a file that is missing or cannot be read,
---nil and the reason.
---@param name string
---@return table? info
---@return any version_or_reason
function saves.info(name)
    return saved_games.info(nil, name)
end

---Deletes a saved game, if there is one of that name.
---@param name string
function saves.delete(name)
    saved_games.delete(nil, name)
end

return saves
