-- The callback for each drawn frame, which may look at the simulation and not change it.

local camera = require("engine.camera")
local commands = require("engine.commands")
local events = require("engine.events")
local input = require("engine.input")
local physics = require("engine.physics")
local quat = require("engine.quat")
local random = require("engine.random")
local settings = require("specs.gameplay.fixtures.settings")
local support = require("specs.gameplay.support")
local task = require("engine.task")
local time = require("engine.time")
local tween = require("engine.tween")
local world = require("engine.world")

local COUNTER = "specs.gameplay.fixtures.counter"
local error_of, spawn = support.error_of, support.spawn

describe("a frame callback", function()
    it("runs for each drawn frame and for no tick, with a scratch table that lasts", function()
        local totals = {}
        spawn({
            frame = function(_, seconds, scratch)
                scratch.total = (scratch.total or 0) + seconds
                table.insert(totals, scratch.total)
            end,
        })
        world.step(5)
        world.draw(0.25)
        world.draw(0.5)
        assert.same({ 0.25, 0.75 }, totals)
        assert.equal(5, time.ticks())
    end)

    it("runs only once started, and while its entity is on", function()
        local log = support.create_log()
        local entity = spawn({ frame = log.adder("frame") }).entity
        world.draw()
        world.step()
        world.draw()
        entity.enabled = false
        world.draw()
        entity:destroy()
        world.draw()
        assert.equal("frame", log.take())
    end)

    it("may read the world, cast rays and move the picture", function()
        local wall, seen = world.spawn({ position = { 0, 0, -5 }, components = { Collider = {} } }), nil
        local eye = world.spawn({ components = { Camera = {} } })
        spawn({
            frame = function()
                seen = camera.drawn_position(physics.raycast(eye.position, eye.forward).entity)
                camera.draw_from(vector.one, quat.identity())
            end,
        })
        world.step()
        world.draw()
        assert.equal(wall.position, seen)
        assert.equal(vector.zero, eye.position)
    end)

    it("may call math.random, which leaves the world's stream as it was", function()
        local drawn
        spawn({
            frame = function()
                drawn = math.random()
            end,
        })
        world.step()
        math.randomseed(1)
        local expected = math.random()
        math.randomseed(1)
        world.draw()
        assert.is_number(drawn)
        assert.equal(expected, math.random())
    end)

    it("is paused by its error, while its behaviour goes on", function()
        local log = support.create_log()
        spawn({ frame = support.explode, update = log.adder("update") })
        spawn({ frame = log.adder("other") })
        world.step()
        assert.matches("boom", error_of(world.draw))
        world.draw()
        world.step()
        assert.equal("update other other update", log.take())
    end)

    it("leaves the behaviour writable afterwards, even after an error", function()
        local instance = spawn({ frame = support.explode }, { state = { bag = {} } })
        world.step()
        error_of(world.draw)
        assert.has_no.errors(function()
            instance.count, instance.bag.coins, settings.difficulty = 1, 1, 1
        end)
    end)
end)

describe("a frame callback cannot", function()
    local subject, entity, body, timer

    ---Calls a function in a frame, which must fail for that.
    local function assert_refused(attempt, ...)
        local arguments = table.pack(...)
        getmetatable(subject).frame = function()
            attempt(unpack(arguments, 1, arguments.n))
        end
        local message = error_of(world.draw):match("^[^\n]*"):gsub("^.-:%d+: ", "")
        assert.is_truthy(message:find("frame") or message:find("readonly"), message)
    end

    local function set(target, field, value)
        target[field] = value
    end

    local function reset_counter()
        entity:get(COUNTER).count = 0
    end

    before_each(function()
        local state = { bag = { coins = 0 }, map = { rooms = { { doors = { { is_open = false } } } } } }
        subject = spawn({ frame = print }, { state = state })
        entity = world.spawn({ components = { RigidBody = {}, Collider = {}, [COUNTER] = {} } })
        body, timer = entity:get("RigidBody"), task.after(1, print)
        world.step()
    end)

    -- Each gives a function and its arguments.
    -- stylua: ignore
    local ATTEMPTS = {
        { "move an entity", function() return set, entity, "position", vector.one end },
        { "switch an entity off", function() return set, entity, "enabled", false end },
        { "tag an entity", function() return entity.add_tag, entity, "seen" end },
        { "spawn", function() return world.spawn, {} end },
        { "destroy", function() return entity.destroy, entity end },
        { "add a component", function() return entity.add, entity, "Shape" end },
        { "remove a component", function() return entity.remove, entity, COUNTER end },
        { "write to a component", function() return set, body, "mass", 2 end },
        { "push a body", function() return body.apply_impulse, body, vector.one end },
        { "change gravity", function() return physics.set_gravity, vector.zero end },
        { "write to its behaviour", function() return set, subject, "count", 1 end },
        { "write to its behaviour's tables", function() return set, subject.bag, "coins", 1 end },
        { "write deep into its behaviour", function() return set, subject.map.rooms[1].doors[1], "is_open", true end },
        { "write to another behaviour", function() return reset_counter end },
        { "write to a module", function() return set, settings, "difficulty", 2 end },
        { "write to a module's tables", function() return set, settings.limits, "enemies", 9 end },
        { "emit an event", function() return events.emit, "bell" end },
        { "send an entity an event", function() return entity.emit, entity, "bell" end },
        { "subscribe", function() return events.on, "bell", print end },
        { "start a task", function() return task.spawn, print end },
        { "cancel a timer", function() return timer.cancel, timer end },
        { "start a tween", function() return tween.to, entity, 1, { scale = vector.zero } end },
        { "run a command", function() return commands.run, "restart_tasks" end },
        { "draw from a named stream", function() return random.stream("loot").number, random.stream("loot") end },
        { "pause", function() return time.set_paused, true end },
        { "inject input", function() return input.press, "jump" end },
    }

    for _, attempt in ipairs(ATTEMPTS) do
        it(attempt[1], function()
            assert_refused(attempt[2]())
        end)
    end
end)
