-- Rigid bodies, and what happens when they meet.

local physics = require("engine.physics")
local support = require("specs.world.support")
local world = require("engine.world")

local v = vector.create
local crate, floor = support.crate, support.floor

---Moves an entity at a steady velocity, as a script moves a platform.
---@param entity Entity
---@param velocity vector
---@param ticks integer
local function drive(entity, velocity, ticks)
    for _ = 1, ticks do
        entity.position = entity.position + velocity / 60
        world.step()
    end
end

describe("a dynamic body", function()
    it("falls freely, whatever its mass", function()
        local entity, body = crate(vector.zero, { mass = 50 })
        world.step(60)
        assert.near(v(0, -9.81, 0), body.velocity, 0.01)
        assert.near(v(0, -9.81 / 2, 0), entity.position, 0.1)
    end)

    it("follows the world's gravity, times its own scale", function()
        physics.set_gravity(v(2, 0, 0))
        local _, body = crate(vector.zero, { gravity_scale = -2 })
        world.step(60)
        assert.equal(v(2, 0, 0), physics.gravity())
        assert.near(v(-4, 0, 0), body.velocity, 0.01)
    end)

    it("keeps its velocity and spin unless they are damped", function()
        local free = crate(vector.zero, { gravity_scale = 0, velocity = v(2, 0, 0), angular_velocity = v(0, 1, 0) })
        local _, damped = crate(v(0, 5, 0), { gravity_scale = 0, velocity = v(2, 0, 0), linear_damping = 1 })
        world.step(60)
        assert.near(v(2, 0, 0), free.position, 0.01)
        assert.near(v(0, 1, 0), v(free.rotation:to_euler()), 0.05)
        assert.near(2 / math.exp(1), damped.velocity.x, 0.02)
    end)

    it("takes an impulse at once, by its mass", function()
        local _, body = crate(vector.zero, { mass = 4 })
        body:apply_impulse(v(8, 0, 0))
        assert.near(v(2, 0, 0), body.velocity, 1e-4)
        body.mass = 8
        body:apply_impulse(v(8, 0, 0))
        assert.near(v(3, 0, 0), body.velocity, 1e-4)
    end)

    it("is spun by an impulse off its centre, unless its rotation is locked", function()
        local _, free = crate(v(0, 5, 0))
        local _, locked = crate(vector.zero, { lock_rotation = true })
        free:apply_impulse(v(1, 0, 0), v(0, 5, 0.5))
        locked:apply_impulse(v(1, 0, 0), v(0, 0, 0.5))
        assert.near(v(0, 3, 0), free.angular_velocity, 1e-3)
        assert.equal(vector.zero, locked.angular_velocity)
    end)

    it("is formed by its descendants' colliders, and carries them", function()
        floor()
        local leg = { position = { 0, -1, 0 }, components = { Collider = {} } }
        local top = world.spawn({ position = v(0, 4, 0), components = { RigidBody = {} }, children = { leg } })
        world.step(120)
        assert.near(v(0, 1.5, 0), top.position, 0.02)
        assert.equal(top:children()[1], support.probe(0, 0).entity)
    end)

    it("falls in world space under a turned and scaled parent", function()
        floor()
        local entity = crate(v(3, 2, 0))
        entity:reparent(world.spawn({ position = v(1, 1, 1), rotation = { 1, 0, 0, 1 }, scale = v(2, 2, 2) }))
        world.step(120)
        assert.near(v(3, 0.5, 0), entity.world_position, 0.02)
    end)

    it("waits while it is switched off, and goes on at the same velocity", function()
        local entity = crate(vector.zero, { gravity_scale = 0, velocity = v(1, 0, 0) })
        for _, enabled in ipairs({ true, false, true }) do
            entity.enabled = enabled
            world.step(60)
        end
        assert.near(v(2, 0, 0), entity.position, 0.01)
    end)
end)

