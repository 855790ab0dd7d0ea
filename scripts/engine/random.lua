local RandomStream = require("engine.classes.random_stream")
local check = require("engine.internal.check")
local streams = require("engine.internal.streams")

---Seeded random streams. Drawing from one leaves the others as they were, so a new use of chance in one part of a game
---does not change what happens in the rest. `math.random` is the world's own stream.
---@class engine.random
local random = {}

---The world's stream of that name, which follows from the name and the world's seed.
---@param name string
---@return RandomStream
function random.stream(name)
    check.type("random.stream", "name", name, "string")
    if not streams.named[name] then
        streams.add(name, setmetatable({ name = name }, RandomStream))
    end
    return streams.named[name]
end

---A new stream that follows from this seed alone.
---@param seed number|string
---@return RandomStream
function random.create(seed)
    check.type("random.create", "seed", seed, "number|string")
    local stream = setmetatable({}, RandomStream)
    streams.seed(stream, tostring(seed))
    return stream
end

return random
