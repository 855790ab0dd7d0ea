-- Which camera the game is seen through, and the way between the world and the screen.

local behaviour = require("engine.behaviour")
local camera = require("engine.camera")
local physics = require("engine.physics")
local quat = require("engine.quat")
local support = require("specs.world.support")
local world = require("engine.world")

local v = vector.create

---@param fields? table Those of its `Camera`.
---@return Entity
local function spawn_camera(fields)
    return world.spawn({ components = { Camera = fields or {} } })
end

describe("the current camera", function()
    it("has the highest priority, and among equals is the newest", function()
        assert.is_nil(camera.current())
        local older, newer = spawn_camera(), spawn_camera()
        spawn_camera({ priority = -1 })
        assert.equal(newer, camera.current())
        older:get("Camera").priority = 1
        assert.equal(older, camera.current())
    end)

    it("is not changed by tuning an older one", function()
        local older, newer = spawn_camera(), spawn_camera()
        older:get("Camera").field_of_view = 1
        assert.equal(newer, camera.current())
    end)

    it("gives way when it is switched off, removed or destroyed", function()
        local first, second, third = spawn_camera(), spawn_camera(), spawn_camera()
        third.enabled = false
        assert.equal(second, camera.current())
        second:remove("Camera")
        assert.equal(first, camera.current())
        first:destroy()
        assert.is_nil(camera.current())
    end)
end)

describe("the screen", function()
    local eye
    before_each(function()
        eye = spawn_camera({ field_of_view = math.pi / 2 })
    end)

    it("is 1280 by 720 without a window", function()
        assert.same({ 1280, 720 }, { camera.screen_size() })
    end)

    it("has the camera's forward direction at its centre", function()
        eye.position = v(1, 2, 3)
        eye:look_at(v(4, 6, 3))
        local origin, direction = camera.screen_to_ray(640, 360)
        assert.equal(v(1, 2, 3), origin)
        assert.near(v(0.6, 0.8, 0), direction, 1e-5)
        assert.near(v(640, 360, 5), camera.world_to_screen(v(4, 6, 3)), 0.01)
    end)

    it("counts square pixels from the top left, with the field of view from bottom to top", function()
        assert.near(v(640, 0, 10), camera.world_to_screen(v(0, 10, -10)), 0.01)
        assert.near(v(1000, 720, 10), camera.world_to_screen(v(10, -10, -10)), 0.01)
    end)

    it("has pixels for points beside the picture, and none for those behind the camera", function()
        assert.near(v(-80, 360, 1), camera.world_to_screen(v(-2, 0, -1)), 0.01)
        assert.is_nil(camera.world_to_screen(v(0, 0, 1)))
        assert.is_nil(camera.world_to_screen(eye.position))
    end)

    it("takes a pixel to a ray and back, under a turned and scaled parent", function()
        eye.position = v(1, 0, 2)
        eye.parent = world.spawn({ position = v(5, 3, -2), rotation = quat.from_euler(1, 2, 3), scale = v(2, 2, 2) })
        for _, pixel in ipairs({ v(0, 0, 0), v(1280, 720, 0), v(123.5, 600, 0) }) do
            local origin, direction = camera.screen_to_ray(pixel.x, pixel.y)
            assert.near(eye.world_position, origin, 1e-5)
            assert.near(1, vector.magnitude(direction), 1e-5)
            assert.near(pixel, camera.world_to_screen(origin + direction * 20) * v(1, 1, 0), 0.01)
        end
    end)

    it("takes a point to a pixel whose ray picks it", function()
        eye.position, eye.rotation = v(0, 8, 8), quat.from_euler(-0.7, 0.2, 0)
        local floor, pixel = support.floor(), camera.world_to_screen(v(3, 0, -2))
        local hit = physics.raycast(camera.screen_to_ray(pixel.x, pixel.y))
        assert.equal(floor, hit.entity)
        assert.near(v(3, 0, -2), hit.position, 1e-3)
    end)

    it("shows the origin when there is no camera", function()
        eye:destroy()
        assert.near(v(640, 360, 11), camera.world_to_screen(vector.zero), 5)
    end)
end)

describe("drawing from elsewhere", function()
    it("leaves the simulation's camera where it is", function()
        local Shaker = behaviour.define()
        function Shaker.frame()
            camera.draw_from(v(9, 9, 9), quat.identity())
        end
        spawn_camera():add(Shaker)
        world.step()
        world.draw()
        assert.equal(vector.zero, (camera.screen_to_ray(0, 0)))
    end)

    it("is refused outside a frame callback", function()
        assert.error_matches(function()
            camera.draw_from(vector.zero, quat.identity())
        end, "only a `frame` callback")
    end)
end)
