local prefabs = require("engine.prefabs")
local quat = require("engine.quat")
local saves = require("engine.saves")
local support = require("specs.physics.support")
local world = require("engine.world")

local v = vector.create
local crate, error_of = support.crate, support.error_of
local X, Z = v(1, 0, 0), v(0, 0, 1)

---A crate of 10 kg at the origin, with a joint.
local function held(fields, body_fields)
    local entity, body = crate(vector.zero, body_fields)
    body.mass = 10
    return entity, entity:add("Joint", fields), body
end

describe("a fixed joint", function()
    it("holds a body against a blow, and bears its weight", function()
        local entity, joint, body = held({})
        body:apply_impulse(v(20, 0, 0), v(0, 0.5, 0.5))
        world.step(20)
        assert.near(vector.zero, entity.position, 0.005)
        assert.near(v(0, 1, 0), entity.up, 0.01)
        assert.near(98.1, joint:force(), 1)
    end)

    it("makes two bodies one, which do not collide", function()
        local other = crate(v(0.5, 0, 0), { mass = 10, gravity_scale = 0 })
        local entity, _, body = held({ other = other }, { gravity_scale = 0 })
        body:apply_impulse(v(20, 0, 0))
        world.step(60)
        assert.near(X, entity.position, 0.01)
        assert.near(X / 2, other.position - entity.position, 0.005)
    end)

    it("follows an entity that has no body", function()
        local hand = world.spawn({ position = { 0, 1, 0 } })
        local entity = held({ other = hand })
        world.step(100)
        for tick = 1, 70 do
            hand.position = v(math.min(tick, 60) / 30, 1, 0)
            world.step()
        end
        assert.near(v(2, 0, 0), entity.position, 0.01)
    end)
end)

describe("a hinge", function()
    it("swings a pendulum in the time that theory gives", function()
        local entity, joint = held({ kind = "hinge", anchor = v(0, 4, 0), axis = Z }, { velocity = X * 0.5 })
        local ticks = 0
        repeat
            world.step()
            ticks = ticks + 1
        until joint:position() < 0
        assert.near(math.pi * math.sqrt((16 + 1 / 6) / (9.81 * 4)), ticks / 60, 0.03)
        assert.near(0, entity.position.z, 0.001)
    end)

    it("stops at its limits, by the right hand", function()
        local entity, joint = held({ kind = "hinge", anchor = -X, axis = Z, limits = { -0.5, 0.2 } })
        world.step(120)
        assert.near(-0.5, joint:position(), 0.01)
        assert.near(v(math.cos(0.5) - 1, -math.sin(0.5), 0), entity.position, 0.02)
    end)

    it("runs at its motor's speed, if that is strong enough", function()
        local _, joint, body = held({ kind = "hinge", motor_speed = 3 })
        world.step(100)
        assert.near(v(0, 3, 0), body.angular_velocity, 0.01)
        joint.motor_speed, joint.motor_force = 0, 10 / 6
        world.step(60)
        assert.near(2, body.angular_velocity.y, 0.15)
    end)

    it("lifts a load to its motor's target, sleeps there, and wakes for another", function()
        local _, joint, body = held({ kind = "hinge", anchor = -X, axis = Z, motor_target = 1, motor_speed = 1 })
        world.step(30)
        assert.near(0.5, joint:position(), 0.05)
        world.step(150)
        assert.near(1, joint:position(), 0.01)
        assert.is_true(body:is_sleeping())
        joint.motor_target = -0.3
        world.step(150)
        assert.near(-0.3, joint:position(), 0.01)
    end)
end)

it("a slider goes along its axis alone, between its limits, and has a motor", function()
    local entity, joint = held({ kind = "slider", axis = v(1, 1, 0), limits = { -2, 1 } })
    world.step(120)
    assert.near(v(-1, -1, 0) * math.sqrt(2), entity.position, 0.01)
    joint.motor_target = 5
    world.step(120)
    assert.near(1, joint:position(), 0.01)
end)

it("a ball keeps its distance, and leans no further than its swing", function()
    local entity, _, body = held({ kind = "ball", anchor = v(0, 2, 0), swing = 0.4 })
    body:apply_impulse(v(30, 0, 40))
    local furthest = 0
    for _ = 1, 120 do
        world.step()
        assert.near(2, vector.magnitude(entity.position - v(0, 2, 0)), 0.02)
        furthest = math.max(furthest, math.acos(math.min(entity.up.y, 1)))
    end
    assert.near(0.4, furthest, 0.03)
end)

it("a rope is slack up to its length, and then bears the weight", function()
    local entity, joint = held({ kind = "rope", other_anchor = v(0, 1, 0), length = 3 })
    world.step(30)
    assert.near(-9.81 / 8, entity.position.y, 0.03)
    assert.near(0, joint:force(), 0.1)
    world.step(20)
    assert.near(3, joint:position(), 0.01)
    assert.near(98.1, joint:force(), 1)
end)

