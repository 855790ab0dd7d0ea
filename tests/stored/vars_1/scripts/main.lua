local vars = require("engine.vars")

local speed = vars.define("speed", 1)
local lives = vars.define("lives", { type = "integer", default = 3 })
local greeting = vars.define("greeting", "hello")
local wind = vars.define("wind", vector.zero)
print(vars.get("engine.show_colliders"), speed:get(), lives:get(), greeting:get(), wind:get())

return require("engine.behaviour").define()
