-- Any error in a script fails these.

local input = require("engine.input")
local pilot = require("specs.game.pilot")
local random = require("engine.random")
local saves = require("engine.saves")
local support = require("specs.game.support")
local world = require("engine.world")

local BUSY_PLACES = {
    downs = { vector.create(0, 0, 10), vector.create(0, 4.1, -7), vector.create(0, 4.1, -41) },
    vault = { vector.create(0, 0, 11), vector.create(0, 0, -42), vector.create(0, 0, -61) },
    summit = { vector.create(0, 0, 4), vector.create(-8, 0, -3), vector.create(8, 0, -3) },
}

for _, level in ipairs({ "downs", "vault", "summit" }) do
    it(level .. " bears random buttons, and being saved and loaded in the thick of it", function()
        local dice = random.create(level)
        support.start(level):emit("found_seed")
        for _, place in ipairs(BUSY_PLACES[level]) do
            pilot.gardener():teleport(place)
            for round = 1, 40 do
                pilot.gardener():get("game.health"):regain()
                input.set_axis("right", dice:integer(-1, 1) / 2)
                input.set_axis("forward", dice:integer(-1, 1) / 2)
                input.press(dice:pick({ "jump", "dodge", "strike", "strike", "strike", "lock", "use", "recall" }))
                world.step(15)
                world.draw()
                if round % 13 == 0 then
                    local position, enemies = pilot.gardener().position, #world.tagged("enemy")
                    saves.write("thick")
                    saves.load("thick")
                    assert.same({ position, enemies }, { pilot.gardener().position, #world.tagged("enemy") })
                end
            end
        end
    end)
end
