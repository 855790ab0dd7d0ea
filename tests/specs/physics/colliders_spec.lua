-- The forms that colliders take, and the rays that find them.

local physics = require("engine.physics")
local quat = require("engine.quat")
local support = require("specs.world.support")
local world = require("engine.world")

local v = vector.create
local probe, solid = support.probe, support.solid
local RIGHT, CLOSE = v(1, 0, 0), 1e-3

---@param x number
---@param z number
---@return number|false The height of the highest surface there, if there is one.
local function height(x, z)
    local hit = probe(x, z)
    return hit ~= nil and hit.position.y
end

describe("a collider that follows a shape", function()
    for _, case in ipairs({
        { kind = "box", size = v(2, 4, 6), top = { v(0.9, 2, 2.9) }, beside = v(1.1, 0, 0) },
        { kind = "sphere", size = v(2, 2, 2), top = { v(0, 1, 0), v(0.6, 0.8, 0) }, beside = v(0.8, 0, 0.8) },
        { kind = "sphere", size = v(4, 2, 2), top = { v(0.01, 1, 0.01), v(1.2, 0.8, 0) }, beside = v(0, 0, 1.1) },
        { kind = "cylinder", size = v(2, 4, 2), top = { v(0.6, 2, 0.6) }, beside = v(0.8, 0, 0.8) },
        { kind = "cylinder", size = v(4, 4, 2), top = { v(1.9, 2, 0) }, beside = v(0, 0, 1.1) },
        { kind = "ramp", size = v(2, 2, 4), top = { v(0, 0.5, -1), v(0, -0.5, 1) }, beside = v(1.1, 0, 0) },
        {
            kind = "stairs",
            size = v(2, 5, 5),
            top = { v(0, -1.5, 2), v(0, 0.5, 0), v(0, 2.5, -2) },
            beside = v(0, 0, 2.6),
        },
    }) do
        it(("has the form of a %s of size %s"):format(case.kind, tostring(case.size)), function()
            solid(case.kind, vector.zero, case.size)
            for _, point in ipairs(case.top) do
                assert.near(point.y, height(point.x, point.z), 0.01)
            end
            assert.is_false(height(case.beside.x, case.beside.z))
        end)
    end

    for _, kind in ipairs({ "box", "sphere", "cylinder", "ramp", "stairs" }) do
        it("lets a dynamic " .. kind .. " come to rest on the floor", function()
            support.floor()
            local body = solid(kind, v(0, 1, 0), vector.one):add("RigidBody")
            world.step(180)
            assert.near(v(0, 0.5, 0), body.entity.position, 0.02)
        end)
    end

    it("changes with the shape, the scale and the rotation", function()
        local entity = solid("box", vector.zero, vector.one)
        world.step()
        entity:get("Shape").size = v(4, 2, 1)
        assert.near(1, height(0, 0), CLOSE)
        entity.scale = v(2, 3, 1)
        assert.near(3, height(0, 0), CLOSE)
        entity.rotation = quat.from_euler(0, 0, math.pi / 2)
        assert.near(4, height(0, 0), CLOSE)
    end)

    it("is mirrored by a negative scale", function()
        solid("stairs", vector.zero, v(2, 5, 5)).scale = v(1, 1, -1)
        assert.near(v(0, 2.5, 2), probe(0, 2).position, CLOSE)
        assert.near(v(0, 1, 0), probe(0, 2).normal, CLOSE)
    end)
end)

describe("a collider with a form of its own", function()
    for shape, top in pairs({ box = 2, cylinder = 2, capsule = 1.8, sphere = math.sqrt(4 - 0.36) }) do
        it("can be a " .. shape, function()
            world.spawn():add("Collider", { shape = shape, size = v(2, 4, 2), offset = v(5, 1, 0) })
            assert.near(1 + top, height(5.6, 0), 0.01)
        end)
    end

    it("fills the hollows as a hull, and keeps them as a mesh", function()
        local stairs = solid("stairs", vector.zero, v(2, 5, 5), { shape = "convex" })
        assert.near(-1, height(0, 2), CLOSE)
        stairs:get("Collider").shape = "mesh"
        assert.near(-1.5, height(0, 2), CLOSE)
    end)

    it("leaves the opening of a model free, unless it is a box", function()
        local arch = world.spawn({ components = { Model = { source = "assets/models/arch.glb" }, Collider = {} } })
        assert.is_nil(physics.raycast(v(0, 1, 5), v(0, 0, -1)))
        arch:get("Collider").shape = "box"
        assert.equal(arch, physics.raycast(v(0, 1, 5), v(0, 0, -1)).entity)
    end)
end)