describe("a body at rest", function()
    local ground, entity, body
    before_each(function()
        ground = floor()
        entity, body = crate(v(0, 0.5, 0))
        world.step(300)
    end)

    it("lies perfectly still", function()
        local before = entity.position
        world.step(60)
        assert.same({ before, vector.zero }, { entity.position, body.velocity })
    end)

    for name, disturb in pairs({
        ["it is given a velocity"] = function()
            body.velocity = v(5, 0, 0)
        end,
        ["it is given an impulse"] = function()
            body:apply_impulse(v(5, 0, 0))
        end,
        ["gravity changes"] = function()
            physics.set_gravity(v(0, 9, 0))
        end,
        ["the floor is destroyed"] = function()
            ground:destroy()
        end,
        ["the floor is switched off"] = function()
            ground.enabled = false
        end,
        ["the floor is moved away"] = function()
            ground.position = v(0, -20, 0)
        end,
    }) do
        it("wakes when " .. name, function()
            disturb()
            world.step(60)
            assert.is_true(vector.magnitude(entity.position - v(0, 0.5, 0)) > 1)
        end)
    end

    it("falls again from where it is put", function()
        entity.position = v(4, 3, 0)
        world.step(120)
        assert.near(v(4, 0.5, 0), entity.position, 0.02)
    end)
end)

describe("a static body", function()
    it("ignores gravity, impulses and blows until it is made dynamic", function()
        local entity, body = crate(vector.zero, { kind = "static" })
        local load = crate(v(0, 3, 0), { mass = 100 })
        body:apply_impulse(v(100, 0, 0))
        world.step(120)
        assert.equal(vector.zero, entity.position)
        assert.near(v(0, 1, 0), load.position, 0.02)
        body.kind = "dynamic"
        world.step(60)
        assert.near(-4.9, entity.position.y, 0.2)
    end)

    it("is what a collider becomes when its body is removed", function()
        local entity = crate(vector.zero)
        entity:remove("RigidBody")
        world.step(30)
        assert.near(0.5, support.probe(0, 0).position.y, 1e-3)
    end)
end)

describe("a kinematic body", function()
    it("goes only where it is put, and knows its velocity", function()
        local entity, body = crate(vector.zero, { kind = "kinematic" })
        drive(entity, v(2, 0, 0), 30)
        assert.near(v(2, 0, 0), body.velocity, 0.01)
        world.step(30)
        assert.near(v(1, 0, 0), entity.position, 1e-4)
        assert.near(vector.zero, body.velocity, 1e-4)
    end)

    it("pushes a dynamic body aside", function()
        floor()
        local pusher, pushed = crate(v(0, 0.5, 0), { kind = "kinematic" }), crate(v(2, 0.5, 0), { mass = 100 })
        drive(pusher, v(2, 0, 0), 120)
        assert.near(v(5, 0.5, 0), pushed.position, 0.1)
    end)

    it("carries what rests on it", function()
        local platform, load = crate(vector.zero, { kind = "kinematic" }), crate(v(0, 1, 0))
        world.step(300)
        drive(platform, v(0.5, 0.5, 0), 240)
        assert.near(v(2, 3, 0), load.position, 0.1)
    end)

    it("flings nothing when it teleports", function()
        local platform, load = crate(vector.zero, { kind = "kinematic" }), crate(v(0, 1, 0))
        world.step(30)
        platform:teleport(v(0.3, 0, 0))
        world.step(30)
        assert.near(v(0, 1, 0), load.position, 0.02)
    end)
end)

describe("a contact", function()
    it("passes momentum on", function()
        physics.set_gravity(vector.zero)
        local _, light = crate(vector.zero, { velocity = v(4, 0, 0) })
        local _, heavy = crate(v(2, 0, 0), { mass = 3 })
        world.step(60)
        assert.near(v(4, 0, 0), light.velocity + heavy.velocity * 3, 0.01)
        assert.near(v(1, 0, 0), heavy.velocity, 0.1)
    end)

    it("bounces by the mean restitution", function()
        floor()
        local _, body = crate(v(0, 2, 0), { gravity_scale = 0, velocity = v(0, -6, 0) }, { restitution = 1 })
        world.step(30)
        assert.near(3, body.velocity.y, 0.2)
    end)

    it("brakes by the mean friction", function()
        floor({ friction = 0 })
        local on_ice = crate(v(0, 0.5, 0), { velocity = v(4, 0, 0) }, { friction = 0 })
        local on_rubber = crate(v(0, 0.5, 3), { velocity = v(4, 0, 0) }, { friction = 1 })
        world.step(120)
        assert.near(8, on_ice.position.x, 0.05)
        assert.near(4 ^ 2 / (2 * 0.5 * 9.81), on_rubber.position.x, 0.1)
    end)

    it("holds a stack up", function()
        floor()
        local top
        for level = 0, 5 do
            top = crate(v(0, level + 0.5, 0))
        end
        world.step(300)
        assert.near(v(0, 5.5, 0), top.position, 0.05)
    end)

    it("stops a fast body at a thin wall", function()
        support.solid("box", v(10, 0, 0), v(0.1, 20, 20))
        local entity = crate(vector.zero, { gravity_scale = 0, velocity = v(170, 0, 0) })
        world.step(30)
        assert.is_true(entity.position.x < 10)
    end)
end)