it("a spring stretches by Hooke's law", function()
    local hook = world.spawn({ position = { 0, 1, 0 } })
    local _, joint = held({ kind = "spring", other = hook, stiffness = 200, damping = 60 }, { can_sleep = false })
    world.step(240)
    assert.near(1 + 98.1 / 200, joint:position(), 0.01)
end)

describe("a joint with a breaking force", function()
    it("holds less, and breaks under more", function()
        local entity, joint, body = held({ break_force = 150 })
        local heard = support.listen(entity)
        world.step(60)
        assert.is_false(joint.broken)
        body.mass = 20
        world.step(30)
        assert.same({ true, "joint_broke" }, { joint.broken, support.story(heard) })
        assert.is_true(entity.position.y < -1)
    end)

    for speed, breaks in pairs({ [1] = false, [10] = true }) do
        it(("%s when a kilogram hits it at %d m/s"):format(breaks and "breaks" or "holds", speed), function()
            local _, joint = held({ break_force = 300 })
            crate(v(-2, 0, 0), { gravity_scale = 0, velocity = X * speed })
            world.step(90)
            assert.equal(breaks, joint.broken)
        end)
    end

    it("is mended where the body is then", function()
        local entity, joint = held({ break_force = 1 })
        world.step(30)
        joint.break_force, joint.broken = nil, false
        local place = entity.position
        world.step(30)
        assert.near(place, entity.position, 0.02)
    end)
end)

describe("a joint whose other end", function()
    it("is destroyed breaks", function()
        local hook = crate(v(0, 2, 0), { kind = "static" })
        local entity, joint = held({ other = hook })
        local heard = support.listen(entity)
        world.step(90)
        hook:destroy()
        world.step(30)
        assert.same({ true, "joint_broke" }, { joint.broken, support.story(heard) })
        assert.is_true(entity.position.y < -1)
    end)

    it("is dead already is refused, and the world goes on", function()
        local dead, entity, joint = world.spawn(), held({})
        dead:destroy()
        world.step()
        assert.matches("Joint.other: .*destroyed", error_of(entity.add, crate(X * 9), "Joint", { other = dead }))
        assert.matches("Joint.other: .*destroyed", error_of(world.spawn, { components = { Joint = { other = dead } } }))
        assert.error_matches(function()
            joint.other = dead
        end, "other: .*destroyed")
        world.step(30)
        assert.near(vector.zero, entity.position, 0.005)
    end)
end)

it("refuses an axis of no length, and limits the wrong way round", function()
    local entity = world.spawn()
    assert.matches("axis: its length is zero", error_of(entity.add, entity, "Joint", { axis = vector.zero }))
    assert.matches("limits: the least, 1, is above", error_of(entity.add, entity, "Joint", { limits = { 1, 0 } }))
    assert.matches("in radians", error_of(entity.add, entity, "Joint", { kind = "hinge", limits = { 0, 90 } }))
end)

describe("a joint in a prefab", function()
    local function door(other)
        local hinge = { kind = "hinge", anchor = { -1, 0, 0 }, motor_target = 1, other = other }
        return { name = "Door", position = { 1, 0, 0 }, components = { RigidBody = {}, Collider = {}, Joint = hinge } }
    end

    it("names its other end by id, in each instance of a nested prefab", function()
        prefabs.create("gate.prefab", { root = {}, door = door("post"), post = { name = "Post" } })
        prefabs.create(
            "yard.prefab",
            { root = {}, a = { prefab = "gate.prefab" }, b = { prefab = "gate.prefab", position = { 0, 0, 9 } } }
        )
        local yard = world.instantiate("yard.prefab")
        for _, id in ipairs({ "a", "b" }) do
            assert.equal(prefabs.find(yard, id .. "/post"), prefabs.find(yard, id .. "/door"):get("Joint").other)
        end
        prefabs.set("gate.prefab", "door", { "components", "Joint", "other" }, "root")
        assert.equal(prefabs.find(yard, "b"), prefabs.find(yard, "b/door"):get("Joint").other)
    end)

    it("keeps its other end and its angle in a saved game", function()
        prefabs.create("gate.prefab", { root = {}, door = door("post"), post = { name = "Post" } })
        world.instantiate("gate.prefab")
        world.step(90)
        saves.write("slot")
        saves.load("slot")
        world.step(60)
        local joint = world.find("Door"):get("Joint")
        assert.equal(world.find("Post"), joint.other)
        assert.near(1, joint:position(), 0.01)
        assert.near(quat.from_euler(0, 1, 0) * X, world.find("Door").position, 0.01)
    end)

    it("goes along when a designer moves what holds on to the world", function()
        prefabs.create("gate.prefab", { root = {}, frame = {}, door = door() })
        prefabs.set("gate.prefab", "door", { "parent" }, "frame")
        world.instantiate("gate.prefab")
        world.step(90)
        prefabs.set("gate.prefab", "frame", { "position" }, v(0, 0, 5))
        world.step(60)
        assert.near(quat.from_euler(0, 1, 0) * X + Z * 5, world.find("Door").world_position, 0.01)
    end)
end)
