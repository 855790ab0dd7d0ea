---@type Config
return {
    name = "The Moonseed Garden",
    version = "0.1.0",
    level = "prefabs/title.prefab",
    systems = { "game.journey", "game.harvest", "game.frame_rate", "game.interface.hud", "game.interface.menu" },
    audio = { buses = { effects = { reverb = 0.12, room_size = 0.4 } } },
    physics = {
        layers = {
            characters = {},
            limbs = { ignores = { "characters" } },
            -- These keep characters in, and let the camera through.
            bounds = {},
            -- And these keep just the camera out.
            crowns = { ignores = { "default", "characters", "limbs" } },
        },
    },
    input = {
        actions = {
            jump = { "space", "pad_south" },
            dodge = { "left_shift", "right_shift", "pad_east", "pad_right_trigger" },
            strike = { "j", "mouse_left", "pad_west" },
            lock = { "k", "mouse_middle", "pad_left_trigger" },
            use = { "f", "pad_north" },
            recall = { "r", "pad_right_bumper" },
            drag_camera = { "mouse_right" },
            pause = { "escape", "p", "pad_start" },
            save = { "f2" },
            load = { "f3" },
        },
        axes = {
            right = { negative = { "a", "left" }, positive = { "d", "right" }, stick = "left_x" },
            forward = { negative = { "s", "down" }, positive = { "w", "up" }, stick = "left_y" },
            orbit = { negative = { "q" }, positive = { "e" }, stick = "right_x" },
            tilt = { stick = "right_y" },
            drag_x = { mouse = "x", mouse_scale = 0.006 },
            drag_y = { mouse = "y", mouse_scale = 0.004 },
            zoom = { mouse = "wheel" },
        },
    },
}
