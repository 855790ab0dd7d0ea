return {
    name = "Gentle garden",
    version = "1.0.0",
    description = "A balance patch: the beetles are slow and short-sighted, and the gardener jumps higher.",
    depends = { game = ">=0.1" },
}
