local world = require("engine.world")

it("stings a gardener who stands still, and misses one who moves", function()
    local gardener, stings = world.spawn({ tags = { "player" } }), 0
    gardener:on("hit", function()
        stings = stings + 1
    end)
    local wasp = world.instantiate("prefabs/wasp.prefab", { position = { 0, 2, 0 } }):get("wasps.wasp")
    world.step(200)
    assert.equal(1, stings)
    repeat
        world.step()
    until wasp.brain:is_in("attacking")
    gardener.position = vector.create(30, 0, 0)
    world.step(200)
    assert.same({ 1, true }, { stings, wasp.brain:is_in("circling") })
end)
