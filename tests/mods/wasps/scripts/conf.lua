return {
    name = "Wasps",
    version = "1.0.0",
    description = "A new enemy, which circles over the garden and dives at the gardener.",
}
