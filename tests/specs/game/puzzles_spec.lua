-- Each piece that a designer wires a puzzle from, on a bare floor.

local input = require("engine.input")
local pilot = require("specs.game.pilot")
local support = require("specs.game.support")
local world = require("engine.world")

local v = vector.create
local gardener

local function piece(name, position, fields)
    local components = fields and { ["game.puzzles." .. name] = fields }
    return world.instantiate("prefabs/puzzles/" .. name .. ".prefab", { position = position, components = components })
end

---The list of the signals that an entity sends from now on.
local function signals_of(entity)
    local heard = {}
    for _, signal in ipairs({ "on", "off" }) do
        entity:on(signal, function()
            table.insert(heard, signal)
        end)
    end
    return heard
end

before_each(function()
    support.lay_floor(40)
    gardener = support.place("player", { 0, 0, 0 })
    world.step(5)
end)

describe("a plate", function()
    it("is on while anything stands on it", function()
        local heard = signals_of(piece("plate", { 3, 0, 0 }))
        pilot.cross(3, 0)
        assert.same({ "on" }, heard)
        pilot.cross(0, 0)
        assert.same({ "on", "off" }, heard)
    end)

    it("can linger", function()
        local heard = signals_of(piece("plate", { 3, 0, 0 }, { lingers = 2 }))
        pilot.cross(3, 0)
        pilot.cross(0, 0)
        pilot.wait(1)
        assert.same({ "on" }, heard)
        pilot.wait(1)
        assert.same({ "on", "off" }, heard)
    end)
end)

describe("a block", function()
    it("is pushed along an axis, and holds a plate down", function()
        local block, heard = piece("block", { 3, 0.75, 0.3 }), signals_of(piece("plate", { 6, 0, 0 }))
        pilot.push("Block", 6, 0.3)
        pilot.cross(0, 0)
        assert.near(v(6, 0.75, 0.3), block.position, 0.15)
        assert.same({ "on" }, heard)
    end)

    it("stops at a wall, and at its limit", function()
        local block, wall = piece("block", { 3, 0.75, 0 }), support.block("Wall", { 6, 1, 0 }, { size = { 1, 2, 6 } })
        input.set_axis("right", 1)
        world.step(240)
        assert.near(4.7, block.position.x, 0.1)
        wall:destroy()
        world.step(240)
        assert.near(7, block.position.x, 0.001)
    end)
end)

describe("a lever", function()
    it("is pulled from near by, and once", function()
        local heard = signals_of(piece("lever", { 3, 0, 0 }))
        pilot.press("use", 1)
        assert.same({}, heard)
        pilot.cross(2, 0)
        pilot.press("use", 1)
        pilot.press("use", 1)
        assert.same({ "on" }, heard)
    end)

    it("can go to and fro", function()
        local heard = signals_of(piece("lever", { 1, 0, 0 }, { once = false }))
        pilot.press("use", 1)
        pilot.press("use", 1)
        assert.same({ "on", "off" }, heard)
    end)
end)

it("a counter is on while it has enough", function()
    local entity = piece("counter", { 0, 0, 0 }, { needed = 2 })
    local heard, counter = signals_of(entity), entity:get("game.puzzles.counter")
    for _, step in ipairs({ "add", "subtract", "add", "add", "add", "subtract" }) do
        counter[step](counter)
    end
    assert.same({ "on" }, heard)
    counter:subtract()
    assert.same({ "on", "off" }, heard)
end)

it("a gate bars the way until it is opened, and shuts again", function()
    local gate = piece("gate", { 0, 0, -2 })
    input.set_axis("forward", 1)
    world.step(60)
    assert.is_true(gardener.position.z > -2)
    gate:get("game.puzzles.mover"):open()
    world.step(120)
    assert.is_true(gardener.position.z < -3)
    gate:get("game.puzzles.mover"):close()
    world.step(80)
    assert.equal(v(0, 0, -2), gate.position)
end)

it("a lift carries the gardener up, waits, and comes back", function()
    local lift = piece("lift", { 3, 0.1, 0 })
    pilot.cross(3, 0)
    lift:get("game.puzzles.mover"):open()
    pilot.wait(5)
    assert.near(4.1, gardener.position.y, 0.05)
    pilot.wait(5.5)
    assert.near(0.1, gardener.position.y, 0.05)
end)

it("a drawbridge comes down level", function()
    local bridge = piece("drawbridge", { 5, 1, 0 })
    world.step()
    assert.is_true(bridge:to_world(v(0, 0, 10)).y > 10)
    bridge:get("game.puzzles.mover"):open()
    pilot.wait(3.1)
    assert.near(v(5, 1, 10), bridge:to_world(v(0, 0, 10)), 0.01)
end)

describe("a bed", function()
    local heard, pouch

    before_each(function()
        heard, pouch = signals_of(piece("bed", { 0, 0, 0 }, { height = 3 })), gardener:get("game.pouch")
    end)

    it("does nothing without a seed", function()
        pilot.press("use", 3)
        assert.same({}, heard)
        assert.near(0, gardener.position.y, 0.05)
    end)

    it("lifts the gardener on a bloom, and gives the seed back from afar", function()
        gardener:emit("found_seed")
        pilot.press("use", 3)
        assert.near(3, gardener.position.y, 0.05)
        assert.same({ { "on" }, 0 }, { heard, pouch.seeds })
        pilot.cross(10, 0)
        pilot.press("recall", 1)
        assert.same({ { "on", "off" }, 1 }, { heard, pouch.seeds })
    end)
end)

it("a fruit waits until it is needed", function()
    local fruit, health = piece("fruit", { 0, 0.6, 0 }), gardener:get("game.health")
    world.step(5)
    assert.is_true(fruit:is_alive())
    health:lose(3)
    world.step(2)
    assert.same({ false, 1 }, { fruit:is_alive(), health.lost })
end)
