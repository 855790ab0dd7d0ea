local behaviour = require("engine.behaviour")
local bulk = require("engine.bulk")
local quat = require("engine.quat")
local world = require("engine.world")

local v = vector.create

local function spawn_row(count, description)
    local entities = {}
    for index = 1, count do
        entities[index] = world.spawn(description)
        entities[index].position = v(index, 0, 0)
    end
    return entities
end

describe("bulk", function()
    it("reads and writes what a loop would, in lists of any length", function()
        local parent = world.spawn({ position = { 0, 5, 0 }, scale = { 2, 2, 2 } })
        for _, count in ipairs({ 0, 1, 256, 600 }) do
            for _, field in ipairs({ "position", "world_position", "scale" }) do
                local entities = spawn_row(count, { parent = parent })
                local values = bulk.read(entities, field)
                assert.equal(count, #values)
                for index, entity in ipairs(entities) do
                    assert.equal(entity[field], values[index])
                    values[index] = v(2, index, 4)
                end
                bulk.write(entities, field, values)
                for index, entity in ipairs(entities) do
                    assert.equal(v(2, index, 4), entity[field])
                end
            end
        end
    end)

    it("moves bodies and children, as setting each position does", function()
        local body = world.spawn({ components = { Collider = {}, RigidBody = { gravity_scale = 0 } } })
        local child = world.spawn({ parent = body, position = { 1, 0, 0 } })
        world.step()
        bulk.write({ body }, "position", { v(0, 9, 0) })
        world.step()
        assert.equal(v(1, 9, 0), child.world_position)
    end)

    it("takes any field of entities, components and behaviours", function()
        local Counter = behaviour.define({ properties = { count = 1 } })
        local entity = world.spawn({ components = { Sun = {}, [Counter] = {} } })
        local turn = quat.from_euler(0, 1, 0)
        bulk.write({ entity }, "rotation", { turn })
        bulk.write({ entity:get("Sun") }, "intensity", { 7 })
        bulk.write({ entity:get(Counter) }, "count", { 3 })
        bulk.write({ entity, entity }, "scale", { v(1, 1, 1), { 2, 3, 4 } })
        assert.same({ entity.rotation }, bulk.read({ entity }, "rotation"))
        assert.near(turn.y, entity.rotation.y, 1e-6)
        assert.same({ 7 }, bulk.read({ entity:get("Sun") }, "intensity"))
        assert.same({ 3 }, bulk.read({ entity:get(Counter) }, "count"))
        assert.equal(v(2, 3, 4), entity.scale)
    end)

    it("packs vectors into a buffer, and takes them from one", function()
        local entities, packed = spawn_row(300), buffer.create(3612)
        for _, holders in ipairs({ entities, { { position = v(1, 0, 0) }, entities[2] } }) do
            assert.equal(packed, bulk.read(holders, "position", packed))
            local last = (#holders - 1) * 12
            assert.equal(#holders, buffer.readf32(packed, last))
            buffer.writef32(packed, last + 4, 5)
            buffer.writef32(packed, last + 8, 6)
            bulk.write(holders, "position", packed)
            assert.same({ v(1, 0, 0), v(#holders, 5, 6) }, { holders[1].position, holders[#holders].position })
        end
        assert.equal(0, buffer.readf32(packed, 3600))
    end)

    it("fills a list that it is given, and cuts that to length", function()
        local into = { 1, 2, 3, 4 }
        assert.equal(into, bulk.read(spawn_row(2), "position", into))
        assert.same({ v(1, 0, 0), v(2, 0, 0) }, into)
    end)

    it("names the place of a wrong value or of an entity that is gone, and keeps what it set before", function()
        local entities = spawn_row(3)
        for _, wrong in ipairs({ "far", v(0 / 0, 0, 0), v(3e38, 0, 0) }) do
            assert.error_matches(function()
                bulk.write(entities, "position", { v(7, 7, 7), wrong, v(7, 7, 7) })
            end, "bulk.write: holders%[2%]: Entity.position: ")
        end
        assert.same({ v(7, 7, 7), v(2, 0, 0), v(3, 0, 0) }, bulk.read(entities, "position"))
        entities[3]:destroy()
        assert.error_matches(function()
            bulk.read(entities, "position")
        end, "bulk.read: holders%[3%]: .*has been destroyed")
        assert.error_matches(function()
            bulk.read(entities, "positon")
        end, "has no field 'positon'")
    end)

    it("refuses lists that do not fit", function()
        local entities = spawn_row(1)
        for message, arguments in pairs({
            ["2 values for 1 holders"] = { bulk.write, entities, "scale", { vector.one, vector.one } },
            ["holders%[1%]: Entity.scale: expected vector, got nil"] = { bulk.write, entities, "scale", {} },
            ["1 vectors take 12 bytes, and the buffer has 11"] = { bulk.read, entities, "scale", buffer.create(11) },
            ["only vectors fit a buffer"] = { bulk.read, entities, "name", buffer.create(12) },
            ["holders%[1%]: Entity.scale: "] = { bulk.write, entities, "scale", buffer.fromstring(("\255"):rep(12)) },
            ["argument 'values': expected table, got number"] = { bulk.write, entities, "scale", 1 },
            ["another list"] = { bulk.read, entities, "scale", entities },
            ["read%-only"] = { bulk.read, entities, "scale", table.freeze({}) },
            ["has a metatable"] = { bulk.read, setmetatable({}, {}), "scale" },
        }) do
            assert.matches(message, select(2, pcall(unpack(arguments))))
        end
    end)

    it("cannot write while a frame is drawn", function()
        local Painter = behaviour.define()
        function Painter:frame()
            bulk.write({ self.entity }, "position", bulk.read({ self.entity }, "scale"))
        end
        world.spawn({ components = { [Painter] = {} } })
        world.step()
        assert.error_matches(world.draw, "cannot be changed while a frame is drawn")
    end)
end)
