-- The level is all there is.

return require("engine.behaviour").define()
