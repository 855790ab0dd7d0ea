-- How the HUD and the menus look and sound. Change a colour while the game runs.

local MOONLIGHT, PARCHMENT, NIGHT = { 0.62, 0.85, 1 }, { 0.97, 0.94, 0.86 }, { 0.05, 0.06, 0.11 }
local GOLD = { 1, 0.84, 0.48 }
local CONTROL = { fill = { 0.15, 0.17, 0.27 }, track = NIGHT }

return {
    colour = PARCHMENT,
    accent = MOONLIGHT,
    outline_colour = NIGHT,
    focus_sound = "assets/sounds/move.wav",
    press_sound = "assets/sounds/press.wav",
    back_sound = "assets/sounds/back.wav",
    sound_volume = 0.25,
    button = CONTROL,
    toggle = CONTROL,
    slider = CONTROL,
    choice = CONTROL,
    text_input = { fill = NIGHT },
    panel = {
        background = "assets/interface/frame.png",
        slice = 64,
        slice_scale = 0.375,
        fill = false,
        fill_opacity = 1,
        padding = { 32, 28 },
    },
    plate = { fill = NIGHT, fill_opacity = 0.6, radius = 14, padding = { 14, 8 }, gap = 10 },
    key = { font = "bold", size = 13, colour = NIGHT, fill = PARCHMENT, radius = 5, padding = { 7, 2 } },
    floating = { font = "bold", outline = 2 },
    caption = { font = "bold", size = 52, outline = 2, anchor = "top", margin = { 20, 120 }, text_align = "centre" },
    token = { width = 40, height = 40 },
    spent = { width = 40, height = 40, opacity = 0.25 },
    wounds = { accent = { 0.95, 0.33, 0.28 }, track = NIGHT, height = 7, control_width = 56 },
    reticle = { width = 26, height = 26, radius = 13, rim = 4, rim_colour = MOONLIGHT },
    curtain = { fill = NIGHT, width = "fill", height = "fill" },
    front = {
        anchor = "left",
        margin = { 64, 16 },
        gap = 10,
        max_width = 520,
        fill = NIGHT,
        fill_opacity = 0.66,
        radius = 22,
        padding = { 40, 32 },
    },
    logo = { font = "bold", size = 52, line_height = 1, colour = GOLD },
    story = { size = 20 },
    choices = { margin = { 0, 14, 0, 0 }, gap = 8 },
}
