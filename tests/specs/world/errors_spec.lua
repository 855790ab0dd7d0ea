-- What a scripter is told about a mistake.

local behaviour = require("engine.behaviour")
local physics = require("engine.physics")
local support = require("specs.world.support")
local world = require("engine.world")

local v = vector.create
local NAN = tonumber("nan")

---Checks that a function fails, and that the message starts with the line on which its body begins.
---@param expected string A part of the message.
---@param mistake function
local function says(expected, mistake)
    local finished, message = pcall(mistake)
    assert.is_false(finished, "there was no error")
    assert.matches(("^[^:]*errors_spec%%.lua:%d: "):format(debug.info(mistake, "l") + 1), message)
    assert.matches(expected, message, 1, true)
end

local entity, body

before_each(function()
    entity, body = support.crate(v(1, 2, 3))
end)

describe("a wrong argument", function()
    it("names the function, the parameter and both types", function()
        says("physics.raycast: argument 'direction': expected vector, got string", function()
            physics.raycast(vector.zero, "down")
        end)
        says("world.spawn: argument 'description': expected table, got string", function()
            world.spawn("crate")
        end)
    end)

    it("names the class of a method", function()
        says("Entity:look_at: argument 'target': expected vector, got Entity", function()
            entity:look_at(entity)
        end)
        says("RigidBody:apply_impulse: argument 'impulse': expected vector, got nil", function()
            body:apply_impulse()
        end)
    end)

    it("that comes of a dot in place of a colon says so", function()
        says("a method is called as a:b(), not a.b()", function()
            entity.look_at(vector.one)
        end)
        says("a method is called as a:b(), not a.b()", function()
            entity.destroy()
        end)
    end)

    it("in a behaviour is raised from world.step with the behaviour's line", function()
        local Clumsy = behaviour.define()
        function Clumsy:update()
            self.entity:add_tag(7)
        end
        entity:add(Clumsy)
        local line = debug.info(Clumsy.update, "l") + 1
        assert.matches("errors_spec.lua:" .. line .. ": Entity:add_tag: argument 'tag'", select(2, pcall(world.step)))
    end)
end)

describe("a wrong value", function()
    it("names the field and its type", function()
        says("Entity.rotation: expected Quat, got vector", function()
            entity.rotation = vector.one
        end)
    end)

    it("names the limit, and the field keeps its value", function()
        says("RigidBody.mass: must be at least 0.001, got -1", function()
            body.mass = -1
        end)
        assert.equal(1, body.mass)
    end)

    it("lists the choices", function()
        says("expected one of 'dynamic', 'kinematic', 'static', got 'dinamic'; did you mean 'dynamic'?", function()
            body.kind = "dinamic"
        end)
    end)

    it("deep in a description names the way to it", function()
        says("world.spawn: children[2]: components.Shape.size: expected vector", function()
            world.spawn({ children = { {}, { components = { Shape = { size = 2 } } } } })
        end)
    end)

    it("is any value at all, for a read-only field", function()
        says("Entity.forward: is read-only", function()
            entity.forward = vector.one
        end)
    end)
end)

describe("a misspelt name gets the nearest one offered", function()
    it("on an entity", function()
        says("Entity has no field 'postion'; did you mean 'position'?", function()
            entity.postion = vector.one
        end)
        says("Entity has no field 'destory'; did you mean 'destroy'?", function()
            entity:destory()
        end)
    end)

    it("on a component", function()
        says("RigidBody has no field 'velocty'; did you mean 'velocity'?", function()
            return body.velocty
        end)
        says("Shape has no field 'color'; did you mean 'colour'?", function()
            world.spawn():add("Shape", { color = vector.one })
        end)
    end)

    it("in a description", function()
        says("has no field 'childern'; did you mean 'children'?", function()
            world.spawn({ childern = {} })
        end)
        says("there is no component or behaviour 'Colider'; did you mean 'Collider'?", function()
            world.spawn({ components = { Colider = {} } })
        end)
    end)

    it("in get, which must not take it for an absent component", function()
        says("Entity:get: there is no component or behaviour 'Rigidbody'; did you mean 'RigidBody'?", function()
            entity:get("Rigidbody")
        end)
    end)

    it("in a module", function()
        says("engine.physics has no 'raycats'; did you mean 'raycast'?", function()
            physics.raycats()
        end)
    end)
end)

describe("a number that is not finite", function()
    it("is refused as a position, and the entity stays where it was", function()
        for _, bad in ipairs({ NAN, math.huge }) do
            says("Entity.position: expected a finite vector", function()
                entity.position = v(0, bad, 0)
            end)
        end
        says("Entity.world_position: expected a finite vector", function()
            entity.world_position = vector.normalize(vector.zero)
        end)
        assert.equal(v(1, 2, 3), entity.position)
    end)

    it("is refused in a description", function()
        says("world.spawn: position[2]: expected a finite number, got NaN", function()
            world.spawn({ position = { 0, NAN, 0 } })
        end)
    end)

    it("never reaches physics", function()
        says("RigidBody.velocity: expected a finite vector", function()
            body.velocity = v(NAN, 0, 0)
        end)
        says("CharacterController:move: argument 'displacement': expected a finite vector", function()
            world.spawn():add("CharacterController"):move(v(NAN, 0, 0))
        end)
    end)
end)

describe("a destroyed entity", function()
    local GONE = "the entity has been destroyed; ask entity:is_alive() first"

    before_each(function()
        entity:destroy()
        support.crate(vector.zero)
    end)

    it("has no fields", function()
        says("Entity.position: " .. GONE, function()
            return entity.position
        end)
        says("Entity.name: " .. GONE, function()
            entity.name = "Ghost"
        end)
    end)

    it("has no methods", function()
        for _, method in ipairs({ "children", "tags", "reparent", "describe", "get", "add", "remove", "emit" }) do
            says("Entity:" .. method .. ": " .. GONE, function()
                entity[method](entity)
            end)
        end
    end)

    it("cannot be a parent", function()
        says("Entity.parent: " .. GONE, function()
            world.spawn().parent = entity
        end)
        says("world.spawn: parent: " .. GONE, function()
            world.spawn({ parent = entity })
        end)
    end)

    it("takes its components' handles with it", function()
        says("RigidBody.mass: " .. GONE, function()
            return body.mass
        end)
    end)
end)

describe("a removed component", function()
    it("names itself and its entity", function()
        entity.name = "Crate"
        entity:remove("RigidBody")
        assert.error_matches(function()
            return body.mass
        end, "RigidBody.mass: the RigidBody has been removed from entity #%d+ 'Crate'")
    end)
end)

describe("a model", function()
    it("that is missing does not stop the game, and a 1 m cube stands in", function()
        local model = { source = "assets/models/missing_on_purpose.glb" }
        local stand_in = world.spawn({ position = v(9, 0, 0), components = { Model = model, Collider = {} } })
        world.step()
        assert.equal(stand_in, support.probe(9.4, 0.4).entity)
        assert.near(0.5, support.probe(9.4, 0.4).position.y, 1e-3)
        assert.is_nil(support.probe(9.6, 0))
    end)

    it("with an absolute path is refused", function()
        says("components.Model.source: /assets/crate.glb: a path is relative to the project's folder", function()
            world.spawn({ components = { Model = { source = "/assets/crate.glb" } } })
        end)
    end)
end)
