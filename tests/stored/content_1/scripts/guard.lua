return require("engine.behaviour").define({
    properties = { speed = 1, loot = {}, weapon = { type = "Entity" } },
})
