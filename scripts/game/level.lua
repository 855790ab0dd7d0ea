-- A ruined garden on a floating island, at dusk.

local quat = require("engine.quat")
local random = require("engine.random")
local things = require("game.things")
local world = require("engine.world")

local GRASS = { 0.33, 0.54, 0.33 }
local EARTH = { 0.46, 0.35, 0.28 }
local STONE = { 0.72, 0.68, 0.62 }
local TRUNK = { shape = "cylinder", size = { 0.5, 3, 0.5 }, offset = { 0, 1.5, 0 } }

local SEEDS =
    { { 0, 2.5, -12 }, { -10, 0.9, 2 }, { 10.5, 3.2, -4 }, { -8.5, 2.1, -7 }, { 7, 0.9, 10 }, { 2.6, 0.9, 1 } }
local TREES = { { -12.5, 0, -3, 1 }, { -7.5, 0, 11.5, 2 }, { 13, 0, 3, 4 }, { 8.5, 0, -12, 3 }, { -9.5, 0, -11.5, 5 } }
local ROCKS = { { -5.5, 0, 2.5, 1 }, { 12, 0, 8, 2 }, { -13, 0, 5.5, 4 }, { 4, 0, 13.5, 0.5 } }
local LANTERNS = { { -2.6, 0, 4 }, { 2.6, 0, -3.4 }, { -3.6, 1.5, -9.6 }, { 3.6, 1.5, -9.6 }, { 8, 0, 6.5 } }
local CRATES = {
    { 4.6, 0.5, 2.4, 0.2 },
    { 5.9, 0.5, 1.4, -0.1 },
    { 5.3, 1.5, 1.9, 0.6 },
    { 7.5, 0.5, -2 },
    { -3.6, 0.5, -1, 0.4 },
}
local BARRELS = { { -4.8, 0.5, -2 }, { 7.1, 0.5, 3.2 } }

local level = {}

local function add_light()
    world.spawn({
        name = "Sun",
        rotation = quat.look(vector.create(0.8, -0.5, -0.25)),
        components = {
            Sun = { colour = { 1, 0.85, 0.66 }, intensity = 1.3, shadow_distance = 45 },
            Sky = {
                zenith = { 0.24, 0.38, 0.68 },
                horizon = { 0.98, 0.68, 0.55 },
                ground = { 0.3, 0.3, 0.52 },
                ambient = 1.5,
            },
        },
    })
    for _, place in ipairs(LANTERNS) do
        things.lantern(place)
    end
end

local function add_island()
    things.block("Lawn", { 0, -0.25, 0 }, { kind = "cylinder", size = { 33, 0.5, 33 }, colour = GRASS })
    for layer, width in ipairs({ 32, 26, 17, 8 }) do
        local shape = { kind = "cylinder", size = { width, 2, width }, colour = EARTH }
        things.spawn("Earth", { 0, 0.5 - 2 * layer, 0, layer }, { Shape = shape })
    end
    for z = -3, 9, 4 do
        things.scenery("paving", { 0, 0, z })
    end
end

local function add_ruins()
    things.block("Terrace", { 0, 0.75, -11.5 }, { size = { 9, 1.5, 5 }, colour = STONE })
    things.block("Stairs", { 0, 0.75, -7.25 }, { kind = "stairs", steps = 6, size = { 3.4, 1.5, 3.5 }, colour = STONE })
    things.block("Ramp", { -8.5, 0.6, -3.5 }, { kind = "ramp", size = { 2.4, 1.2, 4 }, colour = STONE })
    things.block("Landing", { -8.5, 0.6, -7 }, { size = { 2.4, 1.2, 3 }, colour = STONE })
    -- Too high to jump onto, without a crate to stand on.
    things.block("Plinth", { 10.5, 1.15, -4 }, { kind = "cylinder", size = { 2.4, 2.3, 2.4 }, colour = STONE })
    things.scenery("arch", { 0, 1.5, -12.8 }, {})
    for _, place in ipairs({ { -3.7, 1.5, -13.2 }, { 3.7, 1.5, -13.2 }, { -5.6, 0, -5.5 }, { 5.6, 0, -6 } }) do
        things.scenery("pillar", place, { shape = "cylinder" })
    end
end

local function add_plants()
    for _, place in ipairs(TREES) do
        things.scenery("tree", place, TRUNK)
    end
    for _, place in ipairs(ROCKS) do
        things.scenery("rock", place, { shape = "convex" })
    end
    local scatter = random.create("bushes")
    for index = 1, 26 do
        local outwards = quat.from_euler(0, index * 2 * math.pi / 26, 0)
            * vector.create(0, 0, scatter:number(14.3, 15.6))
        local bush = things.scenery("bush", { outwards.x, 0, outwards.z, scatter:number(0, 6) })
        bush.scale = vector.one * scatter:number(0.7, 1.4)
    end
end

function level.sow_seeds()
    for _, place in ipairs(SEEDS) do
        things.seed(place)
    end
end

function level.build()
    add_light()
    add_island()
    add_ruins()
    add_plants()
    level.sow_seeds()
    for _, place in ipairs(CRATES) do
        things.pushable("crate", place)
    end
    for _, place in ipairs(BARRELS) do
        things.pushable("barrel", place)
    end
    things.beetle({ -8, 0, 1 })
    things.beetle({ 8, 0, -7.5 })
    local player = things.player({ 0, 0, 7 })
    world.spawn({ name = "Camera", components = { Camera = {}, ["game.follow_camera"] = { target = player } } })
end

return level
