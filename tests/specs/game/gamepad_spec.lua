local input = require("engine.input")
local time = require("engine.time")
local world = require("engine.world")

describe("with a gamepad", function()
    local player

    before_each(function()
        world.start_game("prefabs/garden.prefab")
        world.step(30)
        player = assert(world.find("Player"))
    end)

    it("the gardener walks as fast as the stick is tilted", function()
        input.simulate_stick("left_x", 0.575)
        world.step(20)
        local velocity = player:get("game.motor").velocity
        assert.near(2.5, vector.magnitude(velocity * vector.create(1, 0, 1)), 0.05)
    end)

    it("the gardener jumps", function()
        local ground = player.position.y
        input.simulate_button("pad_south", true)
        world.step(15)
        assert.is_true(player.position.y > ground + 0.8)
    end)

    it("the camera turns and tilts", function()
        local camera = world.query("game.follow_camera")[1]:get("game.follow_camera")
        local yaw, pitch = camera.yaw, camera.pitch
        input.simulate_stick("right_x", 0.7)
        input.simulate_stick("right_y", -0.7)
        world.step(30)
        assert.is_true(camera.yaw < yaw - 0.5 and camera.pitch < pitch - 0.3)
    end)

    it("the game pauses", function()
        input.simulate_button("pad_start", true)
        world.step()
        assert.is_true(time.is_paused())
    end)
end)
