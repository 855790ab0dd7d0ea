-- Sweeps and overlaps. `colliders_spec.lua` has single rays.

local physics = require("engine.physics")
local quat = require("engine.quat")
local support = require("specs.physics.support")
local world = require("engine.world")

local v = vector.create
local X = v(1, 0, 0)

local near, far

-- No tick passes, so each of these also sees what was spawned a moment ago.
before_each(function()
    far, near = support.crate(v(9, 0, 0)), support.solid("box", v(5, 0, 0), v(1, 9, 9))
end)

it("a ray lists all that is along it, nearest first", function()
    local hits = physics.raycast_all(vector.zero, X)
    assert.same({ 2, near, far }, { #hits, hits[1].entity, hits[2].entity })
    assert.near(8.5, hits[2].distance, 0.001)
    assert.equal(1, #physics.raycast_all(vector.zero, X, 6))
end)

describe("a sweep", function()
    for name, case in pairs({
        sphere = { { radius = 0.25 }, 0.25 },
        capsule = { { shape = "capsule", size = v(0.6, 2, 0.6) }, 0.3 },
        cylinder = { { shape = "cylinder", radius = 2 }, 2 },
        ["turned box"] = { { shape = "box", rotation = quat.from_euler(0, math.pi / 4, 0) }, math.sqrt(0.5) },
    }) do
        it("of a " .. name .. " stops where that touches", function()
            local hit = physics.sweep(case[1], vector.zero, X * 7)
            assert.equal(near, hit.entity)
            assert.near(4.5 - case[2], hit.distance, 0.01)
            assert.near(4.5, hit.position.x, 0.01)
            assert.near(-X, hit.normal, 0.01)
        end)
    end

    it("meets what a ray would pass", function()
        assert.is_nil(physics.raycast(v(6, 0.9, 0), X))
        assert.equal(far, physics.sweep({}, v(6.5, 0.9, 0), X).entity)
        assert.is_nil(physics.sweep({}, v(6.5, 0.9, 0), X, 1))
        assert.equal(far, physics.sweep({}, vector.zero, X, nil, { ignore = { near } }).entity)
    end)

    it("can leave what it starts in, but not go deeper", function()
        assert.is_nil(physics.sweep({}, v(4.2, 0, 0), -X))
        assert.equal(0, physics.sweep({}, v(4.2, 0, 0), X).distance)
    end)
end)

it("an overlap lists what is in it, oldest first", function()
    local walker = world.spawn({ position = { 7, 0, 0 }, components = { CharacterController = {} } })
    assert.same({ far, near, walker }, physics.overlap({ radius = 1.6 }, v(7, 0, 0)))
    assert.same({ walker }, physics.overlap({ radius = 1.4 }, v(7, 0, 0)))
    far.position = v(0, 50, 0)
    assert.same({ far }, physics.overlap({ shape = "box" }, v(0, 50.9, 0)))
end)

it("refuses a probe of no size, and a layer that is not declared", function()
    assert.matches("size: must be above 0", support.error_of(physics.overlap, { size = vector.zero }, vector.zero))
    local message = support.error_of(physics.raycast, vector.zero, X, 1, { layers = { "defualt" } })
    assert.matches("there is no layer 'defualt'; did you mean 'default'?", message, 1, true)
end)
