-- The texts that some of the host's fields are likely to want. The schema cannot know them, as they are the project's.

local assets = require("engine.assets")
local descriptions = require("editor.core.descriptions")
local shapes = require("editor.core.shapes")
local values = require("editor.core.values")

---@param node Node?
---@return table
local function facts_of(node)
    local is_loaded, facts = pcall(assets.facts, values.at(node, { "components", "Model", "source" }))
    return is_loaded and facts or {}
end

---@param keys string[]
---@param ... string Those that are always there.
---@return fun(): string[]
local function configured(keys, ...)
    local always = { ... }
    return function()
        local names = values.names(values.at(shapes.project().config, keys))
        for index, name in ipairs(always) do
            table.insert(names, index, table.remove(names, table.find(names, name) or #names + 1) or name)
        end
        return names
    end
end

---@param name string
---@return fun(field: EditorField): string[]
local function fact(name)
    return function(field)
        return facts_of(field.node)[name] or {}
    end
end

local layers = configured({ "physics", "layers" }, "default")

---@type table<string, fun(field: EditorField): string[]>
return {
    ["Animator.clip"] = function(field)
        return descriptions.clip_names(facts_of(field.node))
    end,
    ["Animator.morphs"] = fact("morph_targets"),
    ["AudioSource.bus"] = configured({ "audio", "buses" }, "effects", "music"),
    ["CharacterController.layer"] = layers,
    ["Collider.layer"] = layers,
    ["Collider.material"] = configured({ "physics", "materials" }),
    ["Model.materials"] = fact("material_names"),
    ["Model.parts"] = fact("parts"),
    ["Ragdoll.layer"] = layers,
    ["Socket.joint"] = function(field)
        return facts_of(field.node and field.node.above).parts or {}
    end,
}
