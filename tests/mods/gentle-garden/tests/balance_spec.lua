local world = require("engine.world")

it("lets the gardener outwalk a beetle with ease", function()
    world.start_game("prefabs/garden.prefab")
    local beetle, player = world.find("Beetle"):get("game.beetle"), world.find("Player"):get("game.player")
    assert.is_true(player.speed > 2 * beetle.speed)
end)
