-- On a level's root: its name and its music.

local audio = require("engine.audio")
local behaviour = require("engine.behaviour")
local time = require("engine.time")

---@class game.level: Behaviour
---@field title string
---@field music string
---@field began_at number
local Level = behaviour.define({
    properties = { title = { default = "", doc = "The key of its text." }, music = { default = "", asset = "sound" } },
    state = { began_at = 0 },
})

function Level:start()
    self.began_at = time.now()
    self:play(self.music)
end

---@param music string
function Level.play(_, music)
    local playing = audio.music()
    if not (playing and playing.source == music) then
        audio.play_music(music, { volume = 0.4, fade = 2 })
    end
end

return Level
