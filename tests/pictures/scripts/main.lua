-- Each level is the scene of one picture in expected/.

return require("engine.behaviour").define()
