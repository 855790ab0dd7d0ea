---@meta engine.prefab_entries
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---For the editor, which holds a prefab's `entities` itself: what `engine.prefabs` does for a file, done for a table of
---just those entries that matter, with `root` among them. The behaviours are those that `schema.project` last found.
---Only the tools and specs may call these.
---@class engine.prefab_entries
local prefab_entries = {}

---The entities that the entries stand for, parents first. Each has its `id`, its `parent`'s, and the fields of its
---description; of a component, those that some file has set. It raises if they would not load.
---@param entries any
---@return any[]
function prefab_entries.resolve(entries) end

---The entries after what `prefabs.set` does.
---@param entries any
---@param id string
---@param field string[]
---@param value any
---@return any
function prefab_entries.set(entries, id, field, value) end

---The entries after what `prefabs.revert` does.
---@param entries any
---@param id string
---@param field string[]
---@return any
function prefab_entries.revert(entries, id, field) end

---For each of some fields, the file that has the last word on it: an empty text for the entries, and false for none.
---@param entries any
---@param id string
---@param fields string[][]
---@return any[]
function prefab_entries.origins(entries, id, fields) end

return prefab_entries
