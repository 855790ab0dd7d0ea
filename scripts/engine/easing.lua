---Curves that take a fraction of time from 0 to 1 and give a fraction of the way. An `_in` starts gently, an `_out`
---ends gently, and an `_in_out` does both. They are `linear`, and those three of `quad`, `cubic`, `quart`, `sine`,
---`expo`, `circ`, `back`, `elastic` and `bounce`: for example `easing.cubic_out(0.5)`.
---@class engine.easing
---@field [string] fun(fraction: number): number
local easing = {}

---How far `back` overshoots: by a tenth.
local OVERSHOOT = 1.70158

---@param t number
---@return number
local function bounce(t)
    -- Four parabolas, each half as wide as the one before and a quarter as high.
    local from_end = (1 - t) * 2.75
    local centre, half_width = 0, 1
    while from_end > centre + half_width and half_width > 0.125 do
        centre, half_width = centre + half_width * 1.5, half_width / 2
    end
    return half_width ^ 2 - (from_end - centre) ^ 2
end

---Each family's `_in`. The other two follow from it by mirroring.
---@type table<string, fun(t: number): number>
local FAMILIES = {
    quad = function(t)
        return t * t
    end,
    cubic = function(t)
        return t * t * t
    end,
    quart = function(t)
        return t * t * t * t
    end,
    sine = function(t)
        return 1 - math.cos(t * math.pi / 2)
    end,
    expo = function(t)
        return 2 ^ (10 * t - 10)
    end,
    circ = function(t)
        return 1 - math.sqrt(1 - t * t)
    end,
    back = function(t)
        return t * t * ((OVERSHOOT + 1) * t - OVERSHOOT)
    end,
    elastic = function(t)
        return 2 ^ (10 * t - 10) * math.cos((1 - t) * 20 * math.pi / 3)
    end,
    bounce = bounce,
}

easing.linear = function(fraction)
    return math.clamp(fraction, 0, 1)
end

for name, curve in pairs(FAMILIES) do
    ---@param t number
    ---@return number
    local function ease_in(t)
        return t <= 0 and 0 or t >= 1 and 1 or curve(t)
    end
    easing[name .. "_in"] = ease_in
    easing[name .. "_out"] = function(t)
        return 1 - ease_in(1 - t)
    end
    easing[name .. "_in_out"] = function(t)
        return t < 0.5 and ease_in(2 * t) / 2 or 1 - ease_in(2 - 2 * t) / 2
    end
end

return easing
