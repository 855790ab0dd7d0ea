---@meta engine.internal.store
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The host's half of the operations that also concern behaviours. `caller` is the function that errors name.
---@class engine.internal.store
local store = {}

---The names of the host's components.
---@return string[]
function store.component_names() end

---Raises unless the world may be changed now.
---@param caller string
function store.check_writable(caller) end

---Converts a value as the host's own fields of type `vector` would, or gives nil and the reason.
---@param value any
---@return vector?
---@return string?
function store.to_vector(value) end

---Converts a value as the host's own fields of type `Quat` would, or gives nil and the reason.
---@param value any
---@return Quat?
---@return string?
function store.to_quat(value) end

---Raises unless the value is a living entity.
---@param caller string
---@param entity any
function store.check_alive(caller, entity) end

---Whether the entity exists.
---@param entity Entity
---@return boolean
function store.is_alive(entity) end

---The entity's number in the order of spawning.
---@param entity Entity
---@return number
function store.serial(entity) end

---Spawns one entity with the host's components alone.
---@param caller string
---@param description any
---@return Entity
function store.spawn(caller, description) end

---Destroys an entity and its descendants.
---@param entity Entity
function store.destroy(entity) end

---The entity and its descendants, parents first.
---@param entity Entity
---@return Entity[]
function store.subtree(entity) end

---A reference to a component, or nil.
---@param entity Entity
---@param name string
---@return any
function store.get(entity, name) end

---Adds a component.
---@param entity Entity
---@param name string
---@param fields any
function store.add(entity, name, fields) end

---Removes a component, if it is there.
---@param entity Entity
---@param name string
function store.remove(entity, name) end

---The active entities with all these components, oldest first; of those in `among`, if that is given.
---@param names string[]
---@param among Entity[]?
---@return Entity[]
function store.query(names, among) end

---The entity and the host's components on it.
---@param entity Entity
---@return EntityDescription
function store.describe(entity) end

return store
