local input = require("engine.input")
local world = require("engine.world")

describe("the player", function()
    local player

    before_each(function()
        world.start_game()
        world.step(5)
        player = world.find("Player")
    end)

    it("walks as fast as its speed says", function()
        input.set_axis("right", 1)
        world.step(30)
        assert.near(player:get("game.player").speed / 2, player.position.x, 0.05)
    end)

    it("jumps, and lands again", function()
        input.press("jump")
        world.step(15)
        assert.is_true(player.position.y > 0.5)
        world.step(120)
        assert.is_true(player:get("CharacterController").grounded)
    end)
end)
