-- Easing curves.

local easing = require("engine.easing")

---Each family's `_in` at a half, from the usual formulas.
local HALFWAY = {
    { "quad", 0.25 },
    { "cubic", 0.125 },
    { "quart", 0.0625 },
    { "sine", 0.292893 },
    { "expo", 0.03125 },
    { "circ", 0.133975 },
    { "back", -0.087698 },
    { "elastic", -0.015625 },
    { "bounce", 0.234375 },
}
local SAMPLES = 2000

describe("linear easing", function()
    it("gives its fraction back, within 0 and 1", function()
        assert.same({ 0, 0.3, 1 }, { easing.linear(-1), easing.linear(0.3), easing.linear(2) })
    end)
end)

for _, case in ipairs(HALFWAY) do
    local family, halfway = case[1], case[2]
    local ease_in, ease_out, in_out = easing[family .. "_in"], easing[family .. "_out"], easing[family .. "_in_out"]

    describe(family .. " easing", function()
        it("has the usual shape, mirrored for out and joined for in_out", function()
            assert.near(halfway, ease_in(0.5), 1e-6)
            assert.near(1 - ease_in(0.2), ease_out(0.8), 1e-9)
            assert.near(halfway / 2, in_out(0.25), 1e-6)
            assert.near(1 - halfway / 2, in_out(0.75), 1e-6)
        end)

        it("goes from exactly 0 to exactly 1 without a jump, and stays there", function()
            for _, curve in ipairs({ ease_in, ease_out, in_out }) do
                assert.same({ 0, 0, 1, 1 }, { curve(-1), curve(0), curve(1), curve(2) })
                local largest = 0
                for index = 1, SAMPLES do
                    largest = math.max(largest, math.abs(curve(index / SAMPLES) - curve((index - 1) / SAMPLES)))
                end
                assert.near(0, largest, 0.04)
            end
        end)

        it("overshoots only if it is back or elastic", function()
            local highest = 0
            for index = 0, SAMPLES do
                highest = math.max(highest, ease_out(index / SAMPLES))
            end
            assert.equal(family == "back" or family == "elastic", highest > 1 + 1e-9)
        end)
    end)
end
