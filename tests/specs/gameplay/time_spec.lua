-- The clock, pausing and the time scale.

local events = require("engine.events")
local input = require("engine.input")
local support = require("specs.gameplay.support")
local task = require("engine.task")
local time = require("engine.time")
local tween = require("engine.tween")
local world = require("engine.world")

local spawn = support.spawn
local log

before_each(function()
    log = support.create_log()
end)

local function drop_ball()
    return world.spawn({ components = { RigidBody = {}, Collider = {} } })
end

describe("the clock", function()
    it("starts at zero, and counts sixty ticks a second", function()
        assert.same({ 0, 0 }, { time.now(), time.ticks() })
        world.step(90)
        assert.equal(90, time.ticks())
        assert.near(1.5, time.now(), 1e-9)
    end)

    it("includes the running tick", function()
        local watch = spawn({
            early_update = function(self)
                self.seen = time.now()
            end,
        })
        world.step()
        assert.equal(time.tick_length(), watch.seen)
    end)
end)

describe("a pause", function()
    it("stops the clock, updates, bodies and tweens", function()
        local ball, box = drop_ball(), { x = 0 }
        tween.to(box, 1, { x = 1 })
        spawn({ update = log.adder("update") })
        world.step()
        local before = { time.now(), time.ticks(), ball.position, box.x }
        time.set_paused(true)
        world.step(10)
        assert.is_true(time.is_paused())
        assert.same(before, { time.now(), time.ticks(), ball.position, box.x })
        assert.equal("update", log.take())
    end)

    it("leaves timers and tasks the time that they had left", function()
        task.after(0.1, log.adder("timer"))
        task.spawn(function()
            task.wait(0.1)
            log.add("task")
        end)
        world.step(3)
        time.set_paused(true)
        world.step(60)
        time.set_paused(false)
        world.step(2)
        assert.equal("", log.take())
        world.step()
        assert.equal("timer task", log.take())
    end)

    it("lets the timers and tweens of a behaviour that runs while paused go on", function()
        local menu = spawn({}, { runs_while_paused = true, state = { opacity = 0 } })
        time.set_paused(true)
        task.after(menu, 0.1, log.add, "timer")
        tween.to(menu, 0.1, { opacity = 1 }, { owner = menu })
        world.step(6)
        assert.same({ "timer", 1 }, { log.take(), menu.opacity })
    end)

    it("lets the running tick finish", function()
        spawn({
            update = function()
                time.set_paused(true)
            end,
            late_update = log.adder("late"),
        })
        world.step(3)
        assert.equal("late", log.take())
    end)

    it("spares a behaviour that runs while paused, which still gets input", function()
        time.set_paused(true)
        spawn({
            update = function()
                if input.was_pressed("pause") then
                    time.set_paused(false)
                end
            end,
        }, { runs_while_paused = true })
        world.step(3)
        input.press("pause")
        world.step(3)
        assert.equal(2, time.ticks())
    end)

    it("spares events and frames", function()
        spawn({ frame = log.adder("frame"), ring = log.adder("ring") }, { events = { bell = "ring" } })
        world.step()
        time.set_paused(true)
        world.step()
        events.emit("bell")
        world.draw()
        assert.equal("ring frame", log.take())
    end)
end)

describe("the time scale", function()
    it("does not change how the game plays out", function()
        local function fall(scale)
            time.set_scale(scale)
            local ball = drop_ball()
            world.step(30)
            local height = ball.position.y
            ball:destroy()
            return height
        end
        assert.equal(fall(1), fall(0.25))
        assert.equal(0.25, time.scale())
        assert.near(1, time.now(), 1e-9)
    end)

    it("keeps to its range", function()
        for _, scale in ipairs({ 0, -1, 101, 0 / 0 }) do
            assert.matches("scale", support.error_of(time.set_scale, scale))
        end
        assert.equal(1, time.scale())
        time.set_scale(0.01)
        time.set_scale(100)
        assert.equal(100, time.scale())
    end)
end)
