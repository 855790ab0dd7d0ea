-- Tasks and timers.

local support = require("specs.gameplay.support")
local task = require("engine.task")
local time = require("engine.time")
local world = require("engine.world")

local error_of, spawn = support.error_of, support.spawn
local log

before_each(function()
    log = support.create_log()
end)

local function log_tick()
    log.add(tostring(time.ticks()))
end

local function log_each_tick()
    while true do
        task.wait()
        log_tick()
    end
end

describe("a task", function()
    it("runs at once, with its arguments, up to its first wait", function()
        local handle = task.spawn(function(before, after)
            log.add(before)
            task.wait()
            log.add(after)
        end, "before", "after")
        assert.same({ "before", true }, { log.take(), handle:is_active() })
        world.step()
        assert.same({ "after", false }, { log.take(), handle:is_active() })
    end)

    it("waits whole ticks, rounded up, and at least one", function()
        task.spawn(function()
            for _, seconds in ipairs({ 0.1, 0, 0.02, 1 }) do
                task.wait(seconds)
                log_tick()
            end
        end)
        world.step(70)
        assert.equal("6 7 9 69", log.take())
    end)

    it("waits until a condition holds, and gets its answer", function()
        local answer = "ready"
        local function ask()
            log.add(task.wait_until(function()
                return answer
            end))
        end
        task.spawn(ask)
        assert.equal("ready", log.take())
        answer = nil
        task.spawn(ask)
        world.step(3)
        answer = "late"
        world.step(3)
        assert.equal("late", log.take())
    end)

    it("can wait under pcall, and after spawning another", function()
        task.spawn(function()
            task.spawn(log_each_tick)
            pcall(task.wait, 2 / 60)
            log.add("outer")
        end)
        world.step(2)
        assert.equal("1 outer 2", log.take())
    end)

    it("may be a method, by its name", function()
        local singer = spawn({
            sing = function(self, note)
                task.wait(0.05)
                self.note = note
            end,
        })
        task.spawn(singer, "sing", "la")
        world.step(3)
        assert.equal("la", singer.note)
    end)

    it("that destroys its own entity ends at its next wait", function()
        local entity = world.spawn()
        task.spawn(entity, function()
            entity:destroy()
            log.add("destroyed")
            log_each_tick()
        end)
        world.step(2)
        assert.equal("destroyed", log.take())
    end)

    it("raises its error from the step, with its own line", function()
        local handle = task.spawn(world.spawn(), function()
            task.wait()
            error("boom")
        end)
        assert.matches("task_spec.lua:%d+: boom", error_of(world.step))
        assert.is_false(handle:is_active())
    end)

    it("is the only place to wait in", function()
        assert.matches("only a task can wait", error_of(task.wait, 1))
        task.after(0, task.wait)
        assert.matches("only a task can wait", error_of(world.step))
    end)
end)

describe("a timer", function()
    it("fires once, on the tick that is due", function()
        local handle = task.after(0.5, log_tick)
        world.step(90)
        assert.equal("30", log.take())
        assert.is_false(handle:is_active())
    end)

    it("repeats without drifting, when its period is no whole number of ticks", function()
        local handler = spy.new()
        task.every(0.025, log_tick)
        task.every(0.025, handler)
        world.step(6)
        assert.equal("2 3 5 6", log.take())
        world.step(594)
        assert.spy(handler).was.called(400)
    end)

    it("fires at most once in a tick", function()
        task.every(0.001, log_tick)
        world.step(3)
        assert.equal("1 2 3", log.take())
    end)

    it("can cancel itself", function()
        local handle
        handle = task.every(0.05, function()
            log_tick()
            handle:cancel()
        end)
        world.step(10)
        assert.equal("3", log.take())
    end)

    it("takes its turn with tasks in the order of asking", function()
        task.after(0.1, log.adder("first"))
        task.spawn(function()
            task.wait(0.1)
            log.add("second")
        end)
        task.every(0.1, log.adder("third"))
        world.step(6)
        assert.equal("first second third", log.take())
    end)

    it("refuses a time that is none", function()
        assert.matches("'seconds': must be from 0", error_of(task.after, -1, print))
        assert.matches("'seconds': must be from 0", error_of(task.every, 0 / 0, print))
        assert.matches("'seconds': expected number, got function", error_of(task.after, print, 1))
    end)
end)

local STARTERS = {
    {
        "a task",
        function(owner)
            return task.spawn(owner, log_each_tick)
        end,
    },
    {
        "a timer",
        function(owner)
            return task.every(owner, 0, log_tick)
        end,
    },
}

for _, case in ipairs(STARTERS) do
    local start = case[2]

    describe("the life of " .. case[1], function()
        it("ends when it is cancelled", function()
            local handle = start(world.spawn())
            world.step()
            handle:cancel()
            world.step()
            assert.equal("1", log.take())
        end)

        it("ends with its entity", function()
            local entity = world.spawn()
            local handle = start(entity)
            world.step()
            entity:destroy()
            world.step()
            assert.same({ "1", false }, { log.take(), handle:is_active() })
        end)

        it("ends with its behaviour", function()
            local owner = spawn({ start = start })
            world.step()
            owner.entity:remove(getmetatable(owner))
            world.step()
            assert.equal("1", log.take())
        end)

        it("is held up while its entity is off", function()
            local entity = world.spawn()
            start(entity)
            entity.enabled = false
            world.step(3)
            entity.enabled = true
            world.step(2)
            assert.equal("4 5", log.take())
        end)
    end)
end

describe("what a behaviour starts without naming an owner", function()
    it("ends with it, as does what that starts in turn", function()
        local owner = spawn({
            start = function()
                task.spawn(function()
                    task.wait()
                    task.every(0, log_tick)
                end)
            end,
        })
        world.step(3)
        owner.entity:destroy()
        world.step(3)
        assert.equal("2 3", log.take())
    end)
end)
