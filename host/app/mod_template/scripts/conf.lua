return {
    name = "NAME",
    version = "0.1.0",
    description = "",
    -- The mods that must load first, like { ["more-bugs"] = ">=1.2, <2" }. The name `game` stands for the game.
    depends = {},
}
