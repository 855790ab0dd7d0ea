-- Where the solver, left to itself, would keep something stale or give up on a body.

local meshes = require("engine.meshes")
local support = require("specs.physics.support")
local world = require("engine.world")

local v = vector.create
local crate = support.crate

describe("two bodies that touch stop colliding", function()
    it("when a joint is made between them", function()
        local below, above = crate(vector.zero, { kind = "static" }), crate(v(0, 1, 0))
        world.step(10)
        above:add("Joint", { kind = "slider", other = below })
        world.step(30)
        assert.is_true(above.position.y < 0)
    end)

    it("when their joint says so", function()
        local below, above = crate(vector.zero, { kind = "static" }), crate(v(0, 1, 0))
        local joint = above:add("Joint", { kind = "slider", other = below, collides = true })
        world.step(10)
        assert.near(1, above.position.y, 0.01)
        joint.collides = false
        world.step(30)
        assert.is_true(above.position.y < 0)
    end)
end)

for _, kind in ipairs({ "dynamic", "static" }) do
    it("a kinematic body that is moved, found by a query and made " .. kind .. " stays where it was put", function()
        local entity, body = crate(vector.zero, { kind = "kinematic" })
        world.step()
        entity.position = v(9, 0, 0)
        assert.equal(entity, support.probe(9, 0).entity)
        body.kind = kind
        world.step()
        assert.near(9, entity.position.x, 0.001)
        assert.equal(entity, support.probe(9, 0).entity)
    end)
end

it("an impulse goes by where a body's colliders have just been moved", function()
    local entity = world.spawn({ components = { RigidBody = { gravity_scale = 0 } } })
    local part = world.spawn({ parent = entity, components = { Collider = {} } })
    world.step()
    part.position = v(3, 0, 0)
    entity:get("RigidBody"):apply_impulse(v(0, 1, 0), v(3, 0, 0))
    assert.near(vector.zero, entity:get("RigidBody").angular_velocity, 0.001)
end)

it("a body whose motion overflows stops, and then goes on", function()
    local entity, body = crate(vector.zero, { mass = 0.001 })
    entity.scale = v(1, 2, 3)
    body:apply_impulse(v(1e9, 5e8, 0), v(0, 1e9, 1e9 / 3))
    world.step(5)
    local height = entity.position.y
    world.step(30)
    assert.is_true(entity.position.y < height - 1)
end)

it("a compound of slivers falls", function()
    local corners = { vector.zero, v(1, 1, 0), v(0, 1, 1), v(1, 1, 0), v(1, 2.000001, 1), v(0, 1, 1) }
    local model = { source = meshes.create({ positions = corners }) }
    local entity = world.spawn({ components = { Model = model, Collider = { shape = "compound" }, RigidBody = {} } })
    world.step(30)
    assert.is_true(entity.position.y < -1)
end)

it("a mesh stops a body from its front alone, and a ray from both sides", function()
    local a, b, c = v(-9, 0, -9), v(0, 0, 9), v(9, 0, -9)
    for index, corners in ipairs({ { a, b, c }, { a, c, b } }) do
        local x, model = index * 30, { source = meshes.create({ positions = corners }) }
        local sheet = world.spawn({ position = v(x, 0, 0), components = { Model = model, Collider = {} } })
        assert.equal(sheet, support.probe(x, 0).entity)
        local entity = crate(v(x, 2, 0))
        world.step(90)
        assert.equal(index == 1, entity.position.y > 0)
    end
end)

it("a body turns by at most an eighth of a turn in a tick", function()
    local _, body = crate(vector.zero, { angular_velocity = v(0, 100, 0), angular_damping = 0 })
    world.step(2)
    assert.near(math.pi / 4 * 60, body.angular_velocity.y, 0.01)
end)
