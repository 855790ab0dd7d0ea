---@type Config
return {
    name = "NAME",
    version = "0.1.0",
    level = "prefabs/level.prefab",
    input = {
        actions = { jump = { "space" } },
        axes = {
            right = { negative = { "a", "left" }, positive = { "d", "right" } },
            forward = { negative = { "s", "down" }, positive = { "w", "up" } },
        },
    },
}
