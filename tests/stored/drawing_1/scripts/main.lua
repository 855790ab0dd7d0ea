return require("engine.behaviour").define()
