-- Rotations.

local quat = require("engine.quat")
local support = require("specs.gameplay.support")

local RIGHT, UP, FORWARD = vector.create(1, 0, 0), vector.create(0, 1, 0), vector.create(0, 0, -1)
local LEFT_TURN = quat.from_axis_angle(UP * 3, math.pi / 2)

local function assert_near(expected, actual)
    assert.near(0, vector.magnitude(expected - actual), 1e-5)
end

describe("a rotation", function()
    it("turns anticlockwise about its axis, and its inverse turns back", function()
        assert_near(-RIGHT, LEFT_TURN * FORWARD)
        assert_near(RIGHT, LEFT_TURN:inverse() * FORWARD)
    end)

    it("applies the right factor of a product first", function()
        local nose_up = quat.from_axis_angle(RIGHT, math.pi / 2)
        assert_near(UP, LEFT_TURN * nose_up * FORWARD)
        assert_near(-RIGHT, nose_up * LEFT_TURN * FORWARD)
    end)

    it("gives back the angles that it was made from", function()
        assert_near(vector.create(0.3, -2, 1), vector.create(quat.from_euler(0.3, -2, 1):to_euler()))
    end)

    it("looks along any direction, even straight up", function()
        assert_near(RIGHT, quat.look(RIGHT * 5) * FORWARD)
        assert_near(UP, quat.look(RIGHT * 5) * UP)
        assert_near(UP, quat.look(UP) * FORWARD)
    end)

    it("goes between directions, even opposite ones", function()
        assert_near(UP, quat.between(RIGHT * 2, UP) * RIGHT)
        assert_near(-RIGHT, quat.between(RIGHT, -RIGHT) * RIGHT)
    end)

    it("blends the short way round", function()
        assert_near(-FORWARD, quat.from_euler(0, 3, 0):slerp(quat.from_euler(0, -3, 0), 0.5) * FORWARD)
    end)

    it("turns towards another by at most an angle, and never past it", function()
        assert.near(0.5, quat.identity():rotate_towards(LEFT_TURN, 0.5):angle_to(quat.identity()), 1e-4)
        assert_near(-RIGHT, quat.identity():rotate_towards(LEFT_TURN, 3) * FORWARD)
    end)

    it("cannot be made from nothing", function()
        assert.matches("direction", support.error_of(quat.look, vector.zero))
        assert.matches("axis", support.error_of(quat.from_axis_angle, vector.zero, 1))
    end)
end)
