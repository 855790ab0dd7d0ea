-- World systems: one to a world, with state, hearing of components as they come and go.

local support = require("specs.gameplay.support")
local system = require("engine.system")
local world = require("engine.world")

local log, Census

before_each(function()
    log, Census = support.create_log(), system.define({ watches = { "PointLight" }, state = { lit = 0 } })

    function Census:added(entity)
        self.lit = self.lit + 1
        log.add("+" .. entity.name)
    end

    function Census:removed(entity)
        self.lit = self.lit - 1
        log.add("-" .. entity.name)
    end
end)

local function lamp(name, parent)
    return world.spawn({ name = name, parent = parent, components = { PointLight = { range = 4 } } })
end

local function step()
    world.step()
    return log.take()
end

describe("a system", function()
    it("is made once, on the root, and holds state", function()
        local census = system.get(Census)
        lamp("a")
        lamp("b")
        world.step()
        assert.equal(census, system.get(Census))
        assert.equal(world.root(), census.entity)
        assert.equal(2, census.lit)
    end)

    it("updates after every other bucket", function()
        Census.update = log.adder("system")
        system.get(Census)
        support.spawn({ update = log.adder("attachment") }, { bucket = "attachment" })
        assert.equal("attachment system", step())
    end)

    it("hears once of all that was there before it, oldest first", function()
        lamp("a")
        world.spawn({ name = "dark" })
        lamp("b")
        world.step()
        system.get(Census)
        assert.equal("+a +b", step())
        assert.equal("", step())
    end)

    it("is told of a misspelt component", function()
        system.get(system.define({ watches = { "PointLigt" } }))
        assert.matches("no component or behaviour 'PointLigt'.*PointLight", support.error_of(world.step))
    end)

    it("hears of a behaviour after its start, and before its stop", function()
        local Watched = support.define({ start = log.adder("start"), stop = log.adder("stop") })
        local Watcher = system.define({ watches = { Watched } })
        Watcher.added, Watcher.removed = log.adder("added"), log.adder("removed")
        system.get(Watcher)
        world.step()
        local entity = world.spawn({ components = { [Watched] = {} } })
        world.step()
        entity:destroy()
        assert.equal("start added removed stop", log.take())
    end)

    it("gets the component and its name, while it can still be read", function()
        function Census.removed(_, entity, light, name)
            log.add(("%s %s %d"):format(entity.name, name, light.range))
        end
        system.get(Census)
        local entity = lamp("a")
        step()
        entity:destroy()
        assert.equal("a PointLight 4", log.take())
    end)

    it("is paused alone by its own error", function()
        local Broken = system.define({ watches = { "PointLight" } })
        Broken.added = support.explode
        system.get(Broken)
        system.get(Census)
        lamp("a")
        assert.matches("boom", support.error_of(world.step))
        lamp("b")
        assert.equal("+a +b", step())
    end)
end)

describe("a running system", function()
    before_each(function()
        system.get(Census)
        world.step()
    end)

    it("hears of components that are added and removed", function()
        local entity = world.spawn({ name = "a" })
        entity:add("PointLight")
        entity:add("Shape")
        assert.equal("+a", step())
        entity:remove("Shape")
        assert.equal("", step())
        entity:remove("PointLight")
        assert.equal("-a", step())
    end)

    it("hears of a replacement within one tick", function()
        local entity = lamp("a")
        step()
        entity:remove("PointLight")
        entity:add("PointLight")
        assert.equal("-a +a", step())
    end)

    it("hears of descendants that are switched off, on, and destroyed", function()
        local house = world.spawn()
        lamp("a", house)
        step()
        house.enabled = false
        assert.equal("-a", step())
        house.enabled = true
        assert.equal("+a", step())
        house:destroy()
        assert.equal("-a", step())
    end)

    it("hears of what is moved under a parent that is off", function()
        local entity = lamp("a")
        step()
        entity.parent = world.spawn({ enabled = false })
        assert.equal("-a", step())
        entity:destroy()
        assert.equal("", step())
    end)

    it("hears nothing of what came and went unseen", function()
        lamp("a"):destroy()
        assert.equal("", step())
    end)

    it("hears between stages", function()
        support.spawn({
            update = function()
                lamp("a")
                log.add("spawned")
            end,
            after_animation = log.adder("next"),
        })
        assert.equal("spawned +a next", step())
    end)

    it("may destroy what it has just heard of", function()
        function Census.added(_, entity)
            entity:destroy()
        end
        lamp("a")
        lamp("b")
        assert.equal("-a -b", step())
        assert.same({}, world.query("PointLight"))
    end)
end)
