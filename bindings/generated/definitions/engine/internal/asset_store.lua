---@meta engine.internal.asset_store
-- Written by `moonseed api` from the host's declarations.
--# selene: allow(unused_variable)

---The host's half of `engine.assets`.
---@class engine.internal.asset_store
local asset_store = {}

---Starts to load an asset and holds it. Returns its path as the database spells it, and its kind.
---@param path string
---@return string
---@return AssetKind
function asset_store.hold(path) end

---Lets go of all but these.
---@param paths table<string, boolean>
function asset_store.hold_only(paths) end

---Waits for an asset and describes it. It also takes a mesh or voxels that a script has made.
---@param path string
---@return AssetFacts
function asset_store.facts(path) end

---What a file's name says that it is.
---@param path string
---@return AssetKind?
function asset_store.kind_of(path) end

---The project's files below a folder.
---@param folder string?
---@param kind AssetKind?
---@return string[]
function asset_store.list(folder, kind) end

---Whether the project has a file.
---@param path string
---@return boolean
function asset_store.exists(path) end

---The paths that a file names.
---@param path string
---@return string[]
function asset_store.uses(path) end

---The files that name a path.
---@param path string
---@return string[]
function asset_store.users(path) end

---What is in memory.
---@return LoadedAsset[]
function asset_store.loaded() end

---How many loads have ended and begun since there was last none.
---@return integer
---@return integer
function asset_store.progress() end

---Waits for every load that has begun.
function asset_store.wait() end

---Unloads at once what nothing holds.
function asset_store.unload_unused() end

---Whether something that a script has made is still there; nil for a text that names no such thing.
---@param name string
---@return boolean?
function asset_store.has_made(name) end

---Frees something that a script has made.
---@param made string
function asset_store.destroy(made) end

---Has something that a script has made end with an entity.
---@param made string
---@param owner Entity?
function asset_store.set_owner(made, owner) end

return asset_store