describe("a ray", function()
    local near, far
    before_each(function()
        far, near = solid("box", v(10, 0, 0), vector.one), solid("box", v(5, 0, 0), vector.one)
    end)

    ---@param ... any The rest of the arguments of `physics.raycast`.
    ---@return Entity?
    local function first_hit(...)
        local hit = physics.raycast(vector.zero, RIGHT, ...)
        return hit and hit.entity
    end

    it("tells of the nearest hit, whatever its direction's length", function()
        local expected = { entity = near, position = v(4.5, 0, 0), normal = -RIGHT, distance = 4.5 }
        assert.same(expected, physics.raycast(vector.zero, RIGHT * 8))
        assert.is_nil(physics.raycast(vector.zero, -RIGHT))
    end)

    it("ends at its greatest distance, by default 1,000 m", function()
        assert.is_nil(first_hit(4.4))
        assert.equal(near, first_hit(4.6))
        assert.is_nil(physics.raycast(v(-996, 0, 0), RIGHT))
        assert.equal(near, physics.raycast(v(-995, 0, 0), RIGHT).entity)
    end)

    it("hits at once from inside", function()
        local hit = physics.raycast(near.position, RIGHT)
        assert.same({ near, 0, -RIGHT }, { hit.entity, hit.distance, hit.normal })
    end)

    it("passes through what it ignores, and through descendants of that", function()
        assert.equal(far, first_hit(nil, { ignore = { near } }))
        far:reparent(near)
        assert.is_nil(first_hit(nil, { ignore = { near } }))
    end)

    it("passes through what is switched off, removed or destroyed", function()
        world.step()
        near.enabled = false
        assert.equal(far, first_hit())
        near.enabled = true
        assert.equal(near, first_hit())
        near:remove("Collider")
        far:destroy()
        assert.is_nil(first_hit())
    end)

    it("sees a collider that its parent has just moved", function()
        near.parent = world.spawn()
        world.step()
        near.parent.position = v(0, 0, 20)
        assert.equal(far, first_hit())
        assert.equal(near, probe(5, 20).entity)
    end)

    for _, kind in ipairs({ "static", "dynamic", "kinematic" }) do
        it("sees a " .. kind .. " body that has just been moved", function()
            near:add("RigidBody", { kind = kind })
            world.step()
            near.position = v(5, 0, 20)
            assert.equal(far, first_hit())
            assert.equal(near, probe(5, 20).entity)
        end)
    end

    it("sees a fast body where the last tick left it", function()
        near:add("RigidBody", { velocity = v(0, 0, 120) })
        world.step(5)
        assert.equal(near, probe(5, near.position.z).entity)
    end)

    it("hits a character", function()
        local character = world.spawn({ components = { CharacterController = { height = 2 } } })
        assert.equal(character, probe(0, 0).entity)
        assert.near(2, height(0, 0), 0.03)
    end)

    it("needs a direction, and a distance that is not negative", function()
        assert.error_matches(function()
            physics.raycast(vector.zero, vector.zero)
        end, "'direction': its length is zero")
        assert.error_matches(function()
            first_hit(-1)
        end, "'max_distance': must be at least 0")
    end)

    it("may be endless", function()
        assert.equal(near, first_hit(math.huge))
    end)
end)

describe("a height field", function()
    it("is the ground that its terrain draws, scaled and moved with the entity", function()
        local terrain =
            { heights = { 0, 1, 0.2, 0.9, 0, 0.4, 0.1, 0.7, 0, 1, 0.3, 0.5 }, columns = 4, size = { 9, 3, 6 } }
        local components = { Terrain = terrain, Collider = { shape = "height_field" } }
        local land = world.spawn({ position = { 1, 2, 3 }, scale = { 2, 0.5, 3 }, components = components })
        for step = 0, 99 do
            local point = v(step % 10 * 1.71 - 7, 0, math.floor(step / 10) * 1.63 - 5)
            assert.near(land:get("Terrain"):ground_at(point), support.probe(point.x, point.z).position, 0.001)
        end
    end)
end)

describe("a compound", function()
    it("keeps the hollow of a voxel cup that falls, where a hull would not", function()
        local voxels = require("engine.voxels")
        local cup = voxels.create(0.25)
        voxels.fill_box(cup, v(-4, 0, -4), v(3, 5, 3), 1)
        voxels.fill_box(cup, v(-3, 1, -3), v(2, 5, 2), 0)
        support.floor()
        for shape, depth in pairs({ compound = 0.25, convex = 1.5 }) do
            local components = { Model = { source = cup }, Collider = { shape = shape }, RigidBody = {} }
            local entity = world.spawn({ position = { 0, 1, 0 }, components = components })
            world.step(90)
            assert.near(vector.zero, entity.position, 0.03)
            assert.near(depth, support.probe(0.01, 0.02).position.y, 0.1)
            assert.near(1.5, support.probe(0.87, 0.02).position.y, 0.03)
            entity:destroy()
        end
    end)
end)
