-- Typed arguments, completion and vars.

local commands = require("engine.commands")
local support = require("specs.tools.support")
local tools = require("engine.tools")
local ui_test = require("engine.ui_test")
local vars = require("engine.vars")
local world = require("engine.world")

local enter, error_of = support.enter, support.error_of

local function words(line)
    local found = {}
    for index, suggestion in ipairs(tools.complete(line).suggestions) do
        found[index] = suggestion.word
    end
    return found
end

describe("a command with typed arguments", function()
    local got

    before_each(function()
        local arguments = {
            { name = "who", type = "Entity" },
            { name = "to", type = "vector" },
            { name = "times", type = "integer", default = 1, min = 1 },
            { name = "loudly", default = false },
            { name = "saying", optional = true },
        }
        commands.add("send", { doc = "Sends someone away", arguments = arguments }, function(...)
            got = { ... }
        end)
        got = nil
        world.spawn({ name = "Old Guard" })
    end)

    it("gets them as values, with defaults, and the last text whole", function()
        enter('send "Old Guard" 1 2.5 -3')
        assert.same({ world.find("Old Guard"), vector.create(1, 2.5, -3), 1, false }, got)
        enter("send 'Old Guard' (0, 0, 0) 2 on 12 good  men")
        assert.same({ 2, true, "12 good  men" }, { unpack(got, 3) })
    end)

    it("is not run with wrong ones, and says what it takes", function()
        for line, message in pairs({
            ["send"] = "who: it is missing",
            ["send Nobody 0 0 0"] = "who: no entity has the name 'Nobody'",
            ["send 'Old Guard' 0 0"] = "to: expected vector",
            ["send 'Old Guard' 0 0 0 1.5"] = "times: expected integer, got 1.5",
            ["send 'Old Guard' 0 0 0 0"] = "times: must be at least 1",
            ["send 'Old Guard' 0 0 0 1 maybe"] = "loudly: expected true or false, got 'maybe'",
        }) do
            assert.matches("^send: " .. message .. ".*\n  usage: send <who: Entity> <to: vector> %[times", enter(line))
        end
        assert.is_nil(got)
        assert.matches("send: to: expected vector", error_of(commands.run, "send", world.root(), "far"))
    end)

    it("is completed and explained", function()
        assert.same({ '"Old Guard"' }, words("send ol"))
        assert.same({ "false", "true" }, words("send x 0 0 0 1 "))
        assert.same({ "send" }, words("sen"))
        assert.matches("Sends someone away$", enter("help send"))
    end)

    it("refuses a wrong declaration", function()
        local options = { arguments = { { name = "a", type = "numbr" } } }
        assert.matches("arguments%[1%].*did you mean 'number'", error_of(commands.add, "bad", options, print))
    end)
end)

describe("the prompt", function()
    it("shows tables, and completes Lua's names", function()
        assert.equal('{ 1, "two", deep = { a = {…} } }', enter("{ 1, 'two', deep = { a = { 1 } } }"))
        assert.same({ "find" }, words("x = world.fi"))
    end)

    it("keeps what is assigned, and tells a misspelt command from Lua", function()
        enter("remembered = 5")
        -- selene: allow(global_usage)
        assert.same({ "5", nil }, { enter("remembered"), rawget(_G, "remembered") })
        assert.equal("console:1: there is no command 'hlep'; did you mean 'help'?", enter("hlep me"))
        assert.matches("^console:1: Expected", enter("1 +"))
    end)

    it("shows bytes that are no text as escapes, and cuts a text between letters", function()
        assert.equal('{ "\\255", { {…} } }', enter("{ '\\255', { { 1 } } }"))
        assert.equal('{\n  [1] = "a' .. ("é"):rep(199) .. '"…,\n}', enter("{ 'a' .. ('é'):rep(300) }"))
    end)

    it("has commands that no script can run", function()
        assert.matches("there is no command 'save_test'", error_of(commands.run, "save_test", "a"))
    end)
end)

describe("a var", function()
    local speed

    before_each(function()
        speed = vars.define("test.speed", { default = 3, min = 0, max = 10, doc = "How fast" })
        vars.define("test.name", "Ada")
        vars.define("test.mode", { default = "walk", choices = { "walk", "run" } })
        vars.define("test.wind", vector.zero)
    end)

    it("is set by its type from the console, and reset", function()
        enter("set test.speed 4.5")
        enter('set test.name "12"')
        enter("set test.wind 1 2 3")
        enter("set engine.show_colliders on")
        local values = { speed:get(), vars.get("test.name"), vars.get("test.wind"), vars.get("engine.show_colliders") }
        assert.same({ 4.5, "12", vector.create(1, 2, 3), true }, values)
        enter("reset test.speed")
        assert.equal("test.speed = 3", enter("set test.speed"))
    end)

    it("starts afresh in each test, and refuses what does not fit", function()
        assert.matches("must be at most 10", enter("set test.speed 11"))
        assert.matches("one of.*walk", enter("set test.mode fly"))
        assert.matches("did you mean 'test.speed'", enter("set test.sped 1"))
        assert.matches("expected number", error_of(vars.set, "test.speed", "fast"))
        assert.matches("needs a default", error_of(vars.define, "test.list", {}))
        assert.same({ 3, "Ada", false }, { speed:get(), vars.get("test.name"), vars.get("engine.show_colliders") })
        assert.same({ "run", "walk" }, words("set test.mode "))
    end)

    it("is changed in its panel", function()
        support.show("vars")
        ui_test.drag("test.speed", vector.create(500, 0, 0))
        ui_test.click("test.mode")
        ui_test.click("run")
        ui_test.type("test.name", 'say "hi"')
        ui_test.press("enter")
        ui_test.click("engine.show_colliders")
        local values = { speed:get(), vars.get("test.mode"), vars.get("test.name"), vars.get("engine.show_colliders") }
        assert.same({ 10, "run", 'say "hi"', true }, values)
        ui_test.type("Search vars", "SPEED")
        ui_test.click("Reset")
        assert.same({ 3, "run" }, { speed:get(), vars.get("test.mode") })
    end)
end)
