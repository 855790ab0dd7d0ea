-- Draws one of each thing that the canvas has.

local canvas = require("engine.canvas")

local Doodler = require("engine.behaviour").define()

function Doodler.frame()
    local gold = vector.create(1, 0.8, 0.2)
    canvas.rectangle(40, 40, 1200, 400, vector.zero, 0.6, 80)
    canvas.rectangle(40, 40, 1200, 400, gold, 1, 80, 16)
    canvas.text("Aя שלום", 640, 240, { size = 240, pivot = { 0.5, 0.5 }, font = "bold" })
    canvas.sprite("assets/chequers.png", 80, 560, 280, 280, gold, 1, 0.5)
    canvas.nine_slice("assets/ring.png", 460, 540, 420, 200, { border = 15, scale = 6 })
    canvas.line(480, 880, 860, 800, gold, 1, 30)
    canvas.push_clip(920, 520, 300, 300)
    canvas.text("Ω☺", 930, 500, { size = 260, outline = 16, colour = gold })
end

return Doodler
