---@type EditorTool
return {
    title = "Select",
    icon = "mouse-pointer-2",
    keys = { "q" },
    order = 1,
    hint = "Click or drag a box to select; Shift adds. Right button: look and fly with WASD. Alt or the middle button: orbit.",
    run = function()
        return false
    end,
}
