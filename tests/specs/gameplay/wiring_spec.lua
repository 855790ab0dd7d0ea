local world = require("engine.world")

describe("a wire", function()
    local lamp

    local function switch(wire)
        wire.event, wire.target = "pressed", wire.target or lamp
        local entity = world.spawn({ components = { ["engine.wiring"] = { wires = { wire } } } })
        world.step()
        return entity
    end

    before_each(function()
        lamp = world.spawn({ components = { RigidBody = { mass = 1 }, Collider = {} } })
    end)

    it("acts on its target each time, or just once", function()
        local always, once = switch({ method = "toggle" }), switch({ method = "toggle", once = true })
        local seen = {}
        for _, entity in ipairs({ always, always, once, once }) do
            entity:emit("pressed")
            table.insert(seen, lamp.enabled)
        end
        assert.same({ false, true, false, false }, seen)
    end)

    it("gives its argument to a component's method", function()
        switch({ component = "RigidBody", method = "apply_impulse", argument = vector.create(3, 0, 0) }):emit("pressed")
        assert.near(3, lamp:get("RigidBody").velocity.x, 0.01)
    end)

    it("waits", function()
        switch({ method = "destroy", delay = 0.5 }):emit("pressed")
        world.step(28)
        assert.is_true(lamp:is_alive())
        world.step(4)
        assert.is_false(lamp:is_alive())
    end)

    it("heeds only entities with its tag", function()
        local plate = switch({ method = "disable", only_from = "player" })
        plate:emit("pressed", world.spawn())
        assert.is_true(lamp.enabled)
        plate:emit("pressed", world.spawn({ tags = { "player" } }))
        assert.is_false(lamp.enabled)
    end)

    it("does nothing once its target is gone", function()
        local button = switch({ method = "destroy" })
        button:emit("pressed")
        world.step()
        button:emit("pressed")
        world.step()
        assert.same({ false, true }, { lamp:is_alive(), button:is_alive() })
    end)
end)
