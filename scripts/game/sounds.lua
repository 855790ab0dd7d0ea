-- The game's one-shots, each at a volume that sits well with the rest.

local audio = require("engine.audio")
local random = require("engine.random")

local VOLUME = 0.6
local VOLUMES =
    { step = 0.25, jump = 0.35, land = 0.4, dodge = 0.5, knock = 0.7, swing = 0.4, alert = 0.4, slam = 1, roar = 0.8 }
---Those that come again and again vary, so that they do not tire the ear.
local PITCH_SPREADS =
    { step = 0.12, jump = 0.05, land = 0.08, dodge = 0.06, knock = 0.1, swing = 0.1, smack = 0.12, clang = 0.08 }

local sounds = {}

---@param name string
---@param entity? Entity Where it comes from.
function sounds.play(name, entity)
    local pitch = 1 + (PITCH_SPREADS[name] or 0) * random.stream("sounds"):number(-1, 1)
    audio.play(
        "assets/sounds/" .. name .. ".wav",
        { volume = VOLUMES[name] or VOLUME, pitch = pitch, entity = entity, near = 3 }
    )
end

return sounds
