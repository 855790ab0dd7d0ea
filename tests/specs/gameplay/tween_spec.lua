-- Tweens.

local quat = require("engine.quat")
local support = require("specs.gameplay.support")
local tween = require("engine.tween")
local world = require("engine.world")

local error_of, spawn = support.error_of, support.spawn

describe("a tween", function()
    it("moves a number evenly, and ends exactly on its value", function()
        local box = { width = 1, height = 7 }
        local handle = tween.to(box, 1, { width = 0.1 })
        assert.equal(1, box.width)
        world.step(30)
        assert.near(0.55, box.width, 1e-9)
        world.step(30)
        assert.same({ width = 0.1, height = 7 }, box)
        assert.is_false(handle:is_active())
    end)

    it("moves an entity's position and rotation together", function()
        local entity = world.spawn()
        tween.to(entity, 1, { position = vector.create(4, 0, 8), rotation = quat.from_euler(0, 2, 0) })
        world.step(15)
        assert.equal(vector.create(1, 0, 2), entity.position)
        assert.near(0, entity.rotation:angle_to(quat.from_euler(0, 0.5, 0)), 1e-3)
    end)

    it("stays in a field's range with an easing that overshoots", function()
        local light = world.spawn():add("PointLight", { intensity = 5 })
        tween.to(light, 1, { intensity = 0 }, { easing = "back_out" })
        world.step(40)
        assert.equal(0, light.intensity)
    end)

    it("moves a component's field", function()
        local light = world.spawn():add("PointLight", { intensity = 8 })
        tween.to(light, 1, { intensity = 0 })
        world.step(45)
        assert.near(2, light.intensity, 1e-6)
    end)

    it("follows an easing, by name or as a function", function()
        local named, custom = { x = 0 }, { x = 0 }
        tween.to(named, 1, { x = 16 }, { easing = "quad_in" })
        tween.to(custom, 1, { x = 16 }, { easing = math.sqrt })
        world.step(15)
        assert.same({ 1, 8 }, { named.x, custom.x })
    end)

    it("of no length arrives in the next tick", function()
        local box = { x = 0 }
        tween.to(box, 0, { x = 1 })
        world.step()
        assert.equal(1, box.x)
    end)

    it("calls on_done once, after the last step, and that may start another", function()
        local box, seen = { x = 0 }, {}
        local function go_back()
            table.insert(seen, box.x)
            tween.to(box, 0.1, { x = -1 })
        end
        tween.to(box, 0.1, { x = 1 }, { on_done = go_back })
        world.step(12)
        assert.same({ 1 }, seen)
        assert.equal(-1, box.x)
    end)

    it("calls a method of its owner as on_done", function()
        local door = spawn({
            opened = function(self)
                self.is_open = true
            end,
        })
        tween.to(door.entity, 0.1, { position = vector.one }, { owner = door, on_done = "opened" })
        world.step(6)
        assert.is_true(door.is_open)
    end)

    it("takes a field over from an older one", function()
        local door = { angle = 0 }
        tween.to(door, 1, { angle = 90 })
        world.step(10)
        tween.to(door, 0.1, { angle = 0 })
        world.step(60)
        assert.equal(0, door.angle)
    end)

    it("refuses what it cannot move", function()
        local box = { x = 0, label = "a" }
        assert.matches("y: cannot go from nil to number", error_of(tween.to, box, 1, { y = 1 }))
        assert.matches("x: cannot go from number to vector", error_of(tween.to, box, 1, { x = vector.one }))
        assert.matches("label: cannot go from string", error_of(tween.to, box, 1, { label = "b" }))
        assert.matches("'target': expected an entity", error_of(tween.to, 5, 1, { x = 1 }))
        assert.matches("no easing 'quad_ot'.*quad_out", error_of(tween.to, box, 1, {}, { easing = "quad_ot" }))
    end)
end)

describe("a tween ends early, without on_done,", function()
    local done

    before_each(function()
        done = spy.new()
    end)

    after_each(function()
        world.step(60)
        assert.spy(done).was_not.called()
    end)

    it("when it is cancelled", function()
        local box = { x = 0 }
        local handle = tween.to(box, 1, { x = 2 }, { on_done = done })
        world.step(30)
        handle:cancel()
        world.step()
        assert.equal(1, box.x)
    end)

    it("when the behaviour that started it goes", function()
        local box = { x = 0 }
        local owner = spawn({
            start = function()
                tween.to(box, 1, { x = 2 }, { on_done = done })
            end,
        })
        world.step(30)
        owner.entity:destroy()
        world.step()
        assert.equal(1, box.x)
    end)

    it("when the entity that it moves goes", function()
        local entity = world.spawn()
        local handle = tween.to(entity, 1, { position = vector.one }, { on_done = done })
        entity:destroy()
        world.step()
        assert.is_false(handle:is_active())
    end)

    it("when the component that it moves goes, alone or with its entity", function()
        local removed, destroyed = world.spawn(), world.spawn()
        local first = tween.to(removed:add("PointLight"), 1, { range = 1 }, { on_done = done })
        local second = tween.to(destroyed:add("PointLight"), 1, { range = 1 }, { on_done = done })
        removed:remove("PointLight")
        destroyed:destroy()
        world.step()
        assert.is_false(first:is_active() or second:is_active())
    end)

    it("when the behaviour that it moves goes", function()
        local target = spawn({}, { state = { health = 0 } })
        local handle = tween.to(target, 1, { health = 1 }, { on_done = done })
        target.entity:destroy()
        world.step()
        assert.is_false(handle:is_active())
    end)
end)
