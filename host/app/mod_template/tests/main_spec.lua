local world = require("engine.world")

it("greets the player as the game starts", function()
    world.start_game()
    assert.is_true(world.root():get("mods.NAME.main").has_greeted)
end)
