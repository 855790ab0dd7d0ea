-- Specs that need the corpus. The test that brings its files gives this one a spec's name, and writes the two ragdolls.

local quat = require("engine.quat")
local random = require("engine.random")
local world = require("engine.world")

local v = vector.create
local BLEND_TICKS = 24

before_each(function()
    world.spawn({ position = { 0, -0.5, 0 }, components = { Shape = { size = { 200, 1, 200 } }, Collider = {} } })
end)

local function knight(ragdoll, fields)
    fields = fields or {}
    fields.components = { Model = { source = "assets/Knight.glb" }, Animator = {}, Ragdoll = ragdoll }
    local entity = world.spawn(fields)
    return entity:get("Ragdoll"), entity:get("Animator"), entity
end

local function beyond(limits, swing, twist)
    return math.max(
        swing - (limits.link == "ball" and limits.swing or 0),
        limits.twist.x - twist,
        twist - limits.twist.y
    )
end

---How far the worst of the solver's bodies is beyond its limits, in radians.
local function excess(ragdoll, bodies)
    local worst = 0
    for name, limits in pairs(bodies) do
        local body = assert(ragdoll:body(name), name .. " is not finite")
        worst = math.max(worst, beyond(limits, body.swing, body.twist))
    end
    return worst
end

local CHAINS = { { "hips", "spine", "chest", "head" } }
for _, side in ipairs({ ".l", ".r" }) do
    table.insert(CHAINS, { "chest", "upperarm" .. side, "lowerarm" .. side, "hand" .. side })
    table.insert(CHAINS, { "hips", "upperleg" .. side, "lowerleg" .. side, "foot" .. side, "toes" .. side })
end

---Likewise of the skeleton's joints, worked out from their rotations and from those of a Knight at rest.
local function skeleton_excess(animator, at_rest, bodies)
    local function turn_of(name)
        return select(2, animator:joint(name)) * select(2, at_rest:joint(name)):inverse()
    end
    local worst = 0
    for _, chain in ipairs(CHAINS) do
        for index = 2, #chain do
            local limits, turn = bodies[chain[index]], turn_of(chain[index - 1]):inverse() * turn_of(chain[index])
            local axis = vector.normalize(limits.axis or limits.offset)
            turn = quat.between(limits.cone or axis, axis) * turn
            local twist = 2 * math.atan(vector.dot(v(turn.x, turn.y, turn.z), axis) / turn.w)
            worst = math.max(worst, beyond(limits, vector.angle(turn * axis, axis), twist))
        end
    end
    return worst
end

for _, file in ipairs({ "draft", "tiny_hands" }) do
    -- In batches, each within the time that one spec may take.
    for batch = 1, 10 do
        it(
            ("the %s, dropped from poses %d to %d, keeps its limits and rests"):format(file, batch * 10 - 9, batch * 10),
            function()
                local dice, slowest, of_bodies, of_joints = random.stream("drops " .. batch), 0, 0, 0
                local _, at_rest = knight()
                for _ = 1, 10 do
                    local ragdoll, animator, entity = knight(
                        { source = ("assets/%s.ragdoll"):format(file), profile = "limp" },
                        {
                            position = v(0, dice:number(3, 4), 0),
                            rotation = quat.from_axis_angle(dice:direction(), dice:number(0, math.pi)),
                        }
                    )
                    local clip = dice:pick(animator:clips())
                    animator:play(clip, { start = dice:number() * animator:duration(clip), speed = 0 })
                    ragdoll:apply_impulse(dice:direction() * 30, nil, dice:pick(ragdoll:bodies()))
                    local bodies, ticks = ragdoll:describe().bodies, 0
                    -- A clip may itself go beyond the limits, and that is put right within the blend.
                    local allowed = excess(ragdoll, bodies)
                    repeat
                        world.step()
                        ticks = ticks + 1
                        of_bodies =
                            math.max(of_bodies, excess(ragdoll, bodies) - (ticks <= BLEND_TICKS and allowed or 0))
                        if ticks > BLEND_TICKS then
                            of_joints = math.max(of_joints, skeleton_excess(animator, at_rest, bodies))
                        end
                    until ragdoll:is_resting() or ticks > 300
                    slowest = math.max(slowest, ticks)
                    assert.near(0, excess(ragdoll, bodies), 0.02)
                    assert.near(0, entity.position.y, 0.02)
                    entity:destroy()
                end
                print(
                    ("%s: rested by tick %d; beyond limits: joints %.3f, bodies %.3f"):format(
                        file,
                        slowest,
                        of_joints,
                        of_bodies
                    )
                )
                assert.is_true(slowest <= 300)
                assert.near(0, of_joints, 0.005)
                assert.near(0, of_bodies, 0.6)
            end
        )
    end
end

describe("active", function()
    local ragdoll, animator, entity, twin

    ---The mean angle between its joints and those of a twin with no ragdoll, in degrees, and the largest.
    local function deviation()
        local sum, most, names = 0, 0, ragdoll:bodies()
        for _, name in ipairs(names) do
            local _, own = animator:joint(name, "local")
            local _, its = twin:joint(name, "local")
            local turn = own * its:inverse()
            local angle = math.deg(2 * math.acos(math.min(math.abs(turn.w), 1)))
            sum, most = sum + angle, math.max(most, angle)
        end
        return sum / #names, most
    end

    local function mean_over(ticks)
        local sum = 0
        for _ = 1, ticks do
            world.step()
            sum = sum + deviation()
        end
        return sum / ticks
    end

    before_each(function()
        ragdoll, animator, entity = knight({ source = "assets/draft.ragdoll", profile = "active" })
        twin = world.spawn({ components = { Model = { source = "assets/Knight.glb" }, Animator = {} } }):get("Animator")
        animator.clip, twin.clip = "Walking_A", "Walking_A"
    end)

    it("follows a walk", function()
        local mean = mean_over(300)
        print(("walking: %.2f degrees"):format(mean))
        assert.near(0, mean, 10)
        assert.near(twin:joint("head"), (animator:joint("head")), 0.1)
        assert.near(0.78 * 5, entity.position.z, 0.05)
    end)

    it("gives way to a blow, and recovers", function()
        local before = mean_over(60)
        ragdoll:apply_impulse(v(0, 0, -200), nil, "head")
        local furthest = 0
        for _ = 1, 30 do
            world.step()
            furthest = math.max(furthest, vector.magnitude(animator:joint("head") - twin:joint("head")))
        end
        world.step(60)
        local after = mean_over(60)
        print(("a blow: %.2f m, then %.2f degrees"):format(furthest, after))
        assert.is_true(furthest > 0.2)
        assert.near(before, after, 1)
        assert.near(twin:joint("head"), (animator:joint("head")), 0.1)
    end)
end)

for _, shape in ipairs({ "auto", "mesh" }) do
    it("a character climbs the kit's stairs and never leaves them, as " .. shape, function()
        world.spawn({ components = { Model = { source = "assets/stairs.glb" }, Collider = { shape = shape } } })
        local entity = world.spawn({ position = { 0, 0, 5.5 } })
        local controller = entity:add("CharacterController", { step_height = 0.55 })
        for _ = 1, 104 do
            controller:move(v(0, -0.01, -0.05))
            assert.is_true(controller.grounded)
            world.step()
        end
        assert.near(v(0, 4, 0.3), entity.position, 0.15)
    end)
end
