return {
    name = "Stored",
    level = "prefabs/level.prefab",
    physics = { layers = { limbs = { ignores = { "limbs" } } }, materials = { ice = { friction = 0 } } },
}
