local meshes = require("engine.meshes")
local quat = require("engine.quat")
local snapshots = require("engine.snapshots")
local support = require("specs.physics.support")
local world = require("engine.world")

local v = vector.create
local error_of = support.error_of

---Takes a cloth of rows that has yet to move, and returns a function that lists its particles row by row, along X.
local function in_rows(cloth)
    world.step()
    cloth:reset()
    world.step()
    local at_rest, order = cloth:particles(), {}
    for index, point in ipairs(at_rest) do
        at_rest[index], order[index] = cloth.entity:to_local(point), index
    end
    table.sort(order, function(a, b)
        local offset = at_rest[b] - at_rest[a]
        return math.abs(offset.y) < 0.01 and offset.x > 0 or offset.y <= -0.01
    end)
    return function()
        local particles, sorted = cloth:particles(), {}
        for place, index in ipairs(order) do
            sorted[place] = particles[index]
        end
        return sorted
    end
end

describe("the gardener's cape", function()
    local COLUMNS, HEM = 7, 60
    local entity, animator, cloth, rows, at_rest

    before_each(function()
        entity = world.instantiate("prefabs/player.prefab")
        entity:remove("game.player")
        entity:remove("game.motor")
        animator, cloth = entity:get("Animator"), entity:find("Cape"):get("Cloth")
        rows = in_rows(cloth)
        at_rest = rows()
        world.step(120)
    end)

    ---The middle of the hem, in the gardener's space.
    local function hem()
        return entity.rotation:inverse() * (rows()[HEM] - entity.position)
    end

    ---Speeds up or slows down as the game's motor does.
    local function run(speed, ticks, turn_rate, each_tick)
        for _ = 1, ticks do
            local now = animator:get("speed")
            animator:set("speed", now + math.clamp(speed - now, -0.75, 0.75))
            entity.rotation = quat.from_euler(0, (turn_rate or 0) / 60, 0) * entity.rotation
            entity.position = entity.position + entity.forward * animator:get("speed") / 60
            world.step()
            if each_tick then
                each_tick(rows())
            end
        end
    end

    it("hangs, trails behind a run, and swings forwards at a stop before it comes to rest", function()
        local hanging = hem()
        assert.near(v(0, 0.19, 0.3), hanging, 0.05)
        run(6, 90)
        assert.is_true(hem().z > hanging.z + 0.25 and hem().y > hanging.y + 0.2)
        local furthest = math.huge
        run(0, 60, 0, function()
            furthest = math.min(furthest, hem().z)
        end)
        assert.is_true(furthest < hanging.z - 0.03)
        run(0, 240)
        assert.near(hanging, hem(), 0.04)
    end)

    it("stretches by under 5% in a sprint with turns", function()
        local of_strips, of_links = 0, 0
        local function measure(particles)
            for column = 1, COLUMNS do
                local length, rest_length = 0, 0
                for index = column, #particles - COLUMNS, COLUMNS do
                    local now = vector.magnitude(particles[index + COLUMNS] - particles[index])
                    local rest = vector.magnitude(at_rest[index + COLUMNS] - at_rest[index])
                    length, rest_length, of_links = length + now, rest_length + rest, math.max(of_links, now / rest - 1)
                end
                of_strips = math.max(of_strips, length / rest_length - 1)
            end
        end
        run(10, 180, 0, measure)
        run(10, 120, 4, measure)
        run(0, 60, 0, measure)
        print(("stretch: %.1f%% from collar to hem, %.1f%% of one link"):format(of_strips * 100, of_links * 100))
        assert.near(0, of_strips, 0.05)
        assert.near(0, of_links, 0.05)
    end)

    it("stays outside its capsules, even going backwards", function()
        local deepest, nearest = 0, math.huge
        local function measure(particles)
            for _, capsule in ipairs(cloth.colliders) do
                local from, turn = animator:joint(capsule.joint)
                local to, to_turn = animator:joint(capsule.to_joint or capsule.joint)
                from = from + turn * capsule.offset
                to = capsule.to_joint and to + to_turn * (capsule.to_offset or vector.zero) or from
                for share = 0, 1, 0.125 do
                    local radius = capsule.radius + ((capsule.to_radius or capsule.radius) - capsule.radius) * share
                    for index = COLUMNS + 1, #particles do
                        local gap = vector.magnitude(particles[index] - vector.lerp(from, to, share)) - radius
                        deepest, nearest = math.max(deepest, -gap), math.min(nearest, gap)
                    end
                end
            end
        end
        run(6, 90, 3, measure)
        run(-5, 90, 0, measure)
        assert.near(0, deepest, 0.002)
        assert.near(0, nearest, 0.002)
    end)

    for name, move in pairs({
        teleported = function(place)
            entity:teleport(place)
        end,
        ["just put"] = function(place)
            entity.position = place
        end,
    }) do
        it("hangs on as it did when it is " .. name .. " far away, facing about", function()
            local hanging = hem()
            entity.rotation = quat.from_euler(0, math.pi, 0)
            move(v(3000, 200, -5000))
            for _ = 1, 60 do
                world.step()
                assert.near(hanging, hem(), 0.03)
            end
        end)
    end

    it("goes on from a snapshot as it would have, and leaves no trace in the simulation", function()
        local snapshot = snapshots.take()
        run(6, 30)
        local trailing, hash = cloth:particles(), snapshots.hash()
        snapshots.restore(snapshot)
        run(6, 30)
        assert.same(trailing, cloth:particles())
        snapshots.restore(snapshot)
        cloth:reset()
        run(6, 30)
        assert.are_not.same(trailing, cloth:particles())
        assert.equal(hash, snapshots.hash())
    end)

    it("lies over the floor when its wearer falls", function()
        support.floor()
        entity:get("Ragdoll").profile = "limp"
        entity:get("Ragdoll"):apply_impulse(v(0, 0, 100), nil, "head")
        world.step(240)
        for index, particle in ipairs(rows()) do
            assert.is_true(index <= COLUMNS or particle.y > -0.08 and particle.y < 0.6)
        end
    end)
end)