describe("a small body at 200 m/s", function()
    local function bullet(fields)
        local entity = support.solid("sphere", v(0.3, 0.1, 0.2), vector.one * 0.02)
        fields.velocity, fields.mass = v(200, 0, 0), 0.01
        entity:add("RigidBody", fields)
        return entity
    end

    for _, shape in ipairs({ "box", "mesh" }) do
        it("does not pass through a thin wall that is a " .. shape, function()
            support.solid("box", v(10, 0, 0), v(0.01, 20, 20), { shape = shape })
            local entity = bullet({})
            world.step(30)
            assert.near(9.9, entity.position.x, 0.095)
        end)
    end

    for _, kind in ipairs({ "kinematic", "dynamic" }) do
        it("passes through a " .. kind .. " wall only if it is not continuous", function()
            support.solid("box", v(11, 0, 0), v(0.01, 20, 20)):add("RigidBody", { kind = kind, mass = 1000 })
            local careful, careless = bullet({ continuous = true }), bullet({})
            careless.position = v(0, 3, 0)
            world.step(30)
            assert.same({ true, false }, { careful.position.x < 11, careless.position.x < 11 })
        end)
    end
end)

describe("a script", function()
    it("pushes and turns a body for one step with a force and a torque", function()
        local _, body = crate(vector.zero, { mass = 6, gravity_scale = 0, angular_damping = 0 })
        body:apply_force(v(360, 0, 0))
        body:apply_torque(v(0, 120, 0))
        world.step(10)
        assert.near(v(1, 0, 0), body.velocity, 0.001)
        assert.near(v(0, 2, 0), body.angular_velocity, 0.001)
        body:apply_angular_impulse(v(0, -2, 0))
        body:apply_force(v(0, 0, 60), v(1 / 6 + 1, 0, 0))
        world.step(10)
        assert.near(v(0, -1, 0), body.angular_velocity, 0.02)
    end)

    it("puts a body to sleep, wakes it, and keeps it awake", function()
        support.floor()
        local entity, body = crate(v(0, 2, 0))
        body:sleep()
        world.step(30)
        assert.same({ true, 2 }, { body:is_sleeping(), entity.position.y })
        body:wake()
        world.step(120)
        assert.near(0.5, entity.position.y, 0.01)
        assert.is_true(body:is_sleeping())
        body.can_sleep = false
        world.step(120)
        assert.is_false(body:is_sleeping())
    end)

    it("cannot put to sleep what a waking body rests on", function()
        support.floor()
        local entity, body = crate(v(0, 0.5, 0))
        crate(v(0, 1.5, 0), { can_sleep = false })
        world.step(10)
        body:sleep()
        world.step(60)
        assert.is_false(body:is_sleeping())
        assert.near(0.5, entity.position.y, 0.01)
    end)

    it("is told of a zero size, a negative mass and a NaN impulse, and the world goes on", function()
        local entity, body = crate(vector.zero)
        local error_of, nan = require("specs.physics.support").error_of, v(0, tonumber("nan"), 0)
        local flat = { components = { Collider = { size = { 1, 0, 1 } } } }
        assert.matches("Collider.size: must be above 0", error_of(world.spawn, flat))
        local light = { components = { RigidBody = { mass = -1 } } }
        assert.matches("RigidBody.mass: must be at least 0.001, got %-1", error_of(world.spawn, light))
        for _, method in ipairs({ "apply_impulse", "apply_angular_impulse", "apply_force", "apply_torque" }) do
            assert.matches(method .. ": argument '%a+': expected a finite vector", error_of(body[method], body, nan))
        end
        world.step(60)
        assert.near(v(0, -4.9, 0), entity.position, 0.05)
    end)
end)

it("wakes a body whose gravity changes", function()
    support.floor()
    local entity = world.spawn({ position = { 0, 0.5, 0 }, components = { Collider = {}, RigidBody = {} } })
    world.step(200)
    entity:get("RigidBody").gravity_scale = -1
    world.step(30)
    assert.near(1.73, entity.position.y, 0.1)
end)
