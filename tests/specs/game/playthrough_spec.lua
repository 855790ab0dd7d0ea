-- The sample game from its title to its ending, by input alone.

local gui_test = require("engine.gui_test")
local pilot = require("specs.game.pilot")
local route = require("specs.game.route")
local system = require("engine.system")
local world = require("engine.world")

it("can be played from the title to the ending", function()
    world.set_time_limit(600)
    world.start_game()
    world.step(30)
    gui_test.click("New game")
    for _, level in ipairs({ "garden", "downs", "vault", "summit" }) do
        pilot.wait_for_level(level, 8)
        route[level]()
    end
    pilot.wait_for_level("ending", 12)
    assert.truthy(gui_test.find("Moonrise"))
    assert.is_true(system.get("game.journey").seconds >= 5 * 60)
end)
