local quat = require("engine.quat")
local support = require("specs.animation.support")
local world = require("engine.world")

local spawn, assert_near = support.spawn, support.assert_near

describe("two-bone IK", function()
    local function reach(target, pole, description)
        local animator = spawn({ graph = "ik", variables = { reaches = 1, target = target, pole = pole } }, description)
        world.step()
        return animator:joint("upper_arm.r"), animator:joint("forearm.r"), (animator:joint("hand.r"))
    end

    it("reaches a point, keeps its bones' lengths and bends towards its pole", function()
        local target = vector.create(0.2, 0.85, -0.2)
        for _, side in ipairs({ -1, 1 }) do
            local shoulder, elbow, hand = reach(target, vector.create(0.2 + 5 * side, 0.8, 0))
            assert_near(target, hand, 1e-4)
            assert.near(0.1588, vector.magnitude(elbow - shoulder), 1e-3)
            assert.is_true((elbow.x - 0.2) * side > 0.08)
        end
    end)

    it("works in a turned, scaled and mirrored entity", function()
        local description = { rotation = quat.from_euler(0, math.pi, 0), scale = { -2, 2, 2 } }
        local target = vector.create(0.4, 1.7, 0.4)
        assert_near(target, select(3, reach(target, vector.zero, description)), 1e-3)
    end)

    it("stays finite, and points at a target that it cannot reach", function()
        local root = reach(vector.zero, vector.zero)
        for _, target in ipairs({ vector.create(9, 1, 0), vector.one * 1e9, root, root + vector.create(0, 1e-7, 0) }) do
            for _, pole in ipairs({ target, root, vector.zero }) do
                local shoulder, _, hand = reach(target, pole)
                assert.is_true(vector.magnitude(hand - shoulder) < 0.304)
                if vector.magnitude(target - root) > 1 then
                    assert_near(shoulder + vector.normalize(target - shoulder) * 0.3028, hand, 1e-3)
                end
            end
        end
    end)
end)

describe("looking", function()
    local function look(target, variable)
        local animator = spawn({ graph = "ik", variables = { [variable or "looks"] = true, target = target } })
        world.step()
        local head, turn = animator:joint("head")
        return turn * vector.create(0, 0, -1), vector.normalize(target - head)
    end

    it("turns the last joint to the point, but no farther than it may", function()
        assert_near(look(vector.create(2, 2, -3)), select(2, look(vector.create(2, 2, -3))), 1e-3)
        assert.near(math.sin(1), look(vector.create(9, 0.9, 3)).x, 0.02)
        assert.near(-1, look(vector.create(0, 0.9, 9)).z, 0.01)
    end)

    it("is not seen by scripts when it is cosmetic", function()
        assert.near(-1, look(vector.create(2, 2, -3), "glances").z, 0.01)
    end)
end)

