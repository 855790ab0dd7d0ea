-- The characters' state machines steer their graphs.

local input = require("engine.input")
local support = require("specs.game.support")
local world = require("engine.world")

---Steps, and returns the states that a layer has gone through.
local function states(entity, ticks, layer)
    local seen = {}
    for _ = 1, ticks do
        world.step()
        local state = entity:get("Animator"):state(layer)
        seen[#seen + 1] = state ~= seen[#seen] and state or nil
    end
    return table.concat(seen, " ")
end

local player

before_each(function()
    support.lay_floor(40)
    player = support.place("player", { 0, 0, 0 })
    world.step(5)
end)

it("the gardener jumps, falls and lands", function()
    input.press("jump")
    assert.equal("jump fall", states(player, 35))
    assert.equal("none land none", states(player, 40, "landing"))
    assert.equal("ground", player:get("Animator"):state())
end)

it("the gardener dodges, and runs on at its own speed", function()
    input.set_axis("forward", 1)
    input.press("dodge")
    assert.equal("dodge ground", states(player, 60))
    assert.near(5, player:get("Animator"):get("speed"), 0.01)
end)

it("the gardener looks at a seed, and cheers over it", function()
    support.place("seed", { 0, 0.7, -3 })
    world.step(2)
    assert.is_true(player:get("Animator"):get("is_curious"))
    input.set_axis("forward", 1)
    assert.equal("none cheer none", states(player, 120, "arms"))
end)

it("a beetle winds up and lunges, and the gardener reels", function()
    local beetle = support.place("beetle", { 0, 0, -3 })
    assert.equal("ground wind_up lunge", states(beetle, 63))
    assert.equal("hit ground", states(player, 50))
end)
