-- The character controller, driven as a game drives it: one move in each tick, with gravity added by the script.

local physics = require("engine.physics")
local quat = require("engine.quat")
local random = require("engine.random")
local support = require("specs.world.support")
local world = require("engine.world")

local v = vector.create
local floor, solid = support.floor, support.solid
local GRAVITY, DT = 20, 1 / 60
local AHEAD, FLAT = v(0, 0, -1), v(1, 0, 1)

local entity, controller, rising

---What went wrong on a walk, in ticks.
---@class specs.physics.Walk
---@field stalled integer It made less than nine tenths of the way that it was asked to.
---@field airborne integer

---@param velocity vector Over the ground.
---@param ticks integer
---@return specs.physics.Walk
local function walk(velocity, ticks)
    local report = { stalled = 0, airborne = 0 }
    for _ = 1, ticks do
        rising = rising - GRAVITY * DT
        local moved = controller:move((velocity + v(0, rising, 0)) * DT)
        rising = controller.grounded and 0 or rising
        local has_stalled = vector.dot(moved, velocity) < 0.9 * vector.dot(velocity, velocity) * DT
        report.stalled = report.stalled + (has_stalled and 1 or 0)
        report.airborne = report.airborne + (controller.grounded and 0 or 1)
        world.step()
    end
    return report
end

local SMOOTH = { stalled = 0, airborne = 0 }

---Spawns the character and lets it settle.
---@param feet vector
---@param fields? table
local function stand(feet, fields)
    entity, rising = world.spawn({ position = feet }), 0
    controller = entity:add("CharacterController", fields)
    walk(vector.zero, 10)
end

---Spawns a ramp or stairs that rise from z = -1, and a landing behind them.
---@param kind "ramp"|"stairs"
---@param rise number
---@param run number
local function slope(kind, rise, run)
    solid(kind, v(0, rise / 2, -1 - run / 2), v(6, rise, run))
    solid("box", v(0, rise / 2, -11 - run), v(6, rise, 20))
end

---Walks out and back in twelve directions, at a stroll and at a run.
---@return specs.physics.Walk
local function roam()
    local total = { stalled = 0, airborne = 0 }
    for hour = 1, 12 do
        for _, speed in ipairs({ 1, -1, 6, -6 }) do
            local report = walk(v(math.cos(hour * math.pi / 6), 0, math.sin(hour * math.pi / 6)) * speed, 60)
            total.stalled, total.airborne = total.stalled + report.stalled, total.airborne + report.airborne
        end
    end
    return total
end

describe("a character on level ground", function()
    it("stands still, with its feet on the floor", function()
        floor()
        stand(vector.zero)
        assert.same(SMOOTH, walk(vector.zero, 300))
        assert.near(vector.zero, entity.position, 0.005)
    end)

    it("moves at once, in world space, and returns how far", function()
        floor()
        stand(vector.zero)
        entity.rotation = { 0, 1, 0, 1 }
        assert.near(v(2, 0, 1), controller:move(v(2, -0.01, 1)), 0.005)
        assert.near(v(2, 0, 1), entity.position, 0.005)
    end)

    it("never stalls or leaves the ground on one box", function()
        floor()
        stand(vector.zero)
        assert.same(SMOOTH, roam())
    end)

    for _, shape in ipairs({ "box", "mesh" }) do
        it("never stalls or leaves the ground on the seams between " .. shape .. " tiles", function()
            for x = -8, 8, 2 do
                for z = -8, 8, 2 do
                    solid("box", v(x, -0.5, z), v(2, 1, 2), { shape = shape })
                end
            end
            stand(vector.zero)
            assert.same(SMOOTH, roam())
        end)
    end

    it("stays grounded through a move with no downward part", function()
        floor()
        stand(vector.zero)
        for _ = 1, 60 do
            assert.near(v(0.05, 0, 0), controller:move(v(0.05, 0, 0)), 0.005)
            assert.is_true(controller.grounded)
        end
    end)

    it("gets out of a floor that it was spawned a little inside", function()
        floor()
        stand(v(0, -0.1, 0))
        walk(AHEAD * 3, 60)
        assert.near(v(0, 0, -3), entity.position, 0.05)
    end)

    it("is not blocked by a collider that it carries", function()
        floor()
        stand(vector.zero)
        solid("box", v(0, 1, -0.5), vector.one).parent = entity
        walk(AHEAD * 3, 60)
        assert.near(v(0, 0, -3), entity.position, 0.1)
    end)
end)