describe("a flag", function()
    local TIP, FOOT

    before_each(function()
        local cloth =
            world.spawn({ components = { Model = { source = "assets/models/banner.glb" }, Cloth = { pins = "left" } } })
        world.step()
        for index, point in ipairs(cloth:get("Cloth"):particles()) do
            TIP = vector.magnitude(point - v(1.5, -0.4, 0)) < 0.01 and index or TIP
            FOOT = vector.magnitude(point - v(0, -0.8, 0)) < 0.01 and index or FOOT
        end
        cloth:destroy()
    end)

    local function flag(fields, entity_fields)
        local entity = world.spawn(entity_fields)
        entity:add("Model", { source = "assets/models/banner.glb" })
        fields.pins = "left"
        return entity:add("Cloth", fields)
    end

    it("droops in a calm, and flies and flaps in the wind", function()
        local cloth = flag({ drag = 8 })
        world.step(400)
        assert.is_true(cloth:particles()[TIP].y < -1.4)
        assert.equal(v(0, -0.8, 0), cloth:particles()[FOOT])
        world.spawn({ components = { Wind = { velocity = { 0, 0, 10 }, gusts = 0 } } })
        world.step(240)
        local least, most = math.huge, -math.huge
        for _ = 1, 60 do
            world.step()
            local tip = cloth:particles()[TIP]
            least, most = math.min(least, tip.x), math.max(most, tip.x)
            assert.is_true(tip.z > 0.7 and tip.y > -0.7)
        end
        assert.is_true(most - least > 0.05)
    end)

    it("is as long as its entity's scale", function()
        local small, large = flag({}), flag({}, { scale = { 3, 3, 3 } })
        world.step(600)
        assert.near(3 * small:particles()[TIP].y, large:particles()[TIP].y, 0.1)
    end)

    it("keeps its shape far from the camera", function()
        world.spawn({ position = { 0, 0, 100 }, components = { Camera = {} } })
        local cloth = flag({})
        world.step(60)
        assert.near(v(1.5, -0.4, 0), cloth:particles()[TIP], 0.001)
        cloth.detail_distance = 200
        world.step(60)
        assert.is_true(cloth:particles()[TIP].y < -1)
    end)

    it("that yields is pushed aside by a character", function()
        local curtain, ghostly =
            flag({ yields = true }, { position = { 0, 2, 0 } }), flag({}, { position = { 0, 2, 0 } })
        world.step(400)
        local walker = world.spawn({ position = { 0.1, 0, 1 }, components = { CharacterController = {} } })
        for _ = 1, 30 do
            walker:get("CharacterController"):move(v(0, 0, -0.04))
            world.step()
        end
        assert.is_true(vector.magnitude(curtain:particles()[TIP] - ghostly:particles()[TIP]) > 0.2)
    end)
end)

