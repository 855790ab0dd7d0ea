local physics = require("engine.physics")
local rendering = require("engine.rendering")
local saves = require("engine.saves")
local world = require("engine.world")

local v = vector.create

local function error_of(...)
    local is_fine, message = pcall(...)
    assert.is_false(is_fine)
    return message
end

local function spawn(components)
    return world.spawn({ name = "Thing", components = components })
end

describe("rendering", function()
    it("changes the settings that it is given, and refuses bad ones whole", function()
        rendering.configure({ quality = "low" })
        rendering.configure({ render_scale = 0.5 })
        assert.matches("render_scale", error_of(rendering.configure, { quality = "high", render_scale = 9 }))
        assert.matches("did you mean 'quality'", error_of(rendering.configure, { qualty = "high" }))
        assert.same({ "low", 0.5 }, { rendering.settings().quality, rendering.settings().render_scale })
    end)

    it("keeps its settings when a game is loaded", function()
        saves.write("slot")
        rendering.configure({ bloom = false })
        saves.load("slot")
        assert.is_false(rendering.settings().bloom)
    end)
end)

describe("a terrain", function()
    local function ramp()
        return spawn({ Terrain = { heights = { 0, 1, 0, 1 }, size = { 10, 4, 10 } }, Collider = {} })
    end

    it("has its ground where its collider is, under any transform", function()
        local entity = ramp()
        entity.position, entity.scale = v(20, 1, 0), v(2, 2, 2)
        assert.near(7, entity:get("Terrain"):ground_at(v(25, 0, 3)).y, 0.001)
        assert.near(7, physics.raycast(v(25, 50, 3), v(0, -1, 0)).position.y, 0.001)
        assert.is_nil(entity:get("Terrain"):ground_at(v(31, 0, 0)))
    end)

    it("follows its heights, in a saved game too", function()
        ramp():get("Terrain").heights = { 1, 1, 1, 1 }
        saves.write("slot")
        world.find("Thing"):destroy()
        saves.load("slot")
        assert.near(4, physics.raycast(v(-4, 50, 0), v(0, -1, 0)).position.y, 0.001)
    end)

    it("names what is wrong with it", function()
        assert.matches(
            "5 do not make two or more rows of 2",
            error_of(spawn, { Terrain = { heights = { 0, 0, 0, 0, 0 }, columns = 2 } })
        )
        assert.matches(
            "layers: there are at most 4",
            error_of(spawn, { Terrain = { layers = { {}, {}, {}, {}, {} } } })
        )
    end)
end)

describe("a shader's parameter", function()
    it("is set, cleared and saved", function()
        local effect = spawn({ ScreenEffect = { parameters = { old = 1 } } }):get("ScreenEffect")
        effect:set_parameter("shift", { 1, 2 })
        effect:set_parameter("old", nil)
        saves.write("slot")
        saves.load("slot")
        assert.same({ shift = { 1, 2 } }, world.find("Thing"):get("ScreenEffect").parameters)
    end)

    it("is a number, a vector or a texture", function()
        local model = spawn({ Model = {} }):get("Model")
        assert.matches("a list of 2 to 4 numbers", error_of(model.set_parameter, model, "a", { 1, 2, 3, 4, 5 }))
        assert.matches("finite", error_of(model.set_parameter, model, "a", 0 / 0))
    end)
end)

describe("a BakedLight", function()
    it("cannot name a file that a bake must not write over", function()
        assert.matches("must end in .probes", error_of(spawn, { BakedLight = { source = "scripts/main.lua" } }))
    end)
end)
