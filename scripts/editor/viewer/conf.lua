-- Stands in for the project's own while `moonseed view` runs.

---@type Config
return {
    name = "Moonseed viewer",
    script_time_limit = 30,
    physics = { strict = false },
    input = {
        actions = {
            orbit = { "mouse_left" },
            pan = { "mouse_middle", "mouse_right" },
            frame = { "f" },
            next_clip = { "right" },
            previous_clip = { "left" },
            quit = { "escape" },
        },
        axes = {
            drag_x = { mouse = "x", mouse_scale = 0.006 },
            drag_y = { mouse = "y", mouse_scale = 0.006 },
            zoom = { mouse = "wheel" },
        },
    },
}