describe("foot IK", function()
    local SIDES = { left_down = ".l", right_down = ".r" }

    local function block(position, size, rotation)
        local components = { Shape = { size = size }, Collider = {} }
        return world.spawn({ position = position, rotation = rotation, components = components })
    end

    local function walker(variables, position, yaw)
        local components =
            { Model = { source = support.GARDENER }, CharacterController = { radius = 0.3, height = 1.4 } }
        local description = { position = position, rotation = quat.from_euler(0, yaw or 0, 0), components = components }
        return spawn({ graph = "feet", variables = variables }, description)
    end

    ---The heel and the toe, on the underside.
    local function sole(animator, side)
        local ankle, turn = animator:joint("foot" .. side)
        return ankle + turn * vector.create(0, -0.09, 0), (animator:joint("toe" .. side))
    end

    local function settle(entity)
        entity:get("CharacterController"):move(vector.create(0, -3, 0))
        world.step(40)
    end

    ---The most that a toe gets from where it has landed, while the speed goes from a walk to a run. Without root motion the
    ---character goes at that very speed, which the blend only comes near.
    local function slide(has_ik, has_root_motion)
        local animator, entity = walker({ speed = 1.2, ik = has_ik })
        local landed, most, steps = {}, 0, 0
        animator.applies_root_motion = has_root_motion
        for tick = 1, 240 do
            animator:set("speed", 1.2 + 3.8 * math.clamp((tick - 30) / 180, 0, 1))
            entity.position = entity.position + entity.forward * (has_root_motion and 0 or animator:get("speed") / 60)
            world.step()
            for event, side in pairs(SIDES) do
                local toe = animator:joint("toe" .. side) * vector.create(1, 0, 1)
                landed[side] = animator:during(event) and (landed[side] or toe)
                most = math.max(most, vector.magnitude(toe - (landed[side] or toe)))
                steps = steps + (animator:fired(event) and 1 or 0)
            end
        end
        assert.is_true(steps > 12)
        entity:destroy()
        return most
    end

    it("keeps a planted foot within 2 cm through a blend from a walk to a run", function()
        block({ 0, -0.5, 0 }, { 100, 1, 100 })
        assert.near(0, slide(false, true), 0.02)
        assert.near(0, slide(true, true), 0.02)
        assert.is_true(slide(false, false) > 0.1)
        assert.near(0, slide(true, false), 0.02)
    end)

    it("puts both soles within 2 cm of a 30° slope, whichever way it faces", function()
        local tilt = quat.from_euler(math.rad(30), 0, 0)
        local normal = tilt * vector.create(0, 1, 0)
        block(normal * -0.5, { 40, 1, 40 }, tilt)
        for turn = 0, 7 do
            local animator, entity = walker({}, { 2 * turn - 8, 1, 0 }, turn * math.pi / 4)
            settle(entity)
            for _, side in pairs(SIDES) do
                local heel, toe = sole(animator, side)
                assert.near(0, vector.dot(heel, normal), 0.02)
                assert.near(0, vector.dot(toe, normal), 0.02)
            end
        end
    end)

    local function build_stairs()
        for step = 0, 14 do
            block({ 0, 0.18 * step - 0.5, -0.3 * step - 10 }, { 30, 1, 20 })
        end
        return function(point)
            return 0.18 * math.clamp(math.floor(-point.z / 0.3), 0, 14)
        end
    end

    it("puts both soles within 2 cm of different stairs", function()
        local height_at = build_stairs()
        for turn = 0, 7 do
            local animator, entity = walker({}, { 2 * turn - 8, 2, -0.89 }, turn * math.pi / 4)
            settle(entity)
            for _, side in pairs(SIDES) do
                local heel, toe = sole(animator, side)
                assert.near(0, math.min(heel.y - height_at(heel), toe.y - height_at(toe)), 0.02)
            end
            if turn == 2 then
                assert.near(0.18, math.abs(sole(animator, ".l").y - sole(animator, ".r").y), 0.001)
            end
        end
    end)

    it("stands each planted foot on its stair while walking up and down", function()
        local height_at = build_stairs()
        for _, start in ipairs({ { vector.create(0, 1, -0.1), 0 }, { vector.create(3, 3, -4), math.pi } }) do
            local animator, entity = walker({ speed = 0 }, unpack(start))
            settle(entity)
            animator:set("speed", 1.2)
            local before, checked, stairs = entity.position.y, 0, {}
            for _ = 1, 170 do
                world.step()
                for event, side in pairs(SIDES) do
                    local down, heel, toe = animator:during(event), sole(animator, side)
                    -- It may roll off an edge, and is then still at the height of that stair.
                    stairs[side] = down and math.max(stairs[side] or 0, height_at(heel), height_at(toe))
                    if down and down.phase > 0.2 and animator:progress().seconds > 1 then
                        assert.near(stairs[side], math.min(heel.y, toe.y), 0.02)
                        checked = checked + 1
                    end
                end
            end
            assert.is_true(checked > 90 and math.abs(entity.position.y - before) > 1.5)
        end
    end)

    it("rides a moving platform", function()
        local platform = block({ 0, -0.5, 0 }, { 9, 1, 9 })
        platform:add("RigidBody", { kind = "kinematic" })
        local animator, entity = walker({})
        settle(entity)
        for _ = 1, 60 do
            platform.position = platform.position + vector.create(0.02, 0.01, 0)
            entity:get("CharacterController"):move(vector.create(0, -0.01, 0))
            world.step()
        end
        assert_near(vector.create(-0.1, 0, -0.11), animator:joint("toe.l", "model"), 0.002)
    end)
end)
