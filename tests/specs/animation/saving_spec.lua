local saves = require("engine.saves")
local snapshots = require("engine.snapshots")
local support = require("specs.animation.support")
local world = require("engine.world")

---All that a script can learn of the next 50 ticks.
local function future()
    local seen = {}
    for tick = 0, 50 do
        for _, entity in ipairs(world.query("Animator")) do
            local animator = entity:get("Animator")
            table.insert(seen, { entity.position, support.pose(animator), animator:events(), animator:progress() })
        end
        if tick == 0 then
            world.find("Blending"):get("Animator"):request("die")
        end
        world.step()
    end
    return seen
end

before_each(function()
    local floor = { Shape = { size = { 50, 1, 50 } }, Collider = {} }
    world.spawn({ position = { 0, -0.55, 0 }, components = floor })
    local blending = support.spawn({ graph = "states", variables = { speed = 1 } }, { name = "Blending" })
    local interrupted = support.spawn({ graph = "states", slots = { action = "Cheer" } })
    local warping = support.spawn({ graph = "warp", variables = { goal = { 3, 0, 1 } } })
    support.spawn(
        { graph = "feet", variables = { speed = 3 } },
        { components = { Model = { source = support.GARDENER } } }
    )
    warping:request("strike")
    world.step(12)
    blending:set("speed", 5)
    blending:play("Cheer", { mask = "upper" })
    interrupted:request("use")
    world.step(4)
    interrupted:request("use")
    world.step(3)
    assert.same({ "run", "walk" }, { blending:state(), blending:progress().previous })
    assert.is_true(interrupted:progress().blend < 1 and interrupted:progress().previous == nil)
end)

it("a snapshot taken in mid-transition restores exactly", function()
    local snapshot, expected = snapshots.take(), future()
    snapshots.restore(snapshot)
    assert.same(expected, future())
end)

it("so does a saved game", function()
    saves.write("slot")
    local expected = future()
    saves.load("slot")
    assert.same(expected, future())
end)
