-- Every function and method of the API answers a wrong call in the same way.

local quat = require("engine.quat")
local reference = require("specs.api.reference")
local support = require("specs.api.support")
local world = require("engine.world")

local WRONG = buffer.create(1)
local PLAIN = { number = 1, integer = 1, boolean = true, vector = vector.one, Quat = quat.identity() }
---The strings that are more than any text, by their parameters' names.
local NAMED = {
    button = "space",
    made = "mesh:1",
    material = "material:1",
    mesh = "mesh:1",
    model = "voxels:1",
    path = "prefabs/crate.prefab",
    texture = "texture:1",
}

---@param slot reference.Slot
---@return any # A value of the right type.
local function fitting(slot)
    local type = slot.type:match("^[%w%[%]]+") or "string"
    local section = reference.by_name[type]
    if type == "string" then
        return NAMED[slot.name] or "text"
    elseif type == "T" then
        return "Shape"
    elseif type == "Entity" then
        return world.root()
    elseif type == "MachineDefinition" then
        return support.MACHINE
    elseif type == "fun" or type == "function" then
        return function() end
    end
    return PLAIN[type] or section and section.chapter == "Choices" and section.fields[1].name or {}
end

---Checks what each function says to the calls that `try` makes of it, and that there are more than so many.
---@param least integer
---@param try fun(it: reference.Function, object: any, expect: fun(pattern: string, arguments: any[]))
local function assert_complaints(least, try)
    local faults, count = {}, 0
    support.each_holder(function(section, holder)
        for _, it in ipairs(section.functions) do
            try(it, section.chapter ~= "Modules" and holder or nil, function(pattern, arguments)
                local _, message = pcall(function()
                    holder[it.name](unpack(arguments))
                end)
                local wanted = ("^[^:]*mistakes_spec%%.lua:%%d+: %s: %s"):format(it.title, pattern)
                faults[#faults + 1] = not tostring(message):find(wanted) and it.title .. ": " .. tostring(message)
                    or nil
                count = count + 1
            end)
        end
    end)
    assert.same({}, faults)
    assert.is_true(count > least)
end

it("an argument of the wrong type is named, after the caller's line and the function", function()
    assert_complaints(630, function(it, object, expect)
        for place, parameter in ipairs(it.parameters) do
            if not (parameter.type:find("^any%??$") or parameter.type:find("buffer") or parameter.name == "...") then
                local arguments = { object }
                for index, slot in ipairs(it.parameters) do
                    table.insert(arguments, index == place and WRONG or fitting(slot))
                end
                expect(("argument '%s': expected "):format(parameter.name), arguments)
            end
        end
    end)
end)

it("a method that is called with a dot says so", function()
    assert_complaints(140, function(_, object, expect)
        if object then
            expect(".*a method is called as ", {})
            expect(".*a method is called as ", { {} })
        end
    end)
end)

it("a misspelt option is refused by name", function()
    assert_complaints(50, function(it, object, expect)
        for place, parameter in ipairs(it.parameters) do
            local section = reference.by_name[parameter.type:match("^%w+")]
            if
                section
                and section.chapter == "Tables"
                and section.fields[1]
                and section.name ~= "MachineDefinition"
            then
                local arguments = { object }
                for index, slot in ipairs(it.parameters) do
                    table.insert(arguments, index == place and { misspelt = 1 } or fitting(slot))
                end
                expect(".* no %a+ 'misspelt'", arguments)
            end
        end
    end)
end)
