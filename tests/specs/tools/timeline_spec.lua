local input = require("engine.input")
local rewind = require("engine.rewind")
local snapshots = require("engine.snapshots")
local support = require("specs.tools.support")
local time = require("engine.time")
local tools = require("engine.tools")
local ui_test = require("engine.ui_test")
local world = require("engine.world")

describe("the timeline", function()
    local hashes

    before_each(function()
        world.start_game("prefabs/garden.prefab")
        hashes = {}
        for tick = 1, 400 do
            input.set_axis("right", math.sin(tick / 30))
            world.step()
            hashes[tick] = snapshots.hash()
        end
        input.set_axis("right", 0)
        support.show("timeline")
    end)

    it("pauses, steps and slows the game without its knowing", function()
        ui_test.click("Pause")
        ui_test.click("0.25×")
        assert.same({ true, 0.25 }, { tools.timeline().is_held, tools.timeline().speed })
        assert.same({ false, 1, hashes[400] }, { time.is_paused(), time.scale(), snapshots.hash() })
        ui_test.click("Step")
        assert.truthy(ui_test.find("Tick 401"))
        ui_test.click("Play")
        assert.is_false(tools.timeline().is_held)
    end)

    it("scrubs back and forth to the very states that there were", function()
        ui_test.click("Back")
        assert.same({ 399, hashes[399] }, { time.ticks(), snapshots.hash() })
        for _, by in ipairs({ -300, 410 }) do
            ui_test.drag("Track", vector.create(by, 0, 0))
            assert.near(200 + 400 * by / 1280, time.ticks(), 4)
            assert.equal(hashes[time.ticks()], snapshots.hash())
        end
        ui_test.click("Take over")
        assert.is_false(rewind.is_playing())
    end)

    it("gives the game's commands again at their ticks, and undoes typed Lua", function()
        require("engine.commands").add("mark", function()
            world.spawn({ name = "Mark" }):add_tag("mark")
        end)
        world.step(20)
        support.enter("mark")
        support.enter("world.spawn({ name = 'Typed' })")
        world.step(20)
        for _, stop in ipairs({ { 419, 0 }, { 420, 1 }, { 440, 1 }, { 410, 0 }, { 440, 1 } }) do
            support.enter("seek " .. stop[1])
            assert.same(stop, { time.ticks(), #world.tagged("mark") })
        end
        assert.is_nil(world.find("Typed"))
    end)

    it("loops the last seconds, or from where it has been scrubbed to", function()
        ui_test.type("Seconds", "2")
        ui_test.press("enter")
        ui_test.click("Loop the last")
        assert.same({ 270, 400 }, { tools.timeline().loop_start, tools.timeline().last })
        world.step(50)
        ui_test.click("Play the loop again")
        assert.equal(hashes[270], snapshots.hash())
        world.step(130)
        ui_test.click("End the loop")
        ui_test.click("Track")
        ui_test.click("Loop from here")
        assert.same(
            { 195, 400, false },
            { tools.timeline().loop_start, tools.timeline().last, tools.timeline().is_held }
        )
    end)

    it("asks for a stretch to be saved as a test", function()
        local run = stub(tools, "run")
        finally(function()
            run:revert()
        end)
        assert.is_false(ui_test.find("Save as test").is_enabled)
        ui_test.type("Test name", "high jump")
        ui_test.click("Save as test")
        assert.stub(run).was.called_with("save_test high_jump 5")
    end)
end)
