local support = require("specs.animation.support")
local world = require("engine.world")

local spawn, pose, gap, still = support.spawn, support.pose, support.gap, support.still

describe("a transition", function()
    local animator

    before_each(function()
        animator = spawn({ graph = "states" })
        world.step()
    end)

    it("that is requested is taken at once, if it is open", function()
        animator:set("speed", 0.05)
        assert.is_false(animator:request("attack"))
        animator:set("speed", 0)
        assert.is_true(animator:request("attack"))
        assert.same(
            { "attack", "idle", 0 },
            { animator:state(), animator:progress().previous, animator:progress().blend }
        )
        assert.is_false(animator:request("use"))
    end)

    it("may be open only during an event, and lead back to its own state", function()
        animator:request("attack")
        world.step(12)
        assert.is_false(animator:request("attack"))
        world.step()
        assert.is_true(animator:request("attack"))
        assert.is_false(animator:request("attack"))
        assert.same({ 1, 2 }, { support.count(animator, "window", 48) })
        assert.equal("attack", animator:state())
        world.step()
        assert.equal("idle", animator:state())
    end)

    it("that is global is open from every state, in each layer that has it", function()
        animator:request("both")
        animator:request("attack")
        assert.is_true(animator:request("die"))
        assert.same({ "dead", "none" }, { animator:state("body"), animator:state("arms") })
    end)

    it("with no name follows its conditions, through several states in one tick", function()
        animator:set("speed", 5)
        world.step()
        assert.same({ "run", "idle" }, { animator:state(), animator:progress().previous })
        animator:set("grounded", false)
        world.step(10)
        assert.near(10 / 60, animator:progress().seconds, 1e-9)
        animator:set("grounded", true)
        world.step(20)
        assert.equal("falling", animator:state())
        world.step()
        assert.equal("run", animator:state())
    end)

    it("interrupts another with no pop", function()
        for _, delay in ipairs({ 1, 4, 6, 9 }) do
            animator = spawn({ graph = "states" })
            world.step()
            animator:set("grounded", false)
            world.step(delay)
            animator:set("grounded", true)
            for _ = 1, 3 do
                local before = pose(animator)
                animator:request("die")
                world.step()
                assert.is_true(gap(before, pose(animator)) < 0.01)
                world.step(delay)
            end
            world.step(30)
            assert.near(0, gap(still("Hit", 9), pose(animator)), 1e-5)
        end
    end)

    it("that is synced keeps the phase", function()
        animator:set("speed", 1)
        world.step(27)
        animator:set("speed", 5)
        local last, paces = animator:progress().phase, {}
        for tick = 1, 31 do
            world.step()
            paces[tick], last = (animator:progress().phase - last) % 1, animator:progress().phase
        end
        assert.near(1 / 36, paces[1], 1e-4)
        assert.near((1 / 36 + 1 / 26) / 2, paces[15], 1e-4)
        assert.near(1 / 26, paces[31], 1e-4)
    end)
end)

describe("a layer", function()
    local animator, below

    local function turn_between(other, joint)
        local _, own = animator:joint(joint, "local")
        local _, theirs = other:joint(joint, "local")
        return vector.magnitude(own * vector.one - theirs * vector.one)
    end

    before_each(function()
        animator, below = spawn({ graph = "states" }), spawn({ graph = "states" })
        world.step()
    end)

    it("covers only what its state's mask has, and by its weight", function()
        animator:request("left")
        world.step(18)
        local _, above = still("Fall", 0.3)
        assert.near(0, turn_between(above, "upper_arm.l"), 1e-5)
        assert.near(turn_between(above, "forearm.l"), turn_between(below, "forearm.l"), 1e-4)
        assert.near(0, turn_between(below, "upper_arm.r"), 1e-6)
        animator:set("arms", 0)
        world.step()
        assert.near(0, gap(pose(below), pose(animator)), 1e-6)
    end)

    it("blends from one mask to the next", function()
        animator:request("left")
        world.step(36)
        animator:request("both")
        world.step(6)
        local _, above = still("Fall", 0.1)
        assert.near(0, turn_between(above, "upper_arm.l"), 1e-4)
        assert.near(turn_between(above, "upper_arm.r"), turn_between(below, "upper_arm.r"), 1e-3)
        assert.is_true(turn_between(below, "upper_arm.r") > 0.5)
    end)

    it("that is additive adds how its clip differs from its first frame", function()
        animator:request("flinch")
        world.step(5)
        support.assert_near(
            still("Land", 5 / 60).hips - still("Land", 0).hips,
            pose(animator).hips - pose(below).hips,
            1e-5
        )
        world.step(30)
        assert.near(0, gap(pose(below), pose(animator)), 1e-3)
    end)
end)

