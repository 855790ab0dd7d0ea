---@meta engine.schema
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---For the editor: what components, behaviours and files may hold. A shape is a `PropertyOptions`, in which a table of
---`fields` also has their `order`, and a field that may be left out `is_optional`. Only the tools and specs may call these.
---@class engine.schema
local schema = {}

---The shape of each of the host's components by name, with the names of its `methods`.
---@return any
function schema.components() end

---The shape of what a file holds, by its name in the reference, like `MaterialDescription` or `AnimBlendNode`.
---@param name string
---@return any
function schema.of(name) end

---Loads the game's scripts in a VM of their own, and tells of them: the `config`; the shape of each of the
---`behaviours`, with its `methods` and its `path`; and the `errors` of the scripts that do not load, by module.
---@return any
function schema.project() end

return schema
