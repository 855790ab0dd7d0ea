-- A game is refused these before its arguments are looked at. A spec is not.

local declared = require("declared")
local values = require("values")
local world = require("engine.world")

local FOR_TOOLS = { "prefab_entries", "project", "schema", "session", "stage", "tools" }

it("bears every wrong value", function()
    local counts = { [true] = 0, [false] = 0 }
    local function try(entry, place, value)
        local arguments = values.arguments(entry, world.root(), place, value)
        local is_accepted, problem = pcall(require(entry.owner)[entry.name], unpack(arguments, 1, #entry.parameters))
        assert(is_accepted or not tostring(problem):find("bug of its own"), problem)
        counts[is_accepted] = counts[is_accepted] + 1
    end
    for _, entry in ipairs(declared.functions) do
        if table.find(FOR_TOOLS, entry.owner:sub(#"engine." + 1)) then
            print("trying " .. entry.owner .. " " .. entry.name)
            try(entry)
            for place, parameter in ipairs(entry.parameters) do
                values.each_wrong(parameter.kind, function(value)
                    try(entry, place, value)
                end)
            end
        end
    end
    assert(counts[true] > 100 and counts[false] > 500, counts[true] .. " and " .. counts[false])
end)
