---@meta engine.internal.prefab_files
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Reads and edits prefabs' files. `engine.prefabs` says what each function does.
---@class engine.internal.prefab_files
local prefab_files = {}

---A prefab's ids.
---@param path string
---@return string[]
function prefab_files.ids(path) end

---A field's value.
---@param path string
---@param id string
---@param field string[]
---@return any
function prefab_files.get(path, id, field) end

---The file and line that set a field.
---@param path string
---@param id string
---@param field string[]
---@return string?
---@return integer?
function prefab_files.origin(path, id, field) end

---Sets or removes a field.
---@param path string
---@param id string
---@param field string[]
---@param value any
function prefab_files.set(path, id, field, value) end

---Takes a field out of a file.
---@param path string
---@param id string
---@param field string[]
function prefab_files.revert(path, id, field) end

---Moves a field into the base, and returns its path.
---@param path string
---@param id string
---@param field string[]
---@return string
function prefab_files.apply_to_base(path, id, field) end

---Adds an entity.
---@param path string
---@param id string
---@param description any
function prefab_files.add(path, id, description) end

---Makes a prefab.
---@param path string
---@param entities any
function prefab_files.create(path, entities) end

---What saving would write.
---@param path string
---@return string
function prefab_files.text(path) end

---Writes a prefab's file, unless a recording is playing.
---@param path string
function prefab_files.save(path) end

---The paths of the prefabs with unsaved edits.
---@return string[]
function prefab_files.unsaved() end

---Drops a prefab's unsaved edits.
---@param path string
function prefab_files.discard(path) end

return prefab_files
