---@meta engine.internal.prefab_store
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The host's half of prefabs and levels. An instance is described by `prefab` and its overrides, and behaviours come
---as one list of each one's entity, name and fields in turn.
---@class engine.internal.prefab_store
local prefab_store = {}

---The behaviours that these instances need declared; with none given, those that the world's own do.
---@param instance any?
---@return string[]
function prefab_store.undeclared(instance) end

---The names that have been declared, sorted.
---@return string[]
function prefab_store.declared() end

---Says what fields a behaviour takes, or with none, that there is no such behaviour and what to add to that news.
---@param name string
---@param fields any?
---@param hint string?
function prefab_store.declare(name, fields, hint) end

---Raises if a prefab cannot be loaded. Returns its normalised path.
---@param caller string?
---@param path string
---@return string
function prefab_store.check(caller, path) end

---Spawns an instance with the host's components, and returns its root and its behaviours.
---@param caller string
---@param instance any
---@param parent Entity?
---@return Entity
---@return any
function prefab_store.instantiate(caller, instance, parent) end

---The behaviours that the prefabs of all instances give them.
---@return any
function prefab_store.placed_behaviours() end

---Brings all instances up to their prefabs. Returns what is left to do: the behaviours `added`; for each one
---`removed` its entity and name; the entities `doomed`; and for each field `changed` its entity, behaviour, name,
---old value and new. Of those two, false is none, and a table holds the value as its first.
---@return any
function prefab_store.follow() end

---Logs what has been found in files that loaded all the same.
function prefab_store.report_warnings() end

---All that is wrong with a prefab's file.
---@param path string
---@return string[]
function prefab_store.problems(path) end

---Reads the prefabs in use among files that were saved, and returns the paths of those that differ.
---@param paths string[]
---@return string[]
function prefab_store.read_saved(paths) end

---Has what `read_saved` has read take the place of the old versions, and returns the paths.
---@return string[]
function prefab_store.accept_saved() end

---Ends a reload: drops the old versions, or goes back to them.
---@param is_good boolean
function prefab_store.settle_saved(is_good) end

---Starts to read a prefab's files in the background. Returns its size, whichever line ends it has.
---@param path string
---@return number
function prefab_store.start_reading(path) end

---Waits for `start_reading`.
function prefab_store.finish_reading() end

---Starts to load a prefab's models, and returns the size of their files.
---@param path string
---@return number
function prefab_store.load_models(path) end

---The level that the command line or else `scripts/conf.lua` names.
---@return string?
function prefab_store.first_level() end

---The entities that have no parent, oldest first.
---@return Entity[]
function prefab_store.top_level() end

---The prefab that an entity was spawned with, and its id in that.
---@param entity Entity
---@return string?
---@return string?
function prefab_store.source(entity) end

---The entity with an id in the nearest instance round another.
---@param entity Entity
---@param id string
---@return Entity?
function prefab_store.find(entity, id) end

return prefab_store
