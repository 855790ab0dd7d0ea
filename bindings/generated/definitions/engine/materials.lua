---@meta engine.materials
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Materials that scripts make. Each has a name like `material:1`, which serves wherever a `Model` takes a material. Its
---maps may be files or made textures.
---@class engine.materials
local materials = {}

---Makes a material. It ends with its owner, or else with `assets.destroy`.
---@param description MaterialDescription
---@param owner Entity?
---@return string
function materials.create(description, owner) end

---A copy of a made material's fields.
---@param material string
---@return MaterialDescription
function materials.get(material) end

---Changes the given fields, and leaves the others. An empty text takes a map away.
---@param material string
---@param changes MaterialDescription
function materials.set(material, changes) end

---Changes one entry of a made material's `parameters`. With nil, the shader's own default counts again.
---@param material string
---@param name string
---@param value any?
function materials.set_parameter(material, name, value) end

return materials
