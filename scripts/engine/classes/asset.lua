local asset_handles = require("engine.internal.asset_handles")
local asset_store = require("engine.internal.asset_store")
local channels = require("engine.internal.channels")
local check = require("engine.internal.check")
local handles = require("engine.classes.handle")
local owners = require("engine.internal.owners")

---An asset's handle, from `assets.load`. The asset stays loaded while a script holds it. Handles of one path are equal,
---and snapshots and saved games keep them.
---@class Asset
---@field path string What a `Model` or a material names it by.
---@field kind AssetKind What it is.
local Asset = {}
Asset.__index = Asset

---@param a Asset
---@param b Asset
---@return boolean
function Asset.__eq(a, b)
    return a.path == b.path
end

---@param asset Asset
---@return string
function Asset.__tostring(asset)
    return ("%s %s"):format(asset.kind, asset.path)
end

---What is known of it. This waits for the asset, and raises if that cannot be loaded.
---@return AssetFacts
function Asset:facts()
    check.self("Asset:facts", self, Asset)
    return check.as("Asset:facts", asset_store.facts, self.path)
end

---Calls a handler with the path each time that the asset has changed. It has an owner, as a handler of `events.on` does.
---@param handler function
---@return Handle
---@overload fun(self: Asset, owner: table|Entity, handler: function|string): Handle
function Asset:on_reload(handler, ...)
    check.self("Asset:on_reload", self, Asset)
    local owner, body = owners.split("Asset:on_reload", handler, ...)
    owners.check_handler("Asset:on_reload", owner, body)
    return handles.wrap(
        channels.subscribe("Asset:on_reload", owner, channels.GLOBAL, asset_handles.event_of(self.path), body)
    )
end

---Stops keeping the asset loaded, without waiting for the handle to be collected. The handle still works.
function Asset:release()
    check.self("Asset:release", self, Asset)
    asset_handles.by_path[self.path] = nil
    asset_handles.release_collected()
end

-- Mods reach it, as a metatable.
table.freeze(Asset)

return Asset
