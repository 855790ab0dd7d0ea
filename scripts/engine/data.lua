local check = require("engine.internal.check")
local data_files = require("engine.internal.data_files")
local data_store = require("engine.internal.data_store")
local properties = require("engine.internal.properties")

---Game data, such as item tables and dialogue, from files of table text.
---@class engine.data
local data = {}

---The table in a data file, checked against a shape and with that shape's defaults filled in. It is read-only, and the
---same table for all who load it. A save changes it in place, and then sends the event `data_changed` with its path.
---@param path string Like `data/items.data`.
---@param shape? PropertyOptions Has `fields`, `items` or `values`.
---@return table
function data.load(path, shape)
    check.type("data.load", "path", path, "string")
    check.type("data.load", "shape", shape, "table?")
    shape = shape and properties.read_shape("data.load: shape", shape)
    return check.as("data.load", function()
        return data_files.load(data_store.normalise(path), shape)
    end)
end

return data
