local levels = require("engine.levels")
local world = require("engine.world")

it("leads to the islet, and back", function()
    world.start_game("prefabs/garden.prefab")
    for _, level in ipairs({ "prefabs/islet.prefab", "prefabs/garden.prefab" }) do
        world.find("Player"):teleport(world.find("Portal").position)
        world.step(2)
        assert.equal(level, (levels.current()))
    end
end)
