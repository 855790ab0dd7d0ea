-- Actions and axes as a tick sees them. The names are those of the sample game's input map.

local behaviour = require("engine.behaviour")
local input = require("engine.input")
local time = require("engine.time")
local world = require("engine.world")

---@return string Those of "down", "pressed" and "released" that hold for `jump` now.
local function jump()
    local words = {}
    words[#words + 1] = input.is_down("jump") and "down" or nil
    words[#words + 1] = input.was_pressed("jump") and "pressed" or nil
    words[#words + 1] = input.was_released("jump") and "released" or nil
    return table.concat(words, " ")
end

---@param ticks integer
---@return string[] What `jump` gives in each of the next ticks.
local function watch(ticks)
    local seen = {}
    for tick = 1, ticks do
        world.step()
        seen[tick] = jump()
    end
    return seen
end

describe("an action", function()
    it("is pressed once, down while held, and released once", function()
        input.hold("jump")
        assert.equal("", jump())
        assert.same({ "down pressed", "down", "down" }, watch(3))
        input.release("jump")
        assert.equal("down", jump())
        assert.same({ "released", "" }, watch(2))
    end)

    it("is down for one tick after a press", function()
        input.press("jump")
        assert.same({ "down pressed", "released", "" }, watch(3))
    end)

    it("counts a hold that ends before the tick", function()
        input.hold("jump")
        input.release("jump")
        assert.same({ "down pressed", "released", "" }, watch(3))
    end)

    it("counts presses in consecutive ticks apart", function()
        input.press("jump")
        world.step()
        input.press("jump")
        assert.same({ "down pressed released", "released" }, watch(2))
    end)

    it("counts a release that ends before the tick", function()
        input.hold("jump")
        world.step()
        input.release("jump")
        input.hold("jump")
        assert.same({ "down pressed released", "down" }, watch(2))
    end)

    it("is not pressed anew by a second hold", function()
        input.hold("jump")
        world.step()
        input.hold("jump")
        assert.same({ "down" }, watch(1))
    end)

    it("stays held through a press", function()
        input.hold("jump")
        world.step()
        input.press("jump")
        world.step(2)
        assert.is_true(input.is_down("jump"))
    end)

    it("is untouched by other actions, and by a release without a hold", function()
        input.hold("dodge")
        input.release("jump")
        assert.same({ "" }, watch(1))
        assert.is_true(input.is_down("dodge"))
    end)

    it("looks the same in every stage of a tick", function()
        local Reader, seen = behaviour.define(), {}
        function Reader.early_update()
            table.insert(seen, jump())
            input.release("jump")
        end
        function Reader.late_update()
            table.insert(seen, jump())
        end
        world.spawn():add(Reader)
        input.hold("jump")
        world.step(2)
        assert.same({ "down pressed", "down pressed", "released", "released" }, seen)
    end)

    it("still arrives while the game is paused", function()
        time.set_paused(true)
        input.press("jump")
        assert.same({ "down pressed", "released" }, watch(2))
    end)
end)

describe("an axis", function()
    it("takes a value from the next tick on, and keeps it until it is zeroed", function()
        input.set_axis("right", -0.5)
        assert.equal(0, input.axis("right"))
        world.step(3)
        assert.same({ -0.5, 0 }, { input.axis("right"), input.axis("forward") })
        input.set_axis("right", 0)
        world.step()
        assert.equal(0, input.axis("right"))
    end)

    it("may go past 1, as the mouse does", function()
        input.set_axis("zoom", 3)
        world.step()
        assert.equal(3, input.axis("zoom"))
    end)
end)

describe("a fresh world", function()
    setup(function()
        input.hold("jump")
        input.set_axis("right", 1)
        world.step()
    end)

    it("has none of the input that the last one held", function()
        assert.same({ "" }, watch(1))
        assert.equal(0, input.axis("right"))
    end)
end)

describe("a name that the input map lacks", function()
    it("is an error that offers the nearest action", function()
        for _, name in ipairs({ "is_down", "was_pressed", "was_released", "hold", "release", "press" }) do
            assert.error_matches(function()
                input[name]("jmup")
            end, "input." .. name .. ": there is no action 'jmup' .*conf.lua; did you mean 'jump'")
        end
    end)

    it("is an error that offers the nearest axis", function()
        assert.error_matches(function()
            input.axis("foward")
        end, "there is no axis 'foward' .*did you mean 'forward'")
        assert.error_matches(function()
            input.set_axis("foward", 1)
        end, "there is no axis 'foward' .*did you mean 'forward'")
    end)
end)

it("a simulated pointer takes both of its numbers, or neither", function()
    input.simulate_pointer(30, 40)
    world.step()
    assert.same({ 30, 40 }, { input.pointer() })
    assert.error_matches(function()
        input.simulate_pointer(30)
    end, "expected both x and y, or neither")
end)
