--!native
-- The world's named random streams, and a digest of every draw from any stream, which recordings check.

local data = require("engine.internal.data")
local host = require("engine.internal.host")

local streams = {
    ---@type table<string, RandomStream>
    named = {},
    ---Only the order of draws and their results go into it.
    digest = 0,
}

---Fills a stream's four words from a seed.
---@param stream table
---@param seed string
function streams.seed(stream, seed)
    local words = { 0x9e3779b9, 0x243f6a88, 0xb7e15162, 1 }
    table.move(words, 1, 4, 1, stream)
    for index = 1, #seed + 12 do
        stream[1] = bit32.bxor(stream[1], seed:byte(index) or 0)
        streams.advance(stream)
    end
end

---One step of the "small fast counting" generator, which needs no multiplication.
---@param stream table
---@return integer word
function streams.advance(stream)
    local a, b, c, counter = stream[1], stream[2], stream[3], stream[4]
    local word = (a + b + counter) % 2 ^ 32
    stream[1] = bit32.bxor(b, bit32.rshift(b, 9))
    stream[2] = (c + bit32.lshift(c, 3)) % 2 ^ 32
    stream[3] = (bit32.lrotate(c, 21) + word) % 2 ^ 32
    stream[4] = (counter + 1) % 2 ^ 32
    return word
end

---@param name string
---@param stream RandomStream
function streams.add(name, stream)
    -- It is the world's, so a module or a behaviour that holds it neither copies it nor merges it.
    streams.named[name], data.identities[stream] = stream, true
    streams.seed(stream, host.seed() .. ":" .. name)
end

---For a fresh world. The streams stay the same tables, since modules may hold them.
function streams.reset()
    streams.digest = 0
    for name, stream in pairs(streams.named) do
        streams.add(name, stream)
    end
end

return streams
