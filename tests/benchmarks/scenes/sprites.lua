-- Sprites that each move, turn and have a tint, under lines of 50 glyphs. One line in ten has a new text in every frame.

local behaviour = require("engine.behaviour")
local canvas = require("engine.canvas")
local time = require("engine.time")

local LINE = "Guard_%03d:walks_the_northern_wall,and_sees_%06d!"
local STYLE = { size = 11, colour = vector.create(1, 0.95, 0.8) }

---@class scenes.sprites: Behaviour
---@field count integer
---@field lines integer
---@field images string[]
local Sprites = behaviour.define({ properties = { count = 10000, lines = 100 } })

function Sprites:start()
    self.images = {}
    for index = 1, 4 do
        self.images[index] = canvas.cut("stand_ins/sprite.png", { x = index * 8, y = 8, width = 88, height = 112 })
    end
end

function Sprites:frame()
    local ticks, images = time.ticks(), self.images
    for index = 1, self.count do
        local x, y = (index * 37 + ticks) % 1260, (index * 0.071 + ticks * 0.5) % 700
        local tint = vector.create(1, index % 7 / 6, 1)
        canvas.sprite(images[math.floor(index / 100) % 4 + 1], x, y, 12, 16, tint, 0.9, index + ticks * 0.05)
    end
    for line = 0, self.lines - 1 do
        canvas.text(LINE:format(line, line % 10 == 0 and ticks or 0), line % 4 * 320, line * 7, STYLE)
    end
end

return Sprites
