-- Draws the world with fewer pixels where frames take too long, as they do with no graphics card. It leaves a player who
-- has chosen a quality alone.

local rendering = require("engine.rendering")
local system = require("engine.system")

local SLOWEST, QUICK = 1 / 12, 1 / 40
local LEAST_SCALE, STEP = 0.25, 0.8
---It goes by the middle one of so many frames, and so not by one in which a level has loaded.
local FRAMES = 5

---@class game.frame_rate: System
local FrameRate = system.define({ runs_while_paused = true })

---@param seconds number
---@param recent number[]
function FrameRate.frame(_, seconds, recent)
    table.insert(recent, seconds)
    if #recent < FRAMES then
        return
    end
    table.sort(recent)
    local typical, now = recent[math.ceil(FRAMES / 2)], rendering.settings()
    local factor = typical > SLOWEST and math.min(math.sqrt(SLOWEST / typical), STEP)
        or typical < QUICK and 1 / STEP
        or 1
    local scale = math.clamp(now.render_scale * factor, LEAST_SCALE, 1)
    table.clear(recent)
    if now.quality == "auto" and scale ~= now.render_scale then
        local is_least = scale == LEAST_SCALE
        rendering.configure({
            render_scale = scale,
            ambient_occlusion = scale == 1,
            bloom = not is_least,
            shadow_size = is_least and 512 or 0,
        })
    end
end

return FrameRate
