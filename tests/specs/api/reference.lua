-- The whole public API, read from the reference, which another test keeps fresh.

local project = require("engine.project")

---@class reference.Slot
---@field name string
---@field type string

---@class reference.Function
---@field title string As a script calls it: `physics.raycast` or `Entity:look_at`.
---@field name string
---@field section reference.Section
---@field parameters reference.Slot[]
---@field results string

---@class reference.Section
---@field name string
---@field chapter "Modules"|"Classes"|"Components"|"Tables"|"Choices"
---@field fields { name: string, type: string, meaning: string }[] For a choice, its values.
---@field functions reference.Function[]

local reference = {
    ---@type reference.Section[]
    sections = {},
    ---@type table<string, reference.Section>
    by_name = {},
    ---Each in the first of the ways to call it.
    ---@type reference.Function[]
    functions = {},
    ---The other ways.
    ---@type reference.Function[]
    overloads = {},
}

---@param list string Like `(path: string, kind: AssetKind?)`.
---@return reference.Slot[]
local function read_parameters(list)
    local flat, parameters = list:sub(2, -2):gsub("%b()", "()"):gsub("%b<>", ""), {}
    for name, type in flat:gmatch("([%w_.]+): ([^,]+)") do
        table.insert(parameters, { name = name, type = type })
    end
    return parameters
end

local chapter, section
for line in assert(project.read("bindings/generated/reference.md")):gmatch("[^\r\n]+") do
    local title, list, results = line:match("^%*%*`([%w_.:]+)(%b())[: ]*(.*)`%*%*")
    if line:find("^## ") then
        chapter = line:sub(4)
    elseif line:find("^### ") then
        section = { name = line:sub(5), chapter = chapter, fields = {}, functions = {} }
        table.insert(reference.sections, section)
        reference.by_name[section.name] = section
    elseif line:find("^| `") then
        local name, type = line:match('^| `"?(.-)"?` | `?([^`]*)')
        table.insert(section.fields, { name = name, type = type, meaning = line:match("| ([^|]*) |$") })
    elseif title then
        local it = { title = title, name = title:match("[%w_]+$"), section = section, results = results }
        it.parameters = read_parameters(list)
        local last = section.functions[#section.functions]
        if last and last.title == title then
            table.insert(reference.overloads, it)
        else
            table.insert(section.functions, it)
            table.insert(reference.functions, it)
        end
    end
end

return reference
