---@type Config
return { name = "Dungeon", level = "prefabs/dungeon.prefab" }
