-- What the inspector shows of a selection: the fields that all of it has, their values, and which file has set each.

local fields = require("editor.level.fields")
local selection = require("editor.level.selection")
local shapes = require("editor.core.shapes")
local suggestions = require("editor.level.suggestions")
local values = require("editor.core.values")

---Only so many entities are compared for values that differ.
local MAX_COMPARED = 200
local OWN = {
    { "name", { type = "string", doc = "What scripts find it by." } },
    {
        "enabled",
        { type = "boolean", default = true, doc = "Switched off, it and all inside it do nothing and are not seen." },
    },
    { "position", { type = "vector", unit = "m", default = { 0, 0, 0 }, doc = "From its parent." } },
    { "rotation", { type = "Quat", default = { 0, 0, 0, 1 }, doc = "About X, Y and Z, from its parent's." } },
    { "scale", { type = "vector", default = { 1, 1, 1 }, doc = "A factor along each of its axes." } },
    {
        "tags",
        {
            type = "table",
            items = { type = "string", default = "tag" },
            doc = "Words that scripts and wires know it by.",
        },
    },
}

---@class SheetRow
---@field keys string[]
---@field label string
---@field shape table
---@field value any
---@field is_mixed boolean
---@field origin string|false

---@class SheetSection
---@field name? string The component's.
---@field shape? table
---@field origin? string|false
---@field rows SheetRow[]

local sheet = {}

---@param nodes Node[]
---@param keys string[]
---@param shape table
---@return SheetRow
local function make_row(nodes, keys, shape)
    local value, is_mixed = values.plain(fields.get(nodes[#nodes], keys)), false
    for index = 1, math.min(#nodes - 1, MAX_COMPARED) do
        is_mixed = is_mixed or not values.equal(value, values.plain(fields.get(nodes[index], keys)))
    end
    local suggest = keys[3] and suggestions[keys[2] .. "." .. keys[3]]
    shape = suggest and values.with(shape, { "suggest" }, suggest) or shape
    return {
        keys = keys,
        label = values.label(keys[#keys]),
        shape = shape,
        value = value,
        is_mixed = is_mixed,
        origin = false,
    }
end

---@param nodes Node[]
---@return string[]
local function shared_components(nodes)
    local of_host, of_scripts = {}, {}
    for _, name in ipairs(values.names(nodes[#nodes].components)) do
        local is_shared = true
        for _, node in ipairs(nodes) do
            is_shared = is_shared and node.components[name] ~= nil
        end
        if is_shared then
            table.insert(
                shapes.of_host[name] and of_host or of_scripts,
                shapes.is_telling(name) and 1 or #(shapes.of_host[name] and of_host or of_scripts) + 1,
                name
            )
        end
    end
    return values.joined(of_host, unpack(of_scripts))
end

---@param level Level
---@param nodes Node[]
---@return SheetSection[]
local function make(level, nodes)
    local sections, asked, holders = { { rows = {} } }, {}, {}
    for index, own in ipairs(OWN) do
        sections[1].rows[index] = make_row(nodes, { own[1] }, own[2])
    end
    local unknown = nodes[2] and {} or fields.unknown_components(level, nodes[1])
    for _, name in ipairs(values.joined(shared_components(nodes), unpack(unknown))) do
        local section = { name = name, shape = shapes.component(name), keys = { "components", name }, rows = {} }
        for index, field in ipairs(section.shape and section.shape.order or {}) do
            section.rows[index] = make_row(nodes, { "components", name, field }, section.shape.fields[field])
        end
        table.insert(sections, section)
    end
    for _, section in ipairs(sections) do
        for _, holder in ipairs(section.shape and values.joined(section.rows, section) or section.rows) do
            asked[#asked + 1], holders[#holders + 1] = holder.keys, holder
        end
    end
    for index, origin in ipairs(fields.origins(level, nodes[#nodes], asked)) do
        holders[index].origin = origin
    end
    return sections
end

---@param level Level
---@return SheetSection[]
function sheet.of(level)
    local nodes, known = selection.nodes(level), level.sheet
    if
        not (known and known.nodes == nodes and known.revision == level.revision and known.shapes == shapes.revision)
    then
        level.sheet = {
            nodes = nodes,
            revision = level.revision,
            shapes = shapes.revision,
            sections = nodes[1] and make(level, nodes) or {},
        }
    end
    return level.sheet.sections
end

return sheet
