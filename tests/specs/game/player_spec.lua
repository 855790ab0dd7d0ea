-- The gardener's state machine, on real physics.

local input = require("engine.input")
local quat = require("engine.quat")
local support = require("specs.game.support")
local world = require("engine.world")

local step_until = support.step_until
local floor, entity, player, brain

before_each(function()
    floor, entity = support.lay_floor(20), support.place("player", { 0, 0, 0 })
    world.step(5)
    player = entity:get("game.player")
    brain = player.brain
end)

local function press(action)
    input.press(action)
    world.step()
end

---Steps for a second, and returns the greatest height on the way.
local function highest_point()
    local highest = entity.position.y
    for _ = 1, 60 do
        world.step()
        highest = math.max(highest, entity.position.y)
    end
    return highest
end

---Walks on for a second once up to speed, and returns the way made in it.
local function walk(right, forward)
    input.set_axis("right", right)
    input.set_axis("forward", forward)
    world.step(15)
    local from = entity.position
    world.step(60)
    return entity.position - from
end

describe("the player on the ground", function()
    it("stands idle", function()
        world.step(60)
        assert.equal("free.grounded.idle", brain:path())
        assert.near(0, vector.magnitude(entity.position), 0.05)
    end)

    it("walks at its speed, facing the way that it goes", function()
        assert.near(player.speed, walk(1, 0).x, 0.05)
        assert.equal("free.grounded.walking", brain:path())
        assert.near(1, entity.forward.x, 0.01)
    end)

    it("is no faster on a diagonal", function()
        assert.near(player.speed, vector.magnitude(walk(1, 1)), 0.05)
    end)

    it("steers as the camera sees it", function()
        world.spawn({ rotation = quat.from_euler(-0.5, math.pi / 2, 0), components = { Camera = {} } })
        assert.near(-player.speed, walk(0, 1).x, 0.05)
    end)

    it("comes to rest when the keys are let go", function()
        walk(1, 0)
        assert.near(0, vector.magnitude(walk(0, 0)), 0.01)
        assert.equal("free.grounded.idle", brain:path())
    end)

    it("is stopped by a wall", function()
        support.block("Wall", { 3, 1, 0 }, { size = { 1, 2, 6 } })
        walk(1, 0)
        assert.near(2.5 - entity:get("CharacterController").radius, entity.position.x, 0.05)
    end)

    it("goes up and down stairs without leaving the ground", function()
        support.block("Stairs", { 0, 0.75, -3 }, { kind = "stairs", steps = 6, size = { 3, 1.5, 3.5 } })
        support.block("Terrace", { 0, 0.75, -7.25 }, { size = { 3, 1.5, 5 } })
        for _, leg in ipairs({ { axis = 1, height = 1.5 }, { axis = -1, height = 0 } }) do
            input.set_axis("forward", leg.axis)
            for _ = 1, 100 do
                world.step()
                assert.equal("free.grounded.walking", brain:path())
            end
            assert.near(leg.height, entity.position.y, 0.05)
        end
    end)
end)

describe("the player's jump", function()
    it("reaches its height, and lands", function()
        press("jump")
        assert.equal("free.airborne", brain:path())
        assert.near(player.jump_height, highest_point(), 0.1)
        assert.equal("free.grounded.idle", brain:path())
    end)

    it("does not repeat while the key is held", function()
        input.hold("jump")
        assert.is_true(highest_point() > 1)
        assert.near(0, highest_point(), 0.05)
    end)

    it("allows no second jump or dodge in the air", function()
        press("jump")
        world.step(10)
        press("dodge")
        press("jump")
        assert.equal("free.airborne", brain:path())
        assert.near(player.jump_height, highest_point(), 0.1)
    end)

    it("is cut short by a ceiling", function()
        support.block("Ceiling", { 0, 2.5, 0 }, { size = { 4, 1, 4 } })
        press("jump")
        assert.is_true(step_until(brain, "grounded", 1) < 25)
    end)

    it("still works just after the ground has gone", function()
        floor:destroy()
        world.step(5)
        press("jump")
        assert.is_true(highest_point() > 1)
    end)

    it("does not work later in a fall", function()
        floor:destroy()
        step_until(brain, "airborne", 0.2)
        press("jump")
        assert.is_true(player.motor.velocity.y < 0)
    end)

    it("does not work as a dodge ends over a drop", function()
        press("dodge")
        floor:destroy()
        step_until(brain, "free", 1)
        press("jump")
        assert.is_true(player.motor.velocity.y < 0)
    end)
end)

describe("the player's dodge", function()
    it("bursts ahead faster than a walk, and ends by itself", function()
        press("dodge")
        assert.equal("dodging", brain:path())
        assert.near(12, step_until(brain, "free.grounded", 1), 1)
        assert.near(-2.8, entity.position.z, 0.3)
    end)

    it("goes where the keys point", function()
        input.set_axis("right", -1)
        press("dodge")
        step_until(brain, "free", 1)
        assert.near(-2.8, entity.position.x, 0.3)
        assert.near(0, entity.position.z, 0.01)
    end)

    it("lets no blow land", function()
        press("dodge")
        entity:emit("hit", vector.create(1, 0, 0))
        assert.equal("dodging", brain:path())
    end)
end)

describe("the player, when hit,", function()
    it("is thrown back, deaf to the keys until it has landed", function()
        entity:emit("hit", vector.create(1, 0, 0))
        input.set_axis("right", -1)
        press("dodge")
        assert.equal("staggered", brain:path())
        assert.is_true(step_until(brain, "free", 1) >= 23)
        assert.is_true(entity.position.x > 1.5)
        assert.near(0, entity.position.y, 0.05)
    end)

    it("staggers in the air too, and is not hit twice", function()
        press("jump")
        entity:emit("hit", vector.create(1, 0, 0))
        entity:emit("hit", vector.create(-1, 0, 0))
        world.step(10)
        assert.equal("staggered", brain:path())
        assert.is_true(entity.position.x > 1)
    end)
end)

describe("the player, off the edge,", function()
    it("falls, and comes back home", function()
        input.set_axis("right", 1)
        step_until(brain, "airborne", 3)
        assert.is_true(entity.position.x > 10)
        input.set_axis("right", 0)
        step_until(brain, "grounded", 3)
        assert.near(0, vector.magnitude(entity.position), 0.05)
    end)
end)
