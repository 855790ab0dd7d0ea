local Asset = require("engine.classes.asset")
local asset_handles = require("engine.internal.asset_handles")
local asset_store = require("engine.internal.asset_store")
local check = require("engine.internal.check")

---The project's files and who uses which, the assets that are loaded, and the lives of those that scripts make.
---
---The event `asset_changed` is sent with the path of each asset that has been reloaded, or saved while not in use.
---@class engine.assets
local assets = {}

---Starts to load an asset in the background, and returns its handle at once. One that cannot be loaded is reported once.
---@param path string Like `assets/models/crate.glb`.
---@param kind? AssetKind Raises unless the asset is of this kind.
---@return Asset
function assets.load(path, kind)
    check.type("assets.load", "path", path, "string")
    check.type("assets.load", "kind", kind, "string?")
    local found = asset_store.kind_of(path)
    if kind and found and kind ~= found then
        check.fail("assets.load: %s is a %s, and a %s is wanted", path, found, kind)
    end
    path, found = check.as("assets.load", asset_store.hold, path)
    local asset = asset_handles.by_path[path] or table.freeze(setmetatable({ path = path, kind = found }, Asset))
    asset_handles.by_path[path] = asset
    return asset
end

---What is known of an asset, or of a mesh or voxel model that a script has made. This waits for the asset, and raises if
---that cannot be loaded.
---@param path string
---@return AssetFacts
function assets.facts(path)
    check.type("assets.facts", "path", path, "string")
    return check.as("assets.facts", asset_store.facts, path)
end

---What a file's name says that it is; nil for one that is no asset.
---@param path string
---@return AssetKind?
function assets.kind_of(path)
    check.type("assets.kind_of", "path", path, "string")
    return asset_store.kind_of(path)
end

---Whether the project has a file, or something that a script has made is still there.
---@param path string
---@return boolean
function assets.exists(path)
    check.type("assets.exists", "path", path, "string")
    return asset_store.has_made(path) or asset_store.exists(path)
end

---The paths of the project's files, loaded or not, sorted. Scripts, prefabs and data are among them.
---@param folder? string Just those below this.
---@param kind? AssetKind Just the assets of this kind.
---@return string[]
function assets.list(folder, kind)
    check.type("assets.list", "folder", folder, "string?")
    check.type("assets.list", "kind", kind, "string?")
    return check.as("assets.list", asset_store.list, folder, kind)
end

---The paths that a file names in full, the modules that it requires, and its description; sorted.
---@param path string
---@return string[]
function assets.uses(path)
    check.type("assets.uses", "path", path, "string")
    return check.as("assets.uses", asset_store.uses, path)
end

---The files that use a path, sorted. It looks at every file of the project.
---@param path string
---@return string[]
function assets.users(path)
    check.type("assets.users", "path", path, "string")
    return check.as("assets.users", asset_store.users, path)
end

---The assets that are in memory. The simulation cannot ask this; a frame callback, a panel, the console and a spec can.
---@return LoadedAsset[]
function assets.loaded()
    asset_handles.check_may_observe("assets.loaded")
    return asset_store.loaded()
end

---How many loads have ended and how many have begun, since there was last none under way; both are 0 when all is loaded.
---The simulation cannot ask this.
---@return integer ended
---@return integer begun
function assets.progress()
    asset_handles.check_may_observe("assets.progress")
    return asset_store.progress()
end

---Waits until every load that has begun has ended.
function assets.wait()
    asset_store.wait()
end

---Unloads at once what no entity, snapshot or handle holds. Otherwise that happens after ten seconds.
function assets.unload_unused()
    asset_handles.release_collected()
    asset_store.unload_unused()
end

---Frees a mesh, voxel model, texture or material that a script has made. Whatever names it goes without.
---@param made string
function assets.destroy(made)
    check.type("assets.destroy", "made", made, "string")
    check.as("assets.destroy", asset_store.destroy, made)
end

---Has something that a script has made end with an entity; with nil, with none.
---@param made string
---@param owner Entity?
function assets.set_owner(made, owner)
    check.type("assets.set_owner", "made", made, "string")
    check.as("assets.set_owner", asset_store.set_owner, made, owner)
end

return assets
