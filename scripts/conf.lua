---@type Config
return {
    name = "The Moonseed Garden",
    version = "0.1.0",
    level = "prefabs/garden.prefab",
    systems = { "game.harvest" },
    physics = { layers = { characters = {}, limbs = { ignores = { "characters" } } } },
    input = {
        actions = {
            jump = { "space" },
            dodge = { "left_shift", "right_shift" },
            drag_camera = { "mouse_left", "mouse_right" },
            pause = { "escape", "p" },
            save = { "f2" },
            load = { "f3" },
        },
        axes = {
            right = { negative = { "a", "left" }, positive = { "d", "right" } },
            forward = { negative = { "s", "down" }, positive = { "w", "up" } },
            orbit = { negative = { "q" }, positive = { "e" } },
            drag_x = { mouse = "x", mouse_scale = 0.006 },
            drag_y = { mouse = "y", mouse_scale = 0.004 },
            zoom = { mouse = "wheel" },
        },
    },
}
