-- Specs that need the corpus. The test that brings its characters gives this file a spec's name.

local physics = require("engine.physics")
local quat = require("engine.quat")
local world = require("engine.world")

local SIDES = { left = ".l", right = ".r" }
local UP = vector.create(0, 1, 0)

local function block(position, size, rotation)
    world.spawn({ position = position, rotation = rotation, components = { Shape = { size = size }, Collider = {} } })
end

---The Barbarian plays the Knight's clips.
for _, name in ipairs({ "Knight", "Barbarian" }) do
    local function fighter(position, yaw, variables)
        local animator =
            { graph = "assets/fighter.animgraph", animset = "assets/borrowed.animset", variables = variables }
        local components =
            { Model = { source = "assets/" .. name .. ".glb" }, Animator = animator, CharacterController = {} }
        local entity =
            world.spawn({ position = position, rotation = quat.from_euler(0, yaw, 0), components = components })
        entity:get("CharacterController"):move(UP * -position[2])
        return entity:get("Animator"), entity
    end

    ---How far the heel and the toe are above the ground. At rest both are on it.
    local function sole_gaps(animator, entity, side)
        local rest = world.spawn({ components = { Model = { source = "assets/" .. name .. ".glb" }, Animator = {} } })
        local gaps = {}
        for index, joint in ipairs({ "foot" .. side, "toes" .. side }) do
            local rest_place, rest_turn = rest:get("Animator"):joint(joint)
            local place, turn = animator:joint(joint)
            local point = place + turn * (rest_turn:inverse() * (UP * -rest_place.y))
            gaps[index] = physics.raycast(point + UP, -UP, 3, { ignore = { entity } }).distance - 1
        end
        return gaps[1], gaps[2]
    end

    describe(name, function()
        it("slides a planted foot under 2 cm through a blend from a walk to a run", function()
            block({ 0, -0.5, 0 }, { 100, 1, 100 })
            local slides = {}
            for index, ik in ipairs({ false, true }) do
                local animator, landed, most = fighter({ 3 * index, 0, 0 }, 0, { ik = ik }), {}, 0
                for tick = 1, 360 do
                    animator:set("pace", math.clamp((tick - 60) / 240, 0, 1))
                    world.step()
                    for event, side in pairs(SIDES) do
                        local toe = animator:joint("toes" .. side) * vector.create(1, 0, 1)
                        landed[side] = animator:during(event) and (landed[side] or toe)
                        most = math.max(most, vector.magnitude(toe - (landed[side] or toe)))
                    end
                end
                slides[index] = most
            end
            print(name, "slides", slides[1], slides[2])
            assert.is_true(slides[2] < 0.02 and slides[2] < slides[1] / 2)
        end)

        it("has both soles within 2 cm of a 30° slope", function()
            local tilt, worst = quat.from_euler(math.rad(30), 0, 0), 0
            block(tilt * UP * -0.5, { 40, 1, 40 }, tilt)
            for turn = 0, 7 do
                local animator, entity = fighter({ 2 * turn - 8, 1, 0 }, turn * math.pi / 4)
                world.step(40)
                for _, side in pairs(SIDES) do
                    local heel, toe = sole_gaps(animator, entity, side)
                    worst = math.max(worst, math.abs(heel), math.abs(toe))
                end
            end
            print(name, "on a slope", worst)
            assert.near(0, worst, 0.02)
        end)

        it("has both soles within 2 cm of stairs", function()
            local worst = 0
            for step = 0, 6 do
                block({ 0, 0.18 * step - 0.5, -0.3 * step - 10 }, { 30, 1, 20 })
            end
            for turn = 0, 7 do
                local animator, entity = fighter({ 2 * turn - 8, 2, -0.88 }, turn * math.pi / 4)
                world.step(40)
                for _, side in pairs(SIDES) do
                    worst = math.max(worst, math.abs(math.min(sole_gaps(animator, entity, side))))
                end
            end
            print(name, "on stairs", worst)
            assert.near(0, worst, 0.02)
        end)

        it("ends a warped stab within 1 cm and 1° of its victim", function()
            local victim = vector.create(3, 0, -2)
            local animator, entity = fighter({ 0, 0, 0 }, 0, { victim = victim, pace = 1 })
            world.step(10)
            animator:request("stab")
            world.step(60)
            local miss = vector.magnitude(entity:to_world(vector.create(0, 0, 1.5)) - victim)
            local way = vector.normalize(victim - entity.position)
            local degrees = math.deg(
                math.atan2(vector.magnitude(vector.cross(way, entity.forward)), -vector.dot(way, entity.forward))
            )
            print(name, "misses by", miss, degrees)
            assert.is_true(miss < 0.01 and degrees < 1)
        end)

        it("takes a clip of one key for a pose", function()
            local animator = fighter({ 0, 0, 0 }, 0)
            assert.equal(0, animator:duration("Death_A_Pose"))
            for _, options in ipairs({ { loop = true }, { hold = true, speed = -1 }, { hold = true } }) do
                animator:play("Death_A_Pose", options)
                world.step(20)
                assert.is_true(animator:joint("head").y < 0.7 and animator:playing().ended)
            end
        end)
    end)
end
