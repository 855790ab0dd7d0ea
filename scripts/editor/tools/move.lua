local transforming = require("editor.level.transforming")

---@type EditorTool
return {
    title = "Move",
    icon = "move",
    keys = { "w" },
    order = 2,
    hint = "Drag an arrow or a square to move. Ctrl snaps to the grid, and Escape takes a drag back.",
    options = transforming.draw_options,
    run = function(ui, view, pointer)
        return transforming.run("move", ui, view, pointer)
    end,
}
