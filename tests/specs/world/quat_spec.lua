-- Rotations, judged by what they do to vectors.

local quat = require("engine.quat")

local v = vector.create
local X, Y, Z = v(1, 0, 0), v(0, 1, 0), v(0, 0, 1)
local QUARTER, CLOSE = math.pi / 2, 1e-5

---@param angle number
---@return Quat
local function yaw(angle)
    return quat.from_axis_angle(Y, angle)
end

describe("making a rotation", function()
    it("from four numbers scales them to a length of 1", function()
        local rotation = quat.create(1, 2, 2, 4)
        assert.near(v(0.2, 0.4, 0.4), v(rotation.x, rotation.y, rotation.z), CLOSE)
        assert.near(0.8, rotation.w, CLOSE)
    end)

    it("from an axis of any length turns anticlockwise", function()
        assert.near(Z, quat.from_axis_angle(X * 5, QUARTER) * Y, CLOSE)
        assert.near(X, quat.from_axis_angle(Y * 0.01, QUARTER) * Z, CLOSE)
        assert.near(Y, quat.from_axis_angle(Z, QUARTER) * X, CLOSE)
    end)

    it("from Euler angles yaws, pitches from there, and then rolls", function()
        local expected = yaw(0.7) * quat.from_axis_angle(X, 0.3) * quat.from_axis_angle(Z, -1.1)
        assert.near(0, quat.from_euler(0.3, 0.7, -1.1):angle_to(expected), CLOSE)
    end)

    it("by looking points -Z along the direction, with the top towards up", function()
        assert.near(v(0.6, 0.8, 0), quat.look(v(3, 4, 0)) * -Z, CLOSE)
        assert.near(v(-0.8, 0.6, 0), quat.look(v(3, 4, 0)) * Y, CLOSE)
        assert.near(Z, quat.look(X, Z * 3) * Y, CLOSE)
    end)

    it("by looking works along the up direction too", function()
        assert.near(Y, quat.look(Y) * -Z, CLOSE)
        assert.near(-Y, quat.look(-Y) * -Z, CLOSE)
        assert.near(X, quat.look(X, X) * -Z, CLOSE)
    end)

    it("between two directions takes the shortest way, even between opposites", function()
        assert.near(0, quat.between(Z * 2, X * 3):angle_to(yaw(QUARTER)), CLOSE)
        assert.near(-X, quat.between(X, -X) * X, CLOSE)
        assert.equal(quat.identity(), quat.between(X, X))
    end)

    it("refuses what has no direction", function()
        for _, case in ipairs({
            { "argument 'axis': its length is zero", quat.from_axis_angle, vector.zero, 1 },
            { "argument 'direction': its length is zero", quat.look, vector.zero },
            { "argument 'to': its length is zero", quat.between, X, vector.zero },
            { "is no rotation", quat.create, 0, 0, 0, 0 },
        }) do
            assert.error_matches(function()
                case[2](unpack(case, 3))
            end, case[1])
        end
    end)
end)

describe("a rotation", function()
    it("times another turns by the right one first", function()
        local pitch = quat.from_axis_angle(X, QUARTER)
        assert.near(X, (yaw(QUARTER) * pitch) * Y, CLOSE)
        assert.near(Z, (pitch * yaw(QUARTER)) * Y, CLOSE)
    end)

    it("keeps its length through many products", function()
        local rotation, turn = quat.identity(), quat.from_euler(0.01, 0.02, 0.03)
        for _ = 1, 20000 do
            rotation = rotation * turn
        end
        assert.near(1, vector.magnitude(rotation * X), CLOSE)
    end)

    it("is undone by its inverse", function()
        local rotation = quat.from_euler(0.3, 0.7, -1.1)
        assert.near(v(1, 2, 3), rotation:inverse() * (rotation * v(1, 2, 3)), CLOSE)
    end)

    it("compares by value, and cannot be changed", function()
        assert.is_true(yaw(1) == yaw(1))
        assert.is_false(yaw(1) == yaw(1.001))
        assert.error_matches(function()
            yaw(1).x = 0
        end, "read%-only")
    end)

    it("measures the shortest angle to another, however small", function()
        assert.near(2 * math.pi - 6, yaw(3):angle_to(yaw(-3)), CLOSE)
        assert.near(1e-4, yaw(0):angle_to(yaw(1e-4)), 1e-7)
        assert.equal(0, quat.identity():angle_to(quat.create(0, 0, 0, -1)))
    end)

    it("slerps evenly, the short way round", function()
        assert.near(0, yaw(0):slerp(yaw(2), 0.25):angle_to(yaw(0.5)), CLOSE)
        assert.near(0, yaw(3):slerp(yaw(-3), 0.5):angle_to(yaw(math.pi)), CLOSE)
    end)

    it("turns towards another by at most an angle, and stops there", function()
        assert.near(0, yaw(0):rotate_towards(yaw(2), 0.5):angle_to(yaw(0.5)), CLOSE)
        assert.near(0, yaw(0):rotate_towards(yaw(2), 3):angle_to(yaw(2)), CLOSE)
    end)

    it("gives back its Euler angles", function()
        assert.near(v(0.3, 2.7, -1.1), v(quat.from_euler(0.3, 2.7, -1.1):to_euler()), CLOSE)
    end)

    it("gives Euler angles that make it again when it points straight up or down", function()
        for _, pitch in ipairs({ QUARTER, -QUARTER }) do
            local rotation = quat.from_euler(pitch, 0.7, 0.2)
            assert.near(0, quat.from_euler(rotation:to_euler()):angle_to(rotation), 1e-3)
        end
    end)
end)
