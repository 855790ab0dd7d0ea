local transforming = require("editor.level.transforming")

---@type EditorTool
return {
    title = "Rotate",
    icon = "rotate-3d",
    keys = { "e" },
    order = 3,
    hint = "Drag a ring to turn. Ctrl snaps to whole steps.",
    options = transforming.draw_options,
    run = function(ui, view, pointer)
        return transforming.run("rotate", ui, view, pointer)
    end,
}
