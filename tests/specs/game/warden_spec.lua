-- The boss, in its arena.

local audio = require("engine.audio")
local gui_test = require("engine.gui_test")
local pilot = require("specs.game.pilot")
local support = require("specs.game.support")
local world = require("engine.world")

local step_until = support.step_until
local gardener, entity, brain, health

local function hit(damage)
    entity:emit("hit", vector.create(0, 0, -1), damage)
end

before_each(function()
    gardener, entity = support.start("summit"), world.find("Warden")
    brain, health = entity:get("game.warden").brain, entity:get("game.health")
end)

it("sleeps until the gardener comes near, and wakes to its music", function()
    world.step(60)
    assert.is_nil(gui_test.find("The Warden"))
    pilot.cross(0, 8)
    assert.same({ "roaring", "assets/sounds/warden.ogg" }, { brain:path(), audio.music().source })
    assert.truthy(gui_test.find("The Warden"))
end)

it("hits a gardener who stands still with its fist, its slam and its charge", function()
    pilot.cross(0, 0)
    for blows, state in ipairs({ "slamming", "pawing", "panting" }) do
        step_until(brain, state, 8)
        assert.equal(blows, gardener:get("game.health").lost)
    end
end)

it("has a shockwave that can be jumped", function()
    world.instantiate("prefabs/shockwave.prefab", { position = gardener.position + vector.create(2.5, 0, 0) })
    pilot.press("jump", 1.5)
    assert.equal(0, gardener:get("game.health").lost)
    world.instantiate("prefabs/shockwave.prefab", { position = gardener.position + vector.create(2.5, 0, 0) })
    pilot.wait(1)
    assert.equal(1, gardener:get("game.health").lost)
end)

it("is hurt only while snared, and then by a third, which costs an arm and the bed", function()
    hit(5)
    assert.equal(0, health.lost)
    pilot.cross(0, 9)
    pilot.cross(0, 5)
    pilot.press("use", 0.3)
    pilot.cross(0, 9)
    step_until(brain, "snared", 15)
    hit(100)
    world.step(2)
    assert.same({ health.most / 3, { "left_arm" } }, { health.lost, entity:get("Ragdoll").lost })
    assert.is_false(world.find("Near bed"):has_tag("usable"))
    assert.same({ 1, 2 }, { gardener:get("game.pouch").seeds, #world.tagged("enemy") })
end)
