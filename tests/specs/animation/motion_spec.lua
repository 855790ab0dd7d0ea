local behaviour = require("engine.behaviour")
local quat = require("engine.quat")
local support = require("specs.animation.support")
local world = require("engine.world")

local spawn, assert_near = support.spawn, support.assert_near

local function degrees_between(a, b)
    return math.deg(math.atan2(vector.magnitude(vector.cross(a, b)), vector.dot(a, b)))
end

describe("root motion", function()
    it("over ten loops is ten times that of one, however long the steps are", function()
        local _, once = spawn({ clip = "Walk" })
        world.step(36)
        local lap = once.position
        assert_near(vector.create(0, 0, -0.72), lap, 1e-5)
        for _, speed in ipairs({ 1, 7.2, 360 }) do
            local animator, entity = spawn({ clip = "Walk", speed = speed })
            world.step(math.round(360 / speed))
            assert_near(lap * 10, entity.position, 1e-4)
            assert_near(vector.zero, animator:joint("root", "model"), 1e-5)
        end
    end)

    it("that is authored and turns goes round its circle, and back again", function()
        local animator, entity = spawn({ clip = "Fall" })
        world.step(360)
        assert_near(vector.create(4 * (math.cos(3) - 1), 0, -4 * math.sin(3)), entity.position, 1e-3)
        assert.near(0, degrees_between(quat.from_euler(0, 3, 0) * vector.create(0, 0, -1), entity.forward), 0.01)
        animator:play("Fall", { loop = true, speed = -1, fade = 0 })
        world.step(360)
        assert_near(vector.zero, entity.position, 1e-3)
    end)

    it("goes through the controller of the entity or of its parent", function()
        world.spawn({ position = { 0, 1, -3.5 }, components = { Shape = { size = { 20, 2, 1 } }, Collider = {} } })
        local _, own = spawn({ clip = "Run" }, { components = { CharacterController = {} } })
        local parent = world.spawn({ position = { 3, 0, 0 }, components = { CharacterController = {} } })
        local _, child = spawn({ clip = "Run" }, { parent = parent })
        world.step(60)
        assert.near(-2.6, own.position.z, 0.03)
        assert.near(-2.6, parent.position.z, 0.03)
        assert.equal(vector.zero, child.position)
    end)

    it("can be left to a script, between the graph and the pose", function()
        local animator, entity = spawn({ clip = "Run", applies_root_motion = false }, { scale = { 2, 2, 2 } })
        local seen = {}
        local Mover = behaviour.define()
        function Mover.before_pose()
            entity.position = entity.position + animator:root_motion()
            seen[1] = animator:joint("foot.l", "model")
        end
        function Mover.after_animation()
            seen[2] = animator:joint("foot.l", "model")
        end
        entity:add(Mover)
        world.step(6)
        assert_near(vector.create(0, 0, -1), entity.position, 1e-4)
        assert_near(support.still("Run", 5 / 60)["foot.l"], seen[1], 1e-5)
        assert_near(support.still("Run", 6 / 60)["foot.l"], seen[2], 1e-5)
    end)

    it("blends as the pose does, and dies away from an interrupted blend", function()
        local animator, entity = spawn({ graph = "states", variables = { speed = 1 } })
        world.step(20)
        animator:set("speed", 5)
        world.step(15)
        local pace = animator:root_motion()
        assert.is_true(-pace.z * 60 > 2 and -pace.z * 60 < 4)
        animator:request("die")
        world.step()
        assert_near(pace, animator:root_motion(), 0.001)
        world.step(18)
        local place = entity.position
        world.step()
        assert.equal(place, entity.position)
    end)
end)

describe("a warp", function()
    local goal, facing = vector.create(3, 0, -2), vector.create(1, 0, 1)

    ---Up to the end of the event.
    local function warp(transition, description, each)
        local animator, entity = spawn({ graph = "warp", variables = { goal = goal, facing = facing } }, description)
        world.step()
        animator:request(transition)
        assert.same({ 1, 1 }, {
            support.count(animator, "window", 36, each and function(tick)
                each(animator, entity, tick)
            end),
        })
        return entity
    end

    it("ends within 1 cm and 1° of its target, even inside a long blend", function()
        for turn = 0, 6 do
            local entity = warp("arrive", { position = { turn - 3, 0.5, 1 }, rotation = quat.from_euler(0, turn, 0) })
            assert_near(goal, entity.position, 0.01)
            assert.near(0, degrees_between(facing, entity.forward), 1)
        end
    end)

    it("puts a locator on a target that moves, through a controller", function()
        local target
        local entity = warp("strike", { components = { CharacterController = {} } }, function(animator, _, tick)
            target = goal + vector.create(0, 0, tick / 40)
            animator:set("goal", target)
        end)
        -- The clip has gone 0.6 m of the 1.6 m to it.
        assert_near(target, entity:to_world(vector.create(0.2, 0, -1)), 0.01)
    end)

    it("does nothing before its event, and moves with no jump", function()
        local last = vector.zero
        warp("arrive", {}, function(_, entity, tick)
            assert.is_true(vector.magnitude(entity.position - last) < (tick <= 13 and 0.02 or 0.2))
            last = entity.position
        end)
    end)

    it("of orientation alone ends facing a point, and goes no farther than its clip", function()
        local entity = warp("turn")
        assert.near(0, degrees_between(goal - entity.position, entity.forward), 1)
        assert.is_true(vector.magnitude(entity.position) < 0.6)
    end)

    it("adds no more than its limit", function()
        assert.near(0.5, vector.magnitude(warp("shuffle").position - vector.create(0, 0, -0.6)), 0.01)
    end)
end)
