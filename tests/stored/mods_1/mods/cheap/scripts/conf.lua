return { version = "1.2.3", depends = { game = "^1" } }
