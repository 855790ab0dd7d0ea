return { name = "Stored", version = "1.0", level = "prefabs/level.prefab" }