describe("a character in the air", function()
    it("jumps as high as its speed allows, and lands", function()
        floor()
        stand(vector.zero)
        rising = 8
        assert.equal(24, walk(vector.zero, 24).airborne)
        assert.near(8 ^ 2 / (2 * GRAVITY), entity.position.y, 0.1)
        assert.near(22, walk(vector.zero, 40).airborne, 2)
        assert.near(vector.zero, entity.position, 0.005)
    end)

    it("is stopped by a ceiling, which is no ground", function()
        floor()
        solid("box", v(0, 3, 0), v(10, 1, 10))
        stand(vector.zero)
        assert.near(v(0, 0.7, 0), controller:move(v(0, 2, 0)), 0.01)
        assert.is_false(controller.grounded)
    end)

    it("falls off a ledge", function()
        floor()
        solid("box", v(0, 1, 0), v(2, 2, 2))
        stand(v(0, 2, 0))
        assert.near(24, walk(AHEAD * 4, 90).airborne, 6)
        assert.near(0, entity.position.y, 0.005)
    end)

    it("lands on a thin floor at any speed", function()
        solid("box", v(0, -0.01, 0), v(10, 0.02, 10))
        stand(v(0, 50, 0))
        controller:move(v(0, -100, 0))
        assert.near(vector.zero, entity.position, 0.01)
        assert.is_true(controller.grounded)
    end)
end)

describe("a character on steps and slopes", function()
    before_each(function()
        floor()
    end)

    for _, case in ipairs({ { "stairs", 1, 1.5 }, { "stairs", 1.5, 2.5 }, { "ramp", 1, 4 }, { "ramp", 2, 2 } }) do
        local kind, rise, run = unpack(case)
        for _, speed in ipairs({ 1, 5 }) do
            local name = ("%s, %g m high and %g m long, at %g m/s"):format(kind, rise, run, speed)
            local ticks = math.ceil((run + 2) / speed * 60)

            it("climbs " .. name, function()
                slope(kind, rise, run)
                stand(vector.zero)
                local report = walk(AHEAD * speed, ticks * 2)
                assert.near(rise, entity.position.y, 0.01)
                assert.equal(0, report.airborne, "ticks in the air")
            end)

            it("descends " .. name, function()
                slope(kind, rise, run)
                stand(v(0, rise, -2 - run))
                local report = walk(AHEAD * -speed, ticks * 2)
                assert.near(0, entity.position.y, 0.01)
                assert.equal(0, report.airborne, "ticks in the air")
            end)
        end
    end

    for _, case in ipairs({ { 0.33, 0.35 }, { 0.45, 0.35 }, { 0.55, 0.6 }, { 0.2, 0.1 } }) do
        local rise, limit = unpack(case)
        local verb = rise < limit and "takes" or "refuses"
        it(("%s a %g m step at a step height of %g"):format(verb, rise, limit), function()
            solid("box", v(0, rise / 2, -11), v(6, rise, 20))
            stand(vector.zero, { step_height = limit })
            walk(AHEAD * 3, 90)
            assert.near(rise < limit and rise or 0, entity.position.y, 0.02)
        end)
    end

    it("does not creep down a ramp that it stands on", function()
        slope("ramp", 2, 4)
        stand(v(0, 1.1, -3))
        local before = entity.position
        assert.same(SMOOTH, walk(vector.zero, 300))
        assert.near(before, entity.position, 0.01)
    end)

    it("refuses a slope that is too steep, until max_slope allows it", function()
        slope("ramp", 3, 2)
        stand(vector.zero)
        walk(AHEAD * 4, 180)
        assert.near(0, entity.position.y, 0.05)
        controller.max_slope = 1.1
        walk(AHEAD * 4, 240)
        assert.near(3, entity.position.y, 0.01)
    end)

    it("cannot jump its way up a slope that is too steep", function()
        slope("ramp", 7, 4)
        stand(vector.zero)
        for _ = 1, 600 do
            rising = controller.grounded and 6 or rising
            walk(AHEAD * 4, 1)
            assert.is_true(entity.position.y < 2, "it got higher than two jumps")
        end
    end)

    it("slides down a slope that is too steep, which is no ground", function()
        slope("ramp", 7, 4)
        stand(v(0, 4, -3))
        assert.equal(10, walk(vector.zero, 10).airborne, "ticks in the air")
        walk(vector.zero, 120)
        assert.near(0, entity.position.y, 0.02)
    end)
end)