it("a slot plays what it is filled with, and a state that fades out keeps its own", function()
    local animator = spawn({ graph = "states", slots = { action = "Cheer" } })
    animator:request("use")
    world.step(20)
    local before = pose(animator)
    assert.near(0, gap(still("Cheer", 20 / 60), before), 1e-5)
    animator:fill("action", "Hit")
    animator:request("use")
    world.step()
    assert.is_true(gap(before, pose(animator)) < 0.05)
    world.step(17)
    assert.near(0, gap(still("Hit", 0.3), pose(animator)), 1e-5)
    animator:fill("action", nil)
    world.step(2)
    assert.equal("idle", animator:state())
end)

it("another graph drops the values that mean nothing in it", function()
    local animator = spawn({ graph = "states" })
    animator:set("speed", 2)
    animator:set("arms", 0)
    animator:fill("action", "Cheer")
    animator.graph = support.FIXTURES .. "blends.animgraph"
    world.step()
    assert.same({ "line", {}, {} }, { animator:state(), animator.variables, animator.slots })
end)

it("a set gives one graph other clips", function()
    local animator =
        spawn({ graph = "states", animset = support.FIXTURES .. "other.animset", variables = { speed = 1 } })
    world.step(6)
    assert.near(0, gap(still("Run", 0.1), pose(animator)), 1e-5)
end)

describe("a blend", function()
    it("on a line takes its weighted time, and starts where it is told", function()
        local animator = spawn({ graph = "blends", variables = { x = 0.5 } })
        animator:set("start", 31 / 60 / 4)
        world.step(31)
        assert.near(0.25, animator:progress().phase, 1e-3)
        local between = (still("Walk", 0.15).hips + still("Run", 26 / 240).hips) / 2
        support.assert_near(between, pose(animator).hips, 1e-4)
    end)

    it("of clips with two and three markers comes round after six sections", function()
        local animator = spawn({ graph = "blends" })
        animator:request("odd")
        local first = pose(animator)
        -- Three walks and two jogs, at half weight each.
        assert.equal(2, (support.count(animator, "lap", 84)))
        assert.near(0, gap(first, pose(animator)), 1e-4)
        assert.equal(6, (support.count(animator, "step", 84)))
        world.step(28)
        assert.is_true(gap(first, pose(animator)) > 0.05)
    end)

    it("plays a point with a negative speed backwards", function()
        local animator, entity = spawn({ graph = "blends", variables = { x = -1 } })
        animator:request("both_ways")
        assert.equal(4, (support.count(animator, "step", 72)))
        support.assert_near(vector.create(0, 0, 1.44), entity.position, 1e-4)
        world.step(6)
        assert.near(0, gap(still("Walk", 0.5), pose(animator)), 1e-5)
    end)

    it("ends with a point that keeps its own time", function()
        local animator = spawn({ graph = "blends", variables = { y = 1 } })
        animator:request("both_ways")
        world.step(36)
        assert.equal("both_ways", animator:state())
        world.step()
        assert.equal("line", animator:state())
    end)

    it("in a plane mixes the three points round it, and follows smoothly", function()
        local animator = spawn({ graph = "blends", variables = { x = 0.25, y = 0.5 } })
        animator:request("plane")
        world.step()
        local idle, dodge, hit = still("Idle", 0).hips, still("Dodge", 0).hips, still("Hit", 0).hips
        support.assert_near(idle / 4 + dodge / 4 + hit / 2, pose(animator).hips, 1e-6)
        animator:set("x", 1)
        animator:set("y", 0)
        world.step()
        assert.is_true(vector.magnitude(dodge - pose(animator).hips) > 0.01)
        world.step(90)
        support.assert_near(dodge, pose(animator).hips, 1e-6)
    end)
end)

it("an additive node adds its share", function()
    local animator = spawn({ graph = "blends", variables = { x = 0.5 } })
    animator:request("added")
    world.step(5)
    local added = (still("Land", 5 / 60).hips - still("Land", 0).hips) / 2
    support.assert_near(still("Idle", 5 / 60).hips + added, pose(animator).hips, 1e-5)
    assert.is_true(added.y < -0.05)
end)
