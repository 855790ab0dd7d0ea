local rendering = require("engine.rendering")
local support = require("specs.game.support")
local world = require("engine.world")

local function scale_after(frames, seconds)
    for _ = 1, frames do
        world.draw(seconds)
    end
    return rendering.settings().render_scale
end

before_each(function()
    rendering.configure({ quality = "auto", render_scale = 1 })
    support.start("garden")
end)

it("draws fewer pixels while frames are slow, and all of them once they are quick", function()
    assert.near(0.5, scale_after(5, 1 / 3), 0.01)
    assert.near(0.5, scale_after(20, 1 / 20), 0.01)
    assert.equal(1, scale_after(20, 1 / 60))
end)

it("takes no notice of one long frame", function()
    scale_after(1, 2)
    assert.equal(1, scale_after(4, 1 / 30))
end)

it("leaves a chosen quality alone", function()
    rendering.configure({ quality = "high" })
    assert.equal(1, scale_after(10, 1 / 3))
end)
