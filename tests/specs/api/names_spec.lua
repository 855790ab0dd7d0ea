-- The conventions of docs/scripting.md that can be read off the reference.

local reference = require("specs.api.reference")

local AMERICAN = { "color", "center", "behavior", "gray", "^meter", "_meter", "normaliz", "neighbor" }
local OTHER_UNITS = { ms = true, deg = true, ["°"] = true, cm = true, mm = true, km = true, g = true, ["%"] = true }

---Fails with the titles of the functions that break a rule.
---@param breaks fun(it: reference.Function): any
local function assert_no_function(breaks)
    local faults = {}
    for _, it in ipairs(reference.functions) do
        faults[#faults + 1] = breaks(it) and it.title or nil
    end
    assert.same({}, faults)
end

---@param breaks fun(parameter: reference.Slot, following: reference.Slot?, it: reference.Function): any
local function assert_no_parameter(breaks)
    assert_no_function(function(it)
        for index, parameter in ipairs(it.parameters) do
            if breaks(parameter, it.parameters[index + 1], it) then
                return true
            end
        end
        return false
    end)
end

---@param breaks fun(field: { name: string, type: string, meaning: string }): any
local function assert_no_field(breaks)
    local faults = {}
    for _, section in ipairs(reference.sections) do
        for _, field in ipairs(section.fields) do
            faults[#faults + 1] = breaks(field) and section.name .. "." .. field.name or nil
        end
    end
    assert.same({}, faults)
end

---@param name string
---@return boolean
local function is_misspelt(name)
    for _, word in ipairs(AMERICAN) do
        if name:find(word) then
            return true
        end
    end
    return not name:find("^%l[%l%d_]*$")
end

---@param name string
---@return boolean
local function is_question(name)
    return (name:find("^is_") or name:find("^has_") or name:find("^was_")) ~= nil
end

it("the reference has been read in full", function()
    local text = assert(require("engine.project").read("bindings/generated/reference.md"))
    assert.equal(select(2, text:gsub("\n%*%*`", "")), #reference.functions + #reference.overloads)
    assert.same(
        { name = "max_distance", type = "number?" },
        reference.by_name["engine.physics"].functions[1].parameters[3]
    )
    assert.same(
        { "position", "vector" },
        { reference.by_name.Entity.fields[2].name, reference.by_name.Entity.fields[2].type }
    )
end)

it("names are in British snake_case, and types in PascalCase", function()
    for _, section in ipairs(reference.sections) do
        assert.matches(section.chapter == "Modules" and "^engine%.%l[%l_]*$" or "^%u%a+$", section.name)
    end
    assert_no_function(function(it)
        return is_misspelt(it.name)
    end)
    assert_no_parameter(function(parameter)
        return parameter.name ~= "..." and is_misspelt(parameter.name)
    end)
    assert_no_field(function(field)
        return is_misspelt(field.name)
    end)
end)

it("a getter has no prefix, a setter no result, and a list of all is called list", function()
    assert_no_function(function(it)
        return it.name:find("^get_") or it.name:find("^set_") and it.results ~= "" or it.name == "all"
    end)
end)

it("a question is answered with a boolean, and a boolean parameter is a question", function()
    assert_no_function(function(it)
        return is_question(it.name) and it.results ~= "boolean"
    end)
    assert_no_field(function(field)
        return is_question(field.name) and not field.type:find("^boolean")
    end)
    assert_no_parameter(function(parameter)
        return parameter.name ~= "value" and is_question(parameter.name) ~= (parameter.type:find("^boolean%??$") ~= nil)
    end)
end)

it("a field that takes a handler starts with on_", function()
    assert_no_field(function(field)
        return (field.type:find("^function\\|string") ~= nil) ~= (field.name:find("^on_") ~= nil)
            and field.name ~= "on_top"
    end)
end)

it("options come last, but for a function", function()
    assert_no_parameter(function(parameter, following)
        return parameter.type:find("Options%??$") and following and not following.type:find("^fun")
    end)
end)

it("what gives a Handle can be given its owner first", function()
    local takes_owner = { ["tween.to"] = "as an option, since its first argument is what moves" }
    for _, it in ipairs(reference.overloads) do
        takes_owner[it.title] = takes_owner[it.title] or it.parameters[1].name == "owner"
    end
    assert_no_function(function(it)
        return it.results == "Handle" and not takes_owner[it.title]
    end)
end)

it("a place on the screen or in a texture is two numbers, outside panels", function()
    assert_no_parameter(function(parameter, _, it)
        return (parameter.name == "pixel" or parameter.name == "corner") and it.section.name ~= "Ui"
    end)
end)

it("every field says what it means, in metres, seconds, kilograms and radians", function()
    assert_no_field(function(field)
        return field.meaning == "" or OTHER_UNITS[field.meaning:match("%(in ([^;)/]+)") or ""]
    end)
end)
