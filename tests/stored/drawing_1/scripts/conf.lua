return { level = "prefabs/level.prefab", graphics = { quality = "low", antialiasing = false } }