describe("a character that meets", function()
    before_each(function()
        floor()
        stand(vector.zero)
    end)

    it("a wall stops a radius from it, and slides along it", function()
        solid("box", v(0, 2, -1.5), v(40, 4, 1))
        assert.equal(0, walk(v(3, 0, -3), 120).airborne)
        assert.near(v(6, 0, -0.6), entity.position, 0.05)
    end)

    it("a wall in mid-jump falls as freely as ever", function()
        solid("box", v(0, 2, -1), v(40, 4, 1))
        rising = 8
        assert.near(46, walk(AHEAD * 4, 90).airborne, 2)
        assert.near(v(0, 0, -0.1), entity.position, 0.01)
    end)

    it("a corner stays in it", function()
        solid("box", v(0, 2, -1.5), v(40, 4, 1))
        solid("box", v(2.5, 2, 0), v(1, 4, 40))
        assert.equal(0, walk(v(3, 0, -3), 180).airborne)
        assert.near(v(1.6, 0, -0.6), entity.position, 0.01)
    end)

    it("a low beam passes once it crouches", function()
        solid("box", v(0, 1.7, -2), v(10, 1, 1))
        walk(AHEAD * 3, 60)
        assert.near(-1.1, entity.position.z, 0.02)
        controller.height = 1
        walk(AHEAD * 3, 60)
        assert.near(-4.1, entity.position.z, 0.1)
    end)

    it("another character is stopped by it", function()
        world.spawn({ position = v(0, 0, -2), components = { CharacterController = {} } })
        walk(AHEAD * 3, 60)
        assert.near(v(0, 0, -1.2), entity.position, 0.05)
    end)

    it("a crate pushes it along the floor", function()
        local crate = support.crate(v(0, 0.5, -2), { mass = 10 })
        assert.equal(0, walk(AHEAD * 2, 180).airborne)
        assert.is_true(crate.position.z < -4)
        assert.near(v(0, 0, -0.9), (crate.position - entity.position) * FLAT, 0.3)
        assert.near(v(0, 1, 0), crate.up, 0.05)
    end)

    it("a light crate is hardly slowed by it", function()
        support.crate(v(0, 0.5, -1), { mass = 1 })
        walk(AHEAD * 2, 180)
        assert.near(-6, entity.position.z, 1)
    end)

    it("a crate of several times its weight cannot shift it", function()
        local crate = support.crate(v(0, 0.5, -2), { mass = 500 })
        walk(AHEAD * 4, 180)
        assert.near(v(0, 0.5, -2), crate.position, 0.05)
    end)

    it("a wide platform that turns is carried round by it", function()
        local platform = solid("box", v(0, 1, 20), v(10, 1, 10))
        platform:add("RigidBody", { kind = "kinematic" })
        entity:teleport(v(4, 1.5, 20))
        walk(vector.zero, 1)
        for tick = 1, 60 do
            platform.rotation = quat.from_euler(0, tick / 60 * math.pi / 2, 0)
            assert.equal(0, walk(vector.zero, 1).airborne)
        end
        assert.near(v(0, 1.5, 16), entity.position, 0.01)
    end)

    it("two steep faces that wedge it stands, so that it can jump out", function()
        solid("box", v(-1.5, 3, 9), v(2, 2, 4)).rotation = quat.from_euler(0, 0, 0.45)
        solid("box", v(1.5, 3, 9), v(2, 2, 4)).rotation = quat.from_euler(0, 0, -0.45)
        controller.radius = 0.6
        entity:teleport(v(0.05, 3.6, 9))
        walk(vector.zero, 60)
        assert.is_true(controller.grounded and entity.position.y > 2)
    end)

    it("a crate leaves it be, with a mass of 0", function()
        local crate = support.crate(v(0, 0.5, -2))
        controller.mass = 0
        walk(AHEAD * 2, 180)
        assert.near(v(0, 0.5, -2), crate.position, 0.02)
        assert.near(v(0, 0, -1.1), entity.position, 0.05)
    end)

    for name, velocity in pairs({ rising = v(0, 1, 0), sliding = v(1, 0, 0) }) do
        it("a " .. name .. " platform is carried by it", function()
            local platform = support.crate(v(0, 0.5, 9), { kind = "kinematic" })
            entity:teleport(v(0, 1, 9))
            for _ = 1, 120 do
                platform.position = platform.position + velocity * DT
                walk(vector.zero, 1)
            end
            assert.near(v(0, 1, 9) + velocity * 2, entity.position, 0.05)
        end)
    end
end)

