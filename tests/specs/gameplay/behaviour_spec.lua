-- Behaviours: their properties and state, their life, and their errors.

local behaviour = require("engine.behaviour")
local quat = require("engine.quat")
local support = require("specs.gameplay.support")
local world = require("engine.world")

local COUNTER = "specs.gameplay.fixtures.counter"
local error_of, spawn = support.error_of, support.spawn

describe("a behaviour's properties", function()
    local Tuned = behaviour.define({
        properties = {
            speed = 3,
            lives = { default = 2, type = "integer", min = 1, max = 9, doc = "How often it may fall." },
            offset = vector.zero,
            turn = quat.identity(),
            target = { type = "Entity" },
            loot = { "coin" },
        },
    })

    local function tuned(fields)
        return world.spawn({ components = { [Tuned] = fields } }):get(Tuned)
    end

    it("have their defaults, unless the description sets them", function()
        local target = world.spawn()
        local set, plain = tuned({ speed = 5, target = target }), tuned({})
        assert.same({ 5, 2, target }, { set.speed, set.lives, set.target })
        assert.same({ 3, { "coin" } }, { plain.speed, plain.loot })
        assert.is_nil(plain.target)
    end)

    it("take lists of numbers as vectors and rotations", function()
        local instance = tuned({ offset = { 1, 2, 3 }, turn = { 0, 1, 0, 0 } })
        assert.equal(vector.create(1, 2, 3), instance.offset)
        assert.equal(quat.create(0, 1, 0, 0), instance.turn)
    end)

    it("share no table with the default or the description", function()
        local loot = { "gem" }
        table.insert(tuned({}).loot, "key")
        table.insert(tuned({ loot = loot }).loot, "key")
        assert.same({ "coin" }, tuned({}).loot)
        assert.same({ "gem" }, loot)
    end)

    it("refuse a wrong type, and say which field has it", function()
        assert.matches("speed: expected number, got string", error_of(tuned, { speed = "fast" }))
        assert.matches("speed: expected number", error_of(tuned, { speed = 0 / 0 }))
        assert.matches("lives: expected integer, got 1.5", error_of(tuned, { lives = 1.5 }))
        assert.matches("target: expected Entity, got string", error_of(tuned, { target = "Player" }))
        assert.matches("offset: ", error_of(tuned, { offset = { 1, 2 } }))
    end)

    it("keep to their range, its ends included", function()
        assert.same({ 1, 9 }, { tuned({ lives = 1 }).lives, tuned({ lives = 9 }).lives })
        assert.matches("lives: must be at least 1, got 0", error_of(tuned, { lives = 0 }))
        assert.matches("lives: must be at most 9, got 10", error_of(tuned, { lives = 10 }))
    end)

    it("refuse a misspelt name with a hint, and nothing is spawned", function()
        local before = #world.query()
        assert.matches("behaviour_spec.lua:%d+: .*no property 'sped'.*speed", error_of(tuned, { sped = 1 }))
        assert.equal(before, #world.query())
    end)

    it("go into a description with their present values, unlike state", function()
        local entity = world.spawn({ components = { [COUNTER] = {} } })
        entity:get(COUNTER).step = 4
        world.step()
        local copy = world.spawn(entity:describe()):get(COUNTER)
        assert.same({ 4, 0 }, { copy.step, copy.count })
    end)
end)

describe("a behaviour's state", function()
    it("belongs to each instance, however deep", function()
        local Bag = behaviour.define({ state = { pockets = { left = {} } } })
        local first, second = world.spawn():add(Bag), world.spawn():add(Bag)
        table.insert(first.pockets.left, "key")
        assert.same({ left = {} }, second.pockets)
    end)

    it("lasts from tick to tick, and is found by module name or table", function()
        local entity = world.spawn({ components = { [COUNTER] = { step = 2 } } })
        world.step(3)
        assert.equal(6, entity:get(COUNTER).count)
        assert.equal(entity, entity:get(require(COUNTER)).entity)
        assert.same({ entity }, world.query(COUNTER))
    end)
end)

describe("defining a behaviour", function()
    local function refusal(options)
        return error_of(behaviour.define, options)
    end

    it("refuses unknown options and buckets, with a hint", function()
        assert.matches("no field 'propertys'.*properties", refusal({ propertys = {} }))
        assert.matches("no bucket 'charater'.*character", refusal({ bucket = "charater" }))
    end)

    it("refuses names that clash", function()
        assert.matches("'hp' is both a property and state", refusal({ properties = { hp = 1 }, state = { hp = 1 } }))
        assert.matches("'entity' is taken", refusal({ state = { entity = 1 } }))
    end)

    it("refuses a default that breaks its own rules", function()
        assert.matches("hp: default: must be at least 1", refusal({ properties = { hp = { default = 0, min = 1 } } }))
    end)

    it("refuses a misspelt type", function()
        assert.matches("no type 'numbr'.*number", refusal({ properties = { hp = { default = 1, type = "numbr" } } }))
    end)

    it("refuses a misspelt type on a property that has no default", function()
        assert.matches("no type 'entity'", refusal({ properties = { target = { type = "entity", doc = "Prey." } } }))
    end)
end)

describe("a behaviour's life", function()
    local log, Logged

    before_each(function()
        log, Logged = support.create_log(), behaviour.define()
        for _, method in ipairs({ "start", "attach", "update", "stop" }) do
            Logged[method] = function(self)
                log.add(self.entity.name .. method)
            end
        end
    end)

    it("goes start, attach, updates, stop", function()
        local entity = world.spawn({ components = { [Logged] = {} } })
        assert.equal("", log.take())
        world.step(2)
        entity:destroy()
        world.step()
        assert.equal("start attach update update stop", log.take())
    end)

    it("starts all that is new before it updates any", function()
        world.spawn({ name = "a.", components = { [Logged] = {} } })
        world.spawn({ name = "b.", components = { [Logged] = {} } })
        world.step()
        assert.equal("a.start a.attach b.start b.attach a.update b.update", log.take())
    end)

    it("starts what a start has spawned in the same tick", function()
        spawn({
            start = function()
                world.spawn():add(Logged)
            end,
        })
        world.step()
        assert.equal("start attach update", log.take())
    end)

    it("stops when removed, and can be added afresh", function()
        local entity = world.spawn({ components = { [Logged] = {} } })
        world.step()
        assert.matches("already has", error_of(entity.add, entity, Logged))
        entity:remove(Logged)
        assert.is_nil(entity:get(Logged))
        entity:add(Logged)
        world.step()
        assert.equal("start attach update stop start attach update", log.take())
    end)

    it("stops a parent and then its children, while they still exist", function()
        local child = { name = "child.", components = { [Logged] = {} } }
        local parent = world.spawn({ name = "parent.", components = { [Logged] = {} }, children = { child } })
        world.step()
        log.take()
        parent:destroy()
        assert.equal("parent.stop child.stop", log.take())
    end)

    it("neither starts nor stops if it is destroyed before its first tick", function()
        world.spawn({ components = { [Logged] = {} } }):destroy()
        world.step()
        assert.equal("", log.take())
    end)

    it("waits while its entity is off, and starts only once", function()
        local parent = world.spawn({ enabled = false, children = { { components = { [Logged] = {} } } } })
        for _, case in ipairs({ { false, "" }, { true, "start attach update" }, { false, "" }, { true, "update" } }) do
            parent.enabled = case[1]
            world.step()
            assert.equal(case[2], log.take())
        end
    end)

    it("goes no further if it destroys its entity in start", function()
        function Logged:start()
            self.entity:destroy()
        end
        local entity = world.spawn({ components = { [Logged] = {} } })
        world.step()
        assert.is_false(entity:is_alive())
        assert.does_not_match("attach", log.take())
    end)
end)

describe("a behaviour's error", function()
    it("names the place, the behaviour and the entity", function()
        world.spawn({ name = "Guard" }):add(COUNTER).count = nil
        local message = error_of(world.step)
        assert.matches("fixtures/counter.lua:%d+: attempt to perform arithmetic", message)
        assert.matches("fixtures.counter on .*Guard.* is paused", message)
    end)

    it("pauses that instance alone, and shows once", function()
        local before, broken, after = world.spawn():add(COUNTER), world.spawn():add(COUNTER), world.spawn():add(COUNTER)
        broken.count = nil
        error_of(world.step)
        broken.count = 0
        world.step(2)
        assert.same({ 3, 0, 3 }, { before.count, broken.count, after.count })
    end)

    it("in start keeps it from attaching, updating and stopping", function()
        local later = spy.new()
        local broken = spawn({ start = support.explode, attach = later, update = later, stop = later })
        assert.matches("boom", error_of(world.step))
        world.step()
        broken.entity:destroy()
        assert.spy(later).was_not.called()
    end)

    it("in stop does not save the entity", function()
        local entity = spawn({ stop = support.explode }).entity
        world.step()
        entity:destroy()
        assert.is_false(entity:is_alive())
        assert.matches("boom", error_of(world.step))
    end)

    it("is raised for a module that is missing, or is no behaviour", function()
        local entity = world.spawn()
        assert.matches(
            "no component or behaviour 'game.playr'.*game.player",
            error_of(entity.add, entity, "game.playr")
        )
        assert.matches("settings.lua must return", error_of(entity.add, entity, "specs.gameplay.fixtures.settings"))
    end)
end)
