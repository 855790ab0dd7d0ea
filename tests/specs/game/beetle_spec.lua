-- The beetle's state machine and its actions, on real physics.

local input = require("engine.input")
local support = require("specs.game.support")
local world = require("engine.world")

local step_until = support.step_until
local floor, entity, beetle, brain

before_each(function()
    floor, entity = support.lay_floor(40), support.place("beetle", { 0, 0, 0 })
    world.step()
    beetle = entity:get("game.beetle")
    brain = beetle.brain
end)

local function distance_to(point)
    return vector.magnitude(entity.position - point)
end

describe("a calm beetle", function()
    it("rests, wanders and rests again", function()
        assert.equal("calm.resting", brain:path())
        assert.near(72, step_until(brain, "wandering", 2), 1)
        local target = brain:current_action().arguments.target
        step_until(brain, "resting", 5)
        assert.near(0, distance_to(vector.create(target.x, 0, target.z)), 0.35)
    end)

    it("stays about its home", function()
        local farthest = 0
        for _ = 1, 60 do
            world.step(30)
            farthest = math.max(farthest, distance_to(beetle.home))
        end
        assert.is_true(farthest > 1 and farthest < 3.3)
    end)

    it("gives up a walk that it cannot finish", function()
        beetle.speed = 0
        step_until(brain, "wandering", 2)
        assert.near(300, step_until(brain, "resting", 6), 2)
    end)

    it("does not see a player beyond its sight", function()
        support.place("player", { 6.5, 0, 0 })
        world.step(30)
        assert.equal("calm.resting", brain:path())
    end)

    it("does not see through a wall", function()
        support.place("player", { 4, 0, 0 })
        local wall = support.block("Wall", { 2, 1, 0 }, { size = { 0.5, 2, 6 } })
        world.step(30)
        assert.equal("calm.resting", brain:path())
        wall:destroy()
        world.step()
        assert.equal("hunting.chasing", brain:path())
    end)

    it("ignores a player in sight but outside its territory", function()
        beetle.territory = 3
        support.place("player", { 4, 0, 0 })
        world.step(30)
        assert.equal("calm.resting", brain:path())
    end)

    it("comes back home after a fall", function()
        floor.enabled = false
        world.step(30)
        assert.is_true(entity.position.y < -2)
        floor.enabled = true
        world.step(42)
        assert.near(0, distance_to(beetle.home), 0.2)
    end)
end)

describe("a hunting beetle", function()
    local prey

    before_each(function()
        prey = support.place("player", { 5, 0, 0 })
        step_until(brain, "hunting.chasing", 0.1)
    end)

    it("closes in, winds up, lunges and hits", function()
        step_until(brain, "attacking", 2)
        assert.near(2.2, distance_to(prey.position), 0.15)
        local attack = brain:current_action()
        assert.equal("wind_up", attack:path())
        assert.equal(27, step_until(attack, "lunge", 1))
        step_until(brain, "recovering", 0.4)
        assert.equal("success", attack.result)
        assert.equal("staggered", prey:get("game.player").brain:path())
        world.step(10)
        assert.is_true(prey.position.x > 6)
    end)

    it("misses a player who dodges aside, recovers, and gives chase again", function()
        step_until(brain, "attacking", 2)
        local attack = brain:current_action()
        step_until(attack, "lunge", 1)
        input.press("dodge")
        step_until(brain, "recovering", 0.4)
        assert.equal("failure", attack.result)
        assert.is_true(prey:get("game.player").brain:is_in("free"))
        assert.equal(54, step_until(brain, "chasing", 1))
    end)

    it("calms down and stops when the player leaves its territory", function()
        world.step(20)
        prey:teleport(vector.create(10, 0, 0))
        world.step(10)
        local place = entity.position
        world.step(10)
        assert.equal("calm.resting", brain:path())
        assert.near(0, distance_to(place), 0.01)
    end)

    it("gives up on a player whom it cannot reach", function()
        support.block("Wall", { 2, 1, 0 }, { size = { 0.5, 2, 20 } })
        assert.near(240, step_until(brain, "calm", 5), 2)
    end)

    for _, state in ipairs({ "chasing", "attacking", "recovering" }) do
        it("calms down if the player is destroyed while it is " .. state, function()
            step_until(brain, state, 3)
            prey:destroy()
            world.step()
            assert.equal("calm.resting", brain:path())
        end)
    end
end)

it("a beetle runs round a crate to get at the player", function()
    world.spawn():add("NavMesh", { size = { 20, 6, 20 }, radius = 0.45, height = 1 })
    local prey = support.place("player", { 5, 0, 0 })
    step_until(brain, "hunting.chasing", 0.1)
    local crate = support.place("crate", { 1.6, 0.5, 0 })
    step_until(brain, "attacking", 3)
    assert.near(2.2, distance_to(prey.position), 0.3)
    assert.near(vector.create(1.6, 0.5, 0), crate.position, 0.1)
end)

it("a beetle that is dodged into tumbles, loses a leg, gets up and grows another", function()
    beetle.sight = 0
    support.place("player", { 0, 0, 2 })
    world.step(5)
    input.press("dodge")
    step_until(brain, "tumbling", 0.3)
    local ragdoll = entity:get("Ragdoll")
    local leg = world.find(ragdoll.lost[1])
    world.step(150)
    assert.is_true(entity.position.z < -2 and leg.position.y < 0.05)
    step_until(brain, "calm", 1)
    world.step(45)
    assert.near(1, (ragdoll:body("body").rotation * vector.create(0, 1, 0)).y, 0.05)
    assert.is_true(entity:get("CharacterController").grounded)
    world.step(600)
    assert.same({ {}, false }, { ragdoll.lost, leg:is_alive() })
end)

describe("a beetle that is landed on", function()
    local prey

    before_each(function()
        prey = support.place("player", { 0, 2, 0 })
        step_until(brain, "stunned", 1)
    end)

    it("is squashed and harmless for three seconds, and then itself again", function()
        prey:teleport(vector.create(1.5, 0, 0))
        world.step(170)
        assert.equal("stunned", brain:path())
        assert.is_true(entity:get("Animator"):joint("body", "model").y < 0.2)
        assert.is_true(prey:get("game.player").brain:is_in("free"))
        assert.equal(10, step_until(brain, "calm", 1))
        world.step(30)
        assert.is_true(entity:get("Animator"):joint("body", "model").y > 0.27)
    end)

    it("stays squashed for as long as the player stands on it", function()
        world.step(240)
        assert.equal("stunned", brain:path())
        assert.is_true(entity:get("Animator"):joint("body", "model").y < 0.2)
    end)
end)
