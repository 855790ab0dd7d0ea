local random = require("engine.random")
local support = require("specs.animation.support")
local world = require("engine.world")

local spawn, count = support.spawn, support.count

it("an event with a duration starts, goes through its phase and ends, with its payload", function()
    local animator, heard = spawn(), {}
    animator:play("Cheer")
    for tick = 1, 60 do
        world.step()
        for _, event in ipairs(animator:events()) do
            if event.started or event.ended then
                table.insert(heard, ("%d %s %s"):format(tick, event.name, event.started and "started" or "ended"))
            end
        end
        if tick == 24 then
            assert.near(0.5, animator:during("window").phase, 1e-5)
            assert.same({ damage = 3, ["$kind"] = { "cut", "blunt" } }, animator:during("window").payload)
            assert.is_nil(animator:fired("window"))
        end
    end
    assert.same({ "1 begin started", "13 window started", "36 window ended", "48 end started" }, heard)
end)

it("fires once in each loop, however long the steps are", function()
    for _, speed in ipairs({ 1, 3, 36, 120, 360 }) do
        local ticks = 360 / speed
        assert.equal(20, (count(spawn({ clip = "Walk", speed = speed }), "step", ticks)))
        -- It runs on past the loop's end, and so is under way at the start too.
        assert.same({ 11, 10 }, { count(spawn({ clip = "Walk", speed = speed }), "down", ticks) })
    end
end)

it("comes in order within one long step", function()
    local animator, names = spawn({ clip = "Walk", speed = 72 }), {}
    world.step()
    for _, event in ipairs(animator:events()) do
        table.insert(names, event.name)
    end
    assert.equal("down step step down step step down", table.concat(names, " "))
end)

describe("in a blend whose clips have it at different times, it fires once", function()
    ---Returns the steps and the sections that have been passed, stopping between two steps.
    local function walk(animator, each)
        local sections, last, steps = 0, 0, 0
        repeat
            steps = steps + count(animator, "step", 1, each)
            local phase = animator:progress().phase
            sections, last = sections + (phase - last) % 1 * 2, phase
        until sections > 40 and sections % 1 > 0.4 and sections % 1 < 0.8
        return steps, math.ceil(sections)
    end

    it("at a steady weight", function()
        for _, x in ipairs({ 0, 0.01, 0.5, 0.99, 1 }) do
            assert.equal(walk((spawn({ graph = "blends", variables = { x = x } }))))
        end
    end)

    it("while the weight jumps about", function()
        local animator = spawn({ graph = "blends" })
        assert.equal(walk(animator, function()
            animator:set("x", math.clamp(random.stream("x"):number(-2, 3), 0, 1))
        end))
    end)

    it("through synced transitions", function()
        local animator = spawn({ graph = "states", variables = { speed = 1 } })
        assert.equal(walk(animator, function()
            if math.random() < 0.1 then
                animator:set("speed", animator:get("speed") == 1 and 5 or 1)
            end
        end))
    end)

    it("with the weight of all the clips that have it", function()
        local animator = spawn({ graph = "blends", variables = { x = 0.1 } })
        world.step()
        assert.near(1, animator:fired("step").weight, 1e-6)
        assert.same({ "Walk", "body" }, { animator:fired("step").clip, animator:fired("step").layer })
    end)
end)

it("ends when a transition cuts it short, and the old state starts no more", function()
    local animator = spawn({ graph = "states" })
    animator:request("attack")
    world.step(33)
    animator:request("die")
    world.step()
    assert.same({ "window", true }, { animator:events()[1].name, animator:events()[1].ended })
    assert.equal(0, (count(animator, nil, 30)))
end)

it("is not heard from below a clip that hides the whole body", function()
    local animator = spawn({ clip = "Walk" })
    animator:play("Fall", { loop = true })
    assert.equal(0, (count(animator, "step", 72)))
    animator:play("Fall", { loop = true, mask = "chest", fade = 0 })
    assert.equal(4, (count(animator, "step", 72)))
end)