describe("a character on a lift", function()
    for _, order in ipairs({ "before", "after" }) do
        it("keeps a constant gap while that rises " .. order .. " it moves, then walks at full speed", function()
            local lift = solid("box", v(0, -0.25, 0), v(30, 0.5, 30))
            lift:add("RigidBody", { kind = "kinematic" })
            stand(vector.zero)
            local least, most = math.huge, -math.huge
            for _ = 1, 600 do
                lift.position = lift.position + v(0, order == "before" and 2 * DT or 0, 0)
                controller:move(v(0, -GRAVITY * DT * DT, 0))
                assert.is_true(controller.grounded)
                local gap = entity.position.y - (lift.position.y + 0.25)
                least, most = math.min(least, gap), math.max(most, gap)
                lift.position = lift.position + v(0, order == "after" and 2 * DT or 0, 0)
                world.step()
            end
            assert.near(20, entity.position.y, 0.05)
            assert.near(0, least, 0.002)
            assert.near(0, most, 0.002)
            assert.same(SMOOTH, walk(AHEAD * 5, 120))
            assert.near(-10, entity.position.z, 0.001)
        end)
    end
end)

describe("a character on other forms", function()
    it("never stalls or leaves the ground on a height field", function()
        local heights = {}
        for index = 0, 33 * 33 - 1 do
            heights[index + 1] = 0.5 + 0.25 * (math.sin(index % 33 / 2) + math.cos(math.floor(index / 33) / 3))
        end
        local terrain = { heights = heights, size = { 32, 2, 32 } }
        world.spawn({ components = { Terrain = terrain, Collider = { shape = "height_field" } } })
        stand(support.probe(0, 0).position)
        assert.same(SMOOTH, roam())
    end)

    it("walks through the opening of a compound", function()
        floor()
        world.spawn({
            components = { Model = { source = "assets/models/arch.glb" }, Collider = { shape = "compound" } },
        })
        stand(v(0, 0, 3))
        assert.same(SMOOTH, walk(AHEAD * 3, 120))
        stand(v(1.5, 0, 3))
        assert.is_true(walk(AHEAD * 3, 120).stalled > 5)
    end)
end)

describe("a character that runs wild among rubble", function()
    for _, shape in ipairs({ "auto", "mesh" }) do
        it("never gets into or through it, or is thrown, with " .. shape .. " colliders", function()
            local dice = random.create(shape)
            floor({ shape = shape })
            for side = 0, 3 do
                solid("box", quat.from_euler(0, side * math.pi / 2, 0) * v(0, 10, 11), v(12, 40, 12))
            end
            for _ = 1, 25 do
                local kind = dice:pick({ "box", "ramp", "stairs", "sphere", "cylinder" })
                local size = v(dice:number(0.3, 3), dice:number(0.1, 2), dice:number(0.3, 3))
                local piece = solid(kind, dice:direction() * v(5, 1, 5), size, { shape = shape })
                piece.rotation = quat.from_euler(dice:number(-0.5, 0.5), dice:number(0, 6), 0)
            end
            stand(v(0, 5, 0))
            local travelled = 0
            for _ = 1, 300 do
                local velocity = vector.normalize(dice:direction() * FLAT) * dice:number(0.1, 12)
                rising = controller.grounded and dice:chance(0.3) and 7 or rising
                for _ = 1, 15 do
                    local before, fall = entity.position, math.abs(rising)
                    walk(velocity, 1)
                    local step = vector.magnitude((entity.position - before) * FLAT)
                    assert.is_true(step <= (vector.magnitude(velocity) + fall + 1) * DT, "it was thrown")
                    local centre = entity.position + v(0, dice:number(0.4, 1.4), 0)
                    assert.is_nil(physics.raycast(centre, dice:direction(), 0.39, { ignore = { entity } }))
                    travelled = travelled + step
                end
            end
            assert.is_true(travelled > 150 and entity.position.y > -0.01)
        end)
    end
end)
