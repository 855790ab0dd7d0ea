-- The hierarchy, and the way between an entity's own space and the world's.

local quat = require("engine.quat")
local world = require("engine.world")

local v = vector.create
local CLOSE = 1e-4
local QUARTER_LEFT = quat.from_euler(0, math.pi / 2, 0)

local parent, child

before_each(function()
    parent = world.spawn({ position = v(10, 0, 0), rotation = QUARTER_LEFT, scale = v(2, 2, 2) })
    child = world.spawn({ parent = parent, position = v(0, 1, -3) })
end)

describe("a child", function()
    it("is moved, turned and scaled by its parent", function()
        assert.near(v(4, 2, 0), child.world_position, CLOSE)
        assert.near(0, child.world_rotation:angle_to(QUARTER_LEFT), CLOSE)
        assert.equal(v(2, 2, 2), child.world_scale)
    end)

    it("has its axes in world space, at unit length", function()
        assert.near(v(-1, 0, 0), child.forward, CLOSE)
        assert.near(v(0, 0, -1), child.right, CLOSE)
        assert.near(v(0, 1, 0), child.up, CLOSE)
    end)

    it("follows a distant ancestor at once, and stays there after a tick", function()
        local grandchild = world.spawn({ parent = child, position = v(0, 1, 0) })
        world.step()
        parent.position = v(0, 0, 5)
        local at_once = grandchild.world_position
        assert.near(v(-6, 4, 5), at_once, CLOSE)
        world.step()
        assert.equal(at_once, grandchild.world_position)
    end)

    it("can be placed and turned in world space", function()
        child.world_position = v(10, 4, -2)
        child.world_rotation = quat.identity()
        assert.near(v(1, 2, 0), child.position, CLOSE)
        assert.near(0, child.rotation:angle_to(QUARTER_LEFT:inverse()), CLOSE)
    end)

    it("teleports to a point in the world", function()
        child:teleport(v(1, 2, 3))
        assert.near(v(1, 2, 3), child.world_position, CLOSE)
    end)
end)

describe("to_world and to_local", function()
    it("scale, then turn, then move", function()
        parent.scale = v(1, 2, 3)
        assert.near(v(13, 2, -1), parent:to_world(vector.one), CLOSE)
        assert.near(vector.one, parent:to_local(v(13, 2, -1)), CLOSE)
    end)

    it("undo each other under an uneven, mirrored scale", function()
        parent.scale, child.rotation = v(-1, 2, 3), quat.from_euler(0.3, 0.7, -1.1)
        assert.near(v(4, -5, 6), child:to_local(child:to_world(v(4, -5, 6))), CLOSE)
    end)

    it("refuse to enter a space of no size", function()
        parent.scale = v(1, 0, 1)
        assert.error_matches(function()
            child:to_local(vector.one)
        end, "scale of zero")
    end)
end)

describe("look_at", function()
    it("faces a point in the world and stays level, whatever the parent", function()
        child:look_at(v(4, 5, 4))
        assert.near(v(0, 0.6, 0.8), child.forward, CLOSE)
        assert.near(v(-1, 0, 0), child.right, CLOSE)
    end)

    it("turns its top towards a given up", function()
        child:look_at(v(4, 2, -9), v(1, 0, 0))
        assert.near(v(1, 0, 0), child.up, CLOSE)
    end)

    it("can look straight up and straight down", function()
        for _, direction in ipairs({ v(0, 1, 0), v(0, -1, 0) }) do
            parent:look_at(parent.position + direction)
            assert.near(direction, parent.forward, CLOSE)
        end
    end)

    it("changes nothing when the target is its own position", function()
        local before = parent.rotation
        parent:look_at(parent.position)
        assert.equal(before, parent.rotation)
    end)
end)

describe("a new parent", function()
    it("given by assignment keeps the local transform", function()
        child.parent = world.spawn({ position = v(0, 7, 0) })
        assert.equal(v(0, 8, -3), child.world_position)
        child.parent = nil
        assert.equal(v(0, 1, -3), child.world_position)
    end)

    it("given by reparent keeps the place in the world", function()
        local other = world.spawn({ position = v(1, 2, 3), rotation = quat.from_euler(1, 2, 3), scale = v(4, 4, 4) })
        child:reparent(other)
        assert.equal(other, child.parent)
        assert.near(v(4, 2, 0), child.world_position, CLOSE)
        assert.near(0, child.world_rotation:angle_to(QUARTER_LEFT), CLOSE)
        assert.near(v(2, 2, 2), child.world_scale, CLOSE)
    end)

    it("of nil makes the world transform the local one", function()
        child:reparent(nil)
        assert.is_nil(child.parent)
        assert.near(v(4, 2, 0), child.position, CLOSE)
        assert.equal(v(2, 2, 2), child.scale)
    end)

    it("lists it last, and the old one not at all", function()
        local other = world.spawn()
        local sibling = world.spawn({ parent = other })
        child.parent = other
        assert.same({ sibling, child }, other:children())
        assert.same({}, parent:children())
    end)

    it("is refused if it makes a cycle, and nothing changes", function()
        for _, below in ipairs({ parent, child, world.spawn({ parent = child }) }) do
            assert.error_matches(function()
                parent.parent = below
            end, "cannot be a child of itself or of its own descendant")
            assert.error_matches(function()
                parent:reparent(below)
            end, "cannot be a child of itself or of its own descendant")
        end
        assert.is_nil(parent.parent)
        assert.equal(v(10, 0, 0), parent.position)
    end)

    it("is refused for the root", function()
        assert.error_matches(function()
            world.root().parent = parent
        end, "the root cannot have a parent")
    end)

    it("is refused past a depth of 256", function()
        for _ = 3, 256 do
            child = world.spawn({ parent = child })
        end
        assert.error_matches(function()
            world.spawn({ parent = child })
        end, "at most 256 deep")
        assert.error_matches(function()
            parent.parent = world.spawn()
        end, "at most 256 deep")
    end)
end)
