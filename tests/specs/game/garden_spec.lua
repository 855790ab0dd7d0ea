-- The sample game's first level.

local camera = require("engine.camera")
local gui_test = require("engine.gui_test")
local input = require("engine.input")
local random = require("engine.random")
local system = require("engine.system")
local world = require("engine.world")

local player

before_each(function()
    world.start_game("prefabs/garden.prefab")
    world.step()
    player = world.find("Player")
end)

local function status()
    world.draw()
    return table.concat(gui_test.texts(), "\n")
end

local function gather(seed)
    player:teleport(seed.position - vector.create(0, 0.5, 0))
    world.step(30)
end

describe("the garden", function()
    it("opens with the gardener standing in view, two beetles and six seeds", function()
        world.step(60)
        assert.equal("free.grounded.idle", player:get("game.player").brain:path())
        assert.near(camera.screen_size() / 2, camera.world_to_screen(player.position).x, 1)
        assert.equal(2, #world.query("game.beetle"))
        assert.matches("Seeds: 0 of 6", status())
    end)

    it("leads straight ahead up the stairs to a seed", function()
        input.set_axis("forward", 1)
        for _ = 1, 360 do
            world.step()
            if player.position.z < -11.5 then
                break
            end
        end
        input.set_axis("forward", 0)
        world.step(30)
        assert.near(1.5, player.position.y, 0.05)
        assert.matches("Seeds: 1 of 6", status())
    end)

    it("sows again five seconds after the last seed is gathered", function()
        for _, seed in ipairs(world.query("game.seed")) do
            gather(seed)
        end
        assert.equal(6, system.get("game.harvest").gathered)
        player:teleport(vector.create(0, 0, 7))
        world.step(285)
        assert.matches("The arch is open", status())
        world.step(15)
        assert.matches("Seeds: 0 of 6", status())
    end)

    it("pauses and goes on with one key", function()
        input.set_axis("forward", 1)
        input.press("pause")
        world.step()
        local place = player.position
        world.step(30)
        assert.equal(place, player.position)
        assert.matches("Paused", status())
        input.press("pause")
        world.step(30)
        assert.is_true(player.position.z < place.z - 1)
    end)

    it("brings back a crate that has left the island", function()
        local crate = world.find("barrel")
        local home = crate.position
        crate:teleport(vector.create(30, 0, 0))
        world.step(300)
        assert.near(0, vector.magnitude(crate.position - home), 0.5)
    end)

    it("bears half a minute of random play", function()
        local keys, farthest = random.create("keys"), 0
        for _ = 1, 90 do
            for _, axis in ipairs({ "right", "forward", "orbit" }) do
                input.set_axis(axis, keys:integer(-1, 1))
            end
            input.press(keys:pick({ "jump", "dodge" }))
            world.step(20)
            assert.is_string(status())
            assert.is_true(player.position.y > -16)
            farthest = math.max(farthest, vector.magnitude(player.position - vector.create(0, 0, 7)))
        end
        assert.is_true(farthest > 5)
    end)
end)
