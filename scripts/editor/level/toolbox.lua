-- The tools of the level workspace: the files in `scripts/editor/tools/`.

local tools = require("engine.tools")

---What a file in `scripts/editor/tools/` returns.
---@class EditorTool
---@field title string What the toolbar calls it.
---@field run fun(ui: Ui, view: View, pointer: EditorPointer): boolean? For each frame. Unless it returns true, a click selects.
---@field icon? string As for `Ui:icon`.
---@field keys? string[] As for `Ui:shortcut`.
---@field hint? string For the status bar.
---@field order? number Its place in the toolbar. The editor's own have 1 to 8.
---@field options? fun(ui: Ui) Adds widgets to the toolbar while it is chosen.

local toolbox = { chosen = "move" }

---@return { name: string, module: EditorTool }[]
function toolbox.all()
    local all = {}
    for _, file in ipairs(tools.extensions("tools")) do
        all[#all + 1] = type(file.module) == "table"
                and type(file.module.title) == "string"
                and file.module.run
                and file
            or nil
    end
    table.sort(all, function(a, b)
        local first, second = a.module.order or 100, b.module.order or 100
        return first < second or first == second and a.name < b.name
    end)
    return all
end

---@return EditorTool
function toolbox.current()
    for _, file in ipairs(tools.extensions("tools")) do
        if file.name == toolbox.chosen then
            return file.module
        end
    end
    return toolbox.all()[1].module
end

return toolbox
