-- The title, checkpoints, falling, and how the levels' puzzles are wired.

local gui_test = require("engine.gui_test")
local levels = require("engine.levels")
local pilot = require("specs.game.pilot")
local support = require("specs.game.support")
local system = require("engine.system")
local world = require("engine.world")

local v = vector.create

local function is_open(name)
    return world.find(name):get("game.puzzles.mover").is_open
end

local function visit(x, y, z)
    pilot.gardener():teleport(v(x, y, z))
    world.step(10)
end

local function clear_enemies()
    for _, enemy in ipairs(world.tagged("enemy")) do
        enemy:destroy()
    end
end

it("a gardener who has fallen tries again from the last shrine", function()
    local gardener = support.start("downs")
    visit(-1.5, 0, 25.5)
    visit(0, 0, 60)
    gardener:get("game.health"):lose(100)
    world.step(130)
    assert.equal("limp", gardener:get("Ragdoll").profile)
    gui_test.click("Try again")
    world.step(5)
    assert.near(v(-1.5, 0, 25.5), pilot.gardener().position, 0.2)
    assert.same({ 0, nil }, { pilot.gardener():get("game.health").lost, gui_test.find("Try again") })
end)

it("the title goes on from the last checkpoint", function()
    support.start("downs")
    visit(-1.5, 0, 25.5)
    gui_test.press("escape")
    gui_test.click("To the title")
    world.step(90)
    assert.equal("prefabs/title.prefab", (levels.current()))
    gui_test.click("Continue")
    world.step(5)
    assert.equal("prefabs/downs.prefab", (levels.current()))
    assert.is_nil(gui_test.find("Continue"))
end)

it("a drop costs a heart, and ends at the last shrine", function()
    local gardener = support.start("downs")
    visit(-1.5, 0, 25.5)
    visit(60, 0, 0)
    world.step(120)
    assert.equal(1, gardener:get("game.health").lost)
    assert.near(v(-1.5, 0, 25.5), gardener.position, 0.5)
end)

it("a sign is read from near by, with the player's own keys", function()
    support.start("downs")
    visit(-2, 4.1, 1.5)
    assert.truthy(gui_test.find("A planted seed is still yours. R calls it back, from anywhere."))
end)

it("the systems hear of the first level too", function()
    support.start("garden")
    assert.equal(world.find("Seeds"), system.get("game.harvest").sowing)
end)

describe("on the downs", function()
    before_each(function()
        support.start("downs")
    end)

    it("the first gate shuts before the gardener gets from its plate to it", function()
        clear_enemies()
        visit(-4, 0, 36.5)
        pilot.wait(2)
        assert.is_true(is_open("First gate"))
        pilot.cross(0, 32)
        for _ = 1, 60 do
            pilot.steer(v(0, 0, -1))
        end
        assert.is_true(pilot.gardener().position.z > 31)
    end)

    it("the last gate opens with the last of its three guards", function()
        local guards = 0
        for _, enemy in ipairs(world.tagged("enemy")) do
            if enemy.position.z < -35 then
                assert.is_false(is_open("Last gate"))
                guards = guards + 1
                enemy:get("game.health"):lose(100)
                world.step(2)
            end
        end
        assert.same({ 3, true }, { guards, is_open("Last gate") })
    end)
end)

describe("in the vault", function()
    before_each(function()
        support.start("vault")
        clear_enemies()
    end)

    it("the cellar's plates must be pressed in one run", function()
        visit(-7.5, 0, 17)
        visit(0, 0, 9)
        pilot.wait(6.5)
        visit(7.5, 0, 17)
        assert.is_false(is_open("Cellar gate"))
        visit(-7.5, 0, 17)
        assert.is_true(is_open("Cellar gate"))
    end)

    it("the hall's gate needs both plates at once", function()
        world.find("Left block").position = v(-6, 0.75, -12)
        world.step(10)
        assert.is_false(is_open("Hall gate"))
        visit(6, 0, -12)
        assert.is_true(is_open("Hall gate"))
        visit(0, 0, -8)
        assert.is_false(is_open("Hall gate"))
    end)

    it("the last gate needs two blooms", function()
        for _, x in ipairs({ -4.6, 4.6 }) do
            assert.is_false(is_open("Moon gate"))
            pilot.gardener():emit("found_seed")
            visit(x, 4, -68.4)
            pilot.press("use", 3)
        end
        assert.is_true(is_open("Moon gate"))
    end)
end)
