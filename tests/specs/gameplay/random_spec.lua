-- Seeded random streams.

local random = require("engine.random")
local support = require("specs.gameplay.support")

local DRAWS = 3000

local function first_numbers(stream)
    return { stream:number(), stream:number(), stream:number() }
end

---How often each result of a method came up.
local function tally(method, ...)
    local stream, counts = random.create("tally"), {}
    for _ = 1, DRAWS do
        local result = stream[method](stream, ...)
        counts[result] = (counts[result] or 0) + 1
    end
    return counts
end

describe("a seeded stream", function()
    it("follows from its seed alone", function()
        assert.same(first_numbers(random.create(7)), first_numbers(random.create(7)))
        assert.not_same(first_numbers(random.create(7)), first_numbers(random.create(8)))
        assert.not_same(first_numbers(random.create("ab")), first_numbers(random.create("ba")))
    end)

    it("starts evenly spread over neighbouring seeds", function()
        local low = 0
        for seed = 1, DRAWS do
            low = low + (random.create(seed):chance(0.5) and 1 or 0)
        end
        assert.near(0.5, low / DRAWS, 0.03)
    end)

    it("gives numbers that fill their range and stay inside it", function()
        local least, most = math.huge, -math.huge
        for number in pairs(tally("number", -2, 6)) do
            least, most = math.min(least, number), math.max(most, number)
        end
        assert.is_true(least >= -2 and least < -1.9)
        assert.is_true(most > 5.9 and most < 6)
    end)

    it("gives integers evenly, both ends included", function()
        local counts = tally("integer", -1, 1)
        assert.equal(DRAWS, counts[-1] + counts[0] + counts[1])
        for value = -1, 1 do
            assert.near(1 / 3, counts[value] / DRAWS, 0.03)
        end
    end)

    it("gives chances as likely as asked", function()
        assert.near(0.2, tally("chance", 0.2)[true] / DRAWS, 0.03)
        assert.same({ [false] = DRAWS }, tally("chance", 0))
        assert.same({ [true] = DRAWS }, tally("chance", 1))
    end)

    it("picks any item, and nil from no items", function()
        assert.near(0.5, tally("pick", { "heads", "tails" }).tails / DRAWS, 0.03)
        assert.is_nil(random.create(1):pick({}))
    end)

    it("shuffles in place, into every order alike", function()
        local stream, counts = random.create(1), {}
        for _ = 1, DRAWS do
            local list = { "a", "b", "c" }
            assert(stream:shuffle(list) == list)
            counts[table.concat(list)] = (counts[table.concat(list)] or 0) + 1
        end
        for _, order in ipairs({ "abc", "acb", "bac", "bca", "cab", "cba" }) do
            assert.near(1 / 6, counts[order] / DRAWS, 0.03)
        end
    end)

    it("gives unit directions that lean nowhere", function()
        local sum, worst = vector.zero, 0
        for direction in pairs(tally("direction")) do
            sum, worst = sum + direction, math.max(worst, math.abs(vector.magnitude(direction) - 1))
        end
        assert.near(0, worst, 1e-5)
        assert.near(0, vector.magnitude(sum) / DRAWS, 0.05)
    end)

    it("refuses bad ranges and seeds", function()
        local stream = random.create(1)
        assert.matches("whole numbers in order", support.error_of(stream.integer, stream, 3, 1))
        assert.matches("whole numbers in order", support.error_of(stream.integer, stream, 0.5, 1))
        assert.matches("'high': expected number", support.error_of(stream.number, stream, 5))
        assert.matches("'seed'", support.error_of(random.create))
    end)
end)

describe("the world's streams", function()
    -- Drawn in the fresh world that the file loads in.
    local loot, own = first_numbers(random.stream("loot")), math.random()

    it("are one for each name", function()
        assert.equal(random.stream("loot"), random.stream("loot"))
        assert.not_same(first_numbers(random.stream("loot")), first_numbers(random.stream("weather")))
    end)

    it("start over in a fresh world", function()
        assert.same(loot, first_numbers(random.stream("loot")))
        assert.equal(own, math.random())
    end)

    it("are not moved by draws from one another", function()
        first_numbers(random.stream("weather"))
        assert.equal(own, math.random())
        assert.same(loot, first_numbers(random.stream("loot")))
    end)
end)
