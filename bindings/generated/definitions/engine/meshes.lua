---@meta engine.meshes
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---Meshes that scripts make. Each has a name like `mesh:1`, which serves as a `Model`'s source. Entities and their
---colliders follow its edits, and snapshots and saved games keep it.
---@class engine.meshes
local meshes = {}

---Makes a mesh. It ends with its owner, or else with `assets.destroy`.
---@param data MeshData
---@param owner Entity?
---@return string
function meshes.create(data, owner) end

---A copy of a made mesh's data.
---@param mesh string
---@return MeshData
function meshes.get(mesh) end

---Replaces all of a made mesh.
---@param mesh string
---@param data MeshData
function meshes.set(mesh, data) end

---Replaces a run of positions, from the one at `first` on. Normals that were given stay as they are.
---@param mesh string
---@param first integer
---@param positions vector[]
function meshes.move_vertices(mesh, first, positions) end

---What any model shows, in its own space, as one mesh for each piece and material. It waits for the model.
---@param source string
---@return MeshData[]
function meshes.read(source) end

return meshes
