return {
    name = "The islet",
    version = "1.0.0",
    description = "A new level of stepping stones, behind the glowing disc in the garden.",
}
