---@meta engine.internal.save_store
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The host's half of saved games.
---@class engine.internal.save_store
local save_store = {}

---Raises unless a saved game may have this name.
---@param caller string
---@param name string
function save_store.check_name(caller, name) end

---What a saved game calls an entity.
---@param entity Entity
---@return string
function save_store.key_of(entity) end

---Adds the host's part to what Lua holds, and writes the file. `owner` is the mod whose own saved games are meant.
---@param owner string?
---@param name string
---@param scripts any
---@param info any
---@param kept any
function save_store.write(owner, name, scripts, info, kept) end

---What `read` would give after `write`, with no file.
---@param scripts any
---@param kept any
---@return any
function save_store.compose(scripts, kept) end

---All that a saved game's file holds, or nil if there is none of that name.
---@param owner string?
---@param name string
---@return any?
function save_store.read(owner, name) end

---The saved game that the command line has named, if any.
---@return any?
function save_store.read_first() end

---The names of the saved games, newest first, and when each was written.
---@param owner string?
---@return string[]
---@return number[]
function save_store.list(owner) end

---Deletes a saved game, if there is one of that name.
---@param owner string?
---@param name string
function save_store.delete(owner, name) end

---Replaces the world with a saved one. Returns what each saved number stands for, and what had to be left out.
---`scripted` has the keys of the entities with saved behaviours.
---@param shared any
---@param spawned any
---@param made any
---@param scripted string[]
---@return any
---@return string[]
function save_store.load_world(shared, spawned, made, scripted) end

---The entity with an id in what a saved number stands for, unless that is gone.
---@param first Entity?
---@param id string
---@return Entity?
function save_store.find(first, id) end

---A handle that is never alive, and another for each number.
---@param number integer
---@return Entity
function save_store.gone(number) end

---A reference to a component, whether or not the entity still has it.
---@param entity Entity
---@param name string
---@return any
function save_store.component(entity, name) end

return save_store
