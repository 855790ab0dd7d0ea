-- The profiler, memory, machines and targets.

local hfsm = require("engine.hfsm")
local spawn = require("specs.gameplay.support").spawn
local support = require("specs.tools.support")
local tools = require("engine.tools")
local ui_test = require("engine.ui_test")
local world = require("engine.world")

local screen = support.screen

describe("the profiler", function()
    local function play(frames)
        for _ = 1, frames do
            world.step()
            world.draw()
        end
    end

    it("shows the host's scopes, and each behaviour with its calls", function()
        world.start_game("prefabs/garden.prefab")
        support.show("profiler")
        play(90)
        assert.matches("|physics|%d+%.%d+|%d+%.%d+|[01]%.%d|", screen())
        ui_test.click("Freeze")
        ui_test.click("Behaviours")
        assert.matches("|game.beetle|", screen())
        assert.not_matches("|physics|", screen())
        ui_test.click("GPU")
        assert.not_matches("|game.beetle|", screen())
    end)

    it("counts each instance's update for its own behaviour", function()
        for _ = 1, 300 do
            world.spawn():add("specs.gameplay.fixtures.counter")
        end
        spawn({ update = function() end })
        for _ = 1, 70 do
            tools.profile()
            play(1)
        end
        local calls = {}
        for _, row in ipairs(tools.profile().rows) do
            calls[#calls + 1] = row.kind == "lua" and row.mean > 0 and row.calls or nil
        end
        table.sort(calls)
        assert.same({ 1, 300 }, calls)
    end)
end)

it("the memory panel shows in which category the growth since a mark is", function()
    support.show("memory")
    ui_test.click("Set a mark")
    local held = buffer.create(50 * 2 ^ 20)
    for _ = 1, 20000 do
        world.spawn()
    end
    local shown = screen()
    local function growth(name)
        return tonumber(shown:match("|" .. name .. "|[^|]*|[^|]*| *([-+%d.]+) MB|"))
    end
    assert.near(buffer.len(held) / 2 ^ 20, growth("the game's scripts"), 8)
    assert.is_true(growth("world") > 2)
    assert.near(0, growth("physics"), 0.1)
end)

it("the machines panel shows the live states and the latest transitions of the one that is chosen", function()
    local swing = hfsm.define("swing", { initial = "up", states = { up = {} } })
    local guard = hfsm.define("guard", {
        initial = "idle",
        states = {
            idle = { transitions = { { on = "seen", to = "fight" } } },
            fight = {
                initial = "near",
                states = { near = { transitions = { { after = 0.5, to = "strike" } } }, strike = { action = swing } },
            },
        },
    })
    local methods = {
        start = function(self)
            self.minds = { hfsm.start(guard, self) }
        end,
        update = function(self, dt)
            self.minds[1]:update(dt)
        end,
    }
    local first, second = spawn(methods), spawn(methods)
    first.entity.name, second.entity.name = "Ann", "Bob"
    world.step(10)
    second.minds[1]:send("seen")
    world.step(90)
    support.show("machines")
    assert.matches("|guard: idle|", screen())
    ui_test.type("Search machines", "bob")
    assert.not_matches("Ann", screen())
    ui_test.click(tostring(second.entity):gsub("^entity ", "") .. ": guard")
    assert.matches("|guard: fight.strike|fight|1.5 s|near|strike|1.0 s|action swing|up|1.0 s|idle|", screen())
    assert.matches("|40|near|strike|after|10|idle|fight.near|seen|", screen())
    second.entity:destroy()
    assert.matches("That machine is gone", screen())
end)

it("the targets panel shows the image that is chosen", function()
    support.show("targets")
    ui_test.click("sun_shadow")
    local image = ui_test.find("sun_shadow", 2)
    assert.same({ "image", image.size.x }, { image.role, image.size.y })
end)
