-- A script can reach what the reference lists, and no more.

local assets = require("engine.assets")
local levels = require("engine.levels")
local reference = require("specs.api.reference")
local support = require("specs.api.support")
local system = require("engine.system")
local tools = require("engine.tools")
local vars = require("engine.vars")
local world = require("engine.world")

---The first's functions are listed in words, and the second is a behaviour.
local UNLISTED = { ["engine.easing"] = true, ["engine.wiring"] = true }

it("each of the engine's files is a module of the reference, or is refused", function()
    local refused = 0
    for _, path in ipairs(assets.list("scripts/engine")) do
        local name = path:match("^scripts/(.*)%.lua$"):gsub("/", ".")
        -- This repository's specs may require the spec library, in order to test it.
        if not (reference.by_name[name] or name:find("^engine%.spec%.")) then
            assert.matches("is private to the engine", select(2, pcall(require, name)))
            refused = refused + 1
        end
    end
    assert.is_true(refused > 50)
end)

it("a module or a class has just the members that are listed", function()
    support.each_holder(function(section, holder)
        if type(holder) == "table" and not UNLISTED[section.name] then
            local is_object = section.chapter == "Classes" and section.name ~= "Ui"
            local listed, found = {}, {}
            for _, members in ipairs({ section.functions, is_object and {} or section.fields }) do
                for _, member in ipairs(members) do
                    listed[member.name] = true
                end
            end
            for name in pairs(is_object and getmetatable(holder) or holder) do
                found[name] = not name:find("^__") or nil
            end
            assert.same(listed, found, section.name)
        end
    end)
end)

---@param value any
---@param found table<table, true>
---@return table<table, true> found With each table in the value that can be changed.
local function changeable(value, found)
    if type(value) == "table" and not (found[value] or table.isfrozen(value)) then
        found[value] = true
        for _, inner in pairs(value) do
            changeable(inner, found)
        end
    end
    return found
end

it("a table that a function returns is the caller's own, or read-only", function()
    vars.define("api.mood", { default = "calm", choices = { "calm", "wild" } })
    levels.load("prefabs/crate.prefab")
    local shared, count = {}, 0
    for _, it in ipairs(reference.functions) do
        local first = it.parameters[1]
        local returns_table = it.results:find("^[%u{]") or it.results:find("^table") or it.results:find("%[%]")
        if it.section.chapter == "Modules" and returns_table and (not first or first.type:find("%?$")) then
            local body = require(it.section.name)[it.name]
            local succeeded, earlier = pcall(body)
            local held = changeable(earlier, {})
            for again in pairs(changeable(succeeded and body(), {})) do
                shared[it.title] = held[again] or shared[it.title]
            end
            count = count + (succeeded and 1 or 0)
        end
    end
    assert.same({ ["levels.data"] = true }, shared)
    assert.is_true(count > 30)
    local extensions = tools.extensions("tools")
    assert.is_true(table.isfrozen(extensions) and table.isfrozen(extensions[1]))
end)

it("a host's component is no system, and so does not land on the root", function()
    assert.matches("system.get: RigidBody is one of the host's components", select(2, pcall(system.get, "RigidBody")))
    assert.is_nil(world.root():get("RigidBody"))
end)
