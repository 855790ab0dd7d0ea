return { input = { actions = { jump = { "space" } }, axes = { right = { positive = { "d" } } } } }
