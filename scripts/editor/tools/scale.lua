local transforming = require("editor.level.transforming")

---@type EditorTool
return {
    title = "Scale",
    icon = "scaling",
    keys = { "r" },
    order = 4,
    hint = "Drag a handle to scale along an axis, or the middle to scale it all.",
    options = transforming.draw_options,
    run = function(ui, view, pointer)
        return transforming.run("scale", ui, view, pointer)
    end,
}
