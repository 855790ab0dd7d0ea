-- The order of a tick: stages, the buckets inside them, and age inside those.

local support = require("specs.gameplay.support")
local task = require("engine.task")
local time = require("engine.time")
local world = require("engine.world")

local STAGES =
    { "early_update", "update", "before_pose", "after_animation", "before_physics", "after_physics", "late_update" }
local spawn = support.spawn
local log

before_each(function()
    log = support.create_log()
end)

---Methods that call `body` with the stage's name, and then the stage's own arguments.
local function in_every_stage(body)
    local methods = {}
    for _, stage in ipairs(STAGES) do
        methods[stage] = function(...)
            body(stage, ...)
        end
    end
    return methods
end

describe("the stages", function()
    it("run once a tick, in order, after the timers", function()
        spawn(in_every_stage(log.add))
        task.every(0, log.adder("timer"))
        for _ = 1, 2 do
            world.step()
            assert.equal("timer " .. table.concat(STAGES, " "), log.take())
        end
    end)

    it("each get the tick's length", function()
        local lengths = {}
        spawn(in_every_stage(function(_, _, dt)
            table.insert(lengths, dt)
        end))
        world.step()
        assert.same(table.create(#STAGES, time.tick_length()), lengths)
    end)

    it("lie round the physics step", function()
        local ball = world.spawn({ components = { RigidBody = {}, Collider = {} } })
        spawn(in_every_stage(function()
            log.add(ball.position.y < 0 and "fallen" or "still")
        end))
        world.step()
        assert.equal("still still still still still fallen fallen", log.take())
    end)

    it("let before_physics move a body in the same tick", function()
        local ball = world.spawn({ components = { RigidBody = { gravity_scale = 0 }, Collider = {} } })
        spawn({
            before_physics = function()
                ball:get("RigidBody").velocity = vector.create(60, 0, 0)
            end,
        })
        world.step()
        assert.near(1, ball.position.x, 1e-4)
    end)

    it("take in what was spawned from the next stage on", function()
        local methods = in_every_stage(log.add)
        methods.start = log.adder("start")
        spawn({
            after_animation = function()
                spawn(methods)
            end,
        })
        world.step()
        assert.equal("start before_physics after_physics late_update", log.take())
    end)

    it("skip what was destroyed or switched off earlier in the same stage", function()
        local destroyed, disabled
        spawn({
            update = function()
                destroyed.entity:destroy()
                disabled.entity.enabled = false
            end,
        })
        destroyed, disabled = spawn({ update = log.adder("destroyed") }), spawn({ update = log.adder("disabled") })
        spawn({ update = log.adder("spared") })
        world.step()
        assert.equal("spared", log.take())
    end)

    it("do not visit what has no method for them", function()
        local lookups, Idle = 0, support.define({ late_update = log.adder("late") })
        setmetatable(Idle, {
            __index = function()
                lookups = lookups + 1
            end,
        })
        world.spawn():add(Idle)
        world.step()
        assert.is_true(lookups > 0)
        lookups = 0
        world.step(2)
        assert.equal(0, lookups)
        assert.equal("late late late", log.take())
    end)

    it("cannot be stepped from inside", function()
        spawn({
            update = function()
                world.step()
            end,
        })
        assert.matches("only a spec's own code", support.error_of(world.step))
    end)
end)

describe("the buckets", function()
    for _, stage in ipairs(STAGES) do
        it("order " .. stage .. ", whatever was spawned first", function()
            for _, bucket in ipairs({ "system", "attachment", "character", "default", "platform" }) do
                spawn({ [stage] = log.adder(bucket) }, { bucket = bucket })
            end
            world.step()
            assert.equal("platform default character attachment system", log.take())
        end)
    end

    it("put a behaviour that names none in default", function()
        spawn({ update = log.adder("first") }, { bucket = "default" })
        spawn({ update = log.adder("unnamed") })
        spawn({ update = log.adder("last") }, { bucket = "default" })
        world.step()
        assert.equal("first unnamed last", log.take())
    end)

    it("never outrank the stages", function()
        spawn({ late_update = log.adder("platform") }, { bucket = "platform" })
        spawn({ update = log.adder("system") }, { bucket = "system" })
        world.step()
        assert.equal("system platform", log.take())
    end)

    it("keep a crowd oldest first while much of it is destroyed", function()
        local visited, survivors = {}, {}
        local Member = support.define({
            update = function(self)
                table.insert(visited, self.entity)
                if self.is_doomed then
                    self.entity:destroy()
                end
            end,
        })
        for index = 1, 900 do
            local member = world.spawn():add(Member)
            member.is_doomed = index % 3 ~= 0
            survivors[#survivors + 1] = not member.is_doomed and member.entity or nil
        end
        world.step()
        assert.equal(900, #visited)
        visited = {}
        world.step()
        assert.same(survivors, visited)
    end)
end)