it("paint says how far each vertex may go", function()
    local positions = { v(0, 0, 0), v(0, 0, 1), v(1, 0, 0), v(1, 0, 1), v(2, 0, 0), v(2, 0, 1) }
    local colours = { vector.zero, v(0, 1, 1), v(0.5, 0, 0), v(0.5, 0, 0), vector.one, vector.one }
    local sheet =
        meshes.create({ positions = positions, colours = colours, indices = { 1, 2, 3, 3, 2, 4, 3, 4, 5, 5, 4, 6 } })
    local cloth = world
        .spawn({ components = { Model = { source = sheet }, Cloth = { max_distance = 0.2, stiffness = 0 } } })
        :get("Cloth")
    world.step(120)
    local particles = cloth:particles()
    assert.same({ positions[1], positions[2] }, { particles[1], particles[2] })
    -- Red is sRGB in a script's mesh, and linear in a file.
    assert.near(0.2 * 0.214, vector.magnitude(particles[3] - positions[3]), 0.003)
    assert.near(0.2, vector.magnitude(particles[5] - positions[5]), 0.003)
end)

it("skinned cloth keeps within its distance of the skeleton's pose", function()
    local function draped(max_distance)
        local components = {
            Model = { source = "assets/models/gardener.glb" },
            Animator = { clip = "Cheer" },
            Cloth = { pins = "top", max_distance = max_distance },
        }
        return world.spawn({ components = components }):get("Cloth")
    end
    local skin, loose = draped(0), draped(0.05)
    world.step()
    local first = skin:particles()
    world.step(25)
    local moved, apart, theirs = 0, 0, loose:particles()
    for index, point in ipairs(skin:particles()) do
        moved, apart =
            math.max(moved, vector.magnitude(point - first[index])),
            math.max(apart, vector.magnitude(point - theirs[index]))
    end
    assert.is_true(moved > 0.3)
    assert.near(0.05, apart, 0.01)
end)

it("cloth says what is wrong with it", function()
    local function wrong(fields, source)
        return error_of(
            world.spawn,
            { components = { Model = { source = source or "assets/models/cape.glb" }, Cloth = fields } }
        )
    end
    assert.matches("Cloth.parts: the model has no part 'corse'; did you mean 'coarse'", wrong({ parts = { "corse" } }))
    assert.matches("Cloth.pins: no vertex is pinned", wrong({}, "assets/models/banner.glb"))
    local message = wrong({ parts = { "coarse" }, colliders = { { joint = "hips" } } })
    assert.matches("colliders[1].joint: neither its entity nor the parent has an Animator", message, 1, true)
    local positions = {}
    for index = 1, 4098 do
        positions[index] = v(index % 64, math.floor(index / 64), index % 2)
    end
    assert.matches("it has 4098 vertices, and the most is 4096", wrong({}, meshes.create({ positions = positions })))
end)

for _, name in ipairs({ "bush", "grass", "reed" }) do
    describe("a " .. name, function()
        local foliage

        before_each(function()
            support.floor()
            foliage = world.instantiate("prefabs/" .. name .. ".prefab"):get("Foliage")
        end)

        local function pass(z, move)
            local most = nil
            for tick = 0, 90 do
                move(v(tick / 15 - 3, 0, z))
                world.step()
                most = foliage:bend() and math.max(most or 0, foliage:bend()) or most
            end
            return most
        end

        it("bends as a character passes, springs back, and is then left alone", function()
            local walker = world.spawn({ components = { CharacterController = {} } })
            local function move(place)
                walker.position = place
            end
            assert.is_nil(pass(3, move))
            assert.is_true(pass(0.1, move) > 0.15)
            world.step(300)
            assert.is_nil(foliage:bend())
        end)

        it("bends for a body that it does not slow, wherever it has been moved to", function()
            world.step()
            foliage.entity.position = v(0, 0, 30)
            local ball, body = support.crate(v(-3, 0.55, 30), { gravity_scale = 0, velocity = v(4, 0, 0) })
            assert.is_true(pass(0, function() end) > 0.15)
            assert.same({ v(4, 0, 0), 30 }, { body.velocity, ball.position.z })
        end)
    end)
end

it("hangs as before after a tick at no size", function()
    local components = { Model = { source = "assets/models/banner.glb" }, Cloth = { pins = "top" } }
    local entity = world.spawn({ position = v(0, 3, 0), components = components })
    world.step(120)
    local before = entity:get("Cloth"):particles()
    entity.scale = vector.zero
    world.step()
    entity.scale = vector.one
    world.step(121)
    for index, point in ipairs(entity:get("Cloth"):particles()) do
        assert.near(0, vector.magnitude(point - before[index]), 0.05)
    end
end)
