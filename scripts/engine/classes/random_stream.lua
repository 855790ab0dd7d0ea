local check = require("engine.internal.check")
local phase = require("engine.internal.phase")
local streams = require("engine.internal.streams")

---A seeded stream of random numbers, from `engine.random`. It is plain data, and the same on every machine.
---@class RandomStream
---@field package name? string
local RandomStream = {}
RandomStream.__index = RandomStream

---@param caller string
---@param stream RandomStream
---@return number # From 0 up to, but never, 1.
local function draw(caller, stream)
    if stream.name then
        phase.check_writable(caller)
    end
    local word = streams.advance(stream)
    if phase.current == "simulating" then
        streams.digest = bit32.bxor(bit32.lrotate(streams.digest, 7), word)
    end
    return word / 2 ^ 32
end

---A number from `low` up to, but never, `high`; without them, from 0 to 1.
---@param low? number
---@param high? number
---@return number
function RandomStream:number(low, high)
    check.self("RandomStream:number", self, RandomStream)
    if low ~= nil or high ~= nil then
        check.type("RandomStream:number", "low", low, "number")
        check.type("RandomStream:number", "high", high, "number")
    end
    return (low or 0) + draw("RandomStream:number", self) * ((high or 1) - (low or 0))
end

---A whole number from `low` to `high`, both included.
---@param low integer
---@param high integer
---@return integer
function RandomStream:integer(low, high)
    check.self("RandomStream:integer", self, RandomStream)
    check.type("RandomStream:integer", "low", low, "number")
    check.type("RandomStream:integer", "high", high, "number")
    if low % 1 ~= 0 or high % 1 ~= 0 or low > high or high - low >= 2 ^ 32 then
        check.fail(
            "RandomStream:integer: expected whole numbers in order, under 2^32 apart; got %s and %s",
            tostring(low),
            tostring(high)
        )
    end
    return low + math.floor(draw("RandomStream:integer", self) * (high - low + 1))
end

---True with a probability from 0 to 1.
---@param probability number
---@return boolean
function RandomStream:chance(probability)
    check.self("RandomStream:chance", self, RandomStream)
    check.type("RandomStream:chance", "probability", probability, "number")
    return draw("RandomStream:chance", self) < probability
end

---One of a list's items; nil if it is empty.
---@generic T
---@param list T[]
---@return T
function RandomStream:pick(list)
    check.self("RandomStream:pick", self, RandomStream)
    check.type("RandomStream:pick", "list", list, "table")
    return list[1 + math.floor(draw("RandomStream:pick", self) * #list)]
end

---Shuffles a list in place, and returns it.
---@generic T
---@param list T[]
---@return T[]
function RandomStream:shuffle(list)
    check.self("RandomStream:shuffle", self, RandomStream)
    check.type("RandomStream:shuffle", "list", list, "table")
    for last = #list, 2, -1 do
        local other = self:integer(1, last)
        list[last], list[other] = list[other], list[last]
    end
    return list
end

---A unit vector, with every direction as likely as any other.
---@return vector
function RandomStream:direction()
    check.self("RandomStream:direction", self, RandomStream)
    local point
    repeat
        point = vector.create(self:number(-1, 1), self:number(-1, 1), self:number(-1, 1))
        local length = vector.magnitude(point)
    until length <= 1 and length > 0.01
    return vector.normalize(point)
end

-- Mods reach it, as a metatable.
table.freeze(RandomStream)

return RandomStream
