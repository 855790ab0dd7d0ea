---@meta engine.internal.tape
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Recording and replay, for the engine's Lua.
---@class engine.internal.tape
local tape = {}

---Whether the state must be hashed after this tick.
---@return boolean
function tape.wants_hashes() end

---Adds the hash of a behaviour's data to its entity's.
---@param entity Entity
---@param hash number
function tape.add_entity_part(entity, hash) end

---Adds a part that belongs to no entity. The name is what a divergence calls it.
---@param name string
---@param hash number
function tape.add_named_part(name, hash) end

---Records the state, or compares it with the recording.
function tape.end_tick() end

---The hash of the whole state, in hexadecimal.
---@return string
function tape.take_hash() end

---Notes in the recording, if one is being made, that something outside the game has affected it.
---@param kind string
---@param text string
function tape.note(kind, text) end

---Whether a recording is playing.
---@return boolean
function tape.is_playing() end

---What was typed into the console before the next tick of the recording that is playing.
---@return string[]
function tape.coming_console_lines() end

---Opens a recording in the project for playing.
---@param path string
---@param verify boolean
function tape.open(path, verify) end

---Whether the recording has no tick left, and how the run has left it, if it has.
---@return boolean
---@return string?
function tape.status() end

---Stops playing, and lets go of whatever the recording held down.
function tape.close() end

return tape
