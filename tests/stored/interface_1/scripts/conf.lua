return { name = "Stored" }
