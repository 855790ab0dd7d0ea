-- The workspace of game data and of animation sets: just their fields.

local documents = require("editor.core.documents")
local formats = require("editor.core.formats")
local forms = require("editor.forms")
local shapes = require("editor.core.shapes")

local FREE = { type = "table", values = { type = "any" } }

local kind = { hint = "The inspector has this file's fields. A label's menu can edit any value as text." }

---@param workspace Workspace
function kind.open(workspace)
    workspace.document = documents.open(workspace.path)
end

---@param workspace Workspace
---@param ui Ui
function kind.inspect(workspace, ui)
    local document = workspace.document
    ui:scroll("fields", function()
        if shapes.kind_of(workspace.path) == "anim_set" then
            return forms.draw_parts(ui, forms.of_file(document, {}, shapes.file("AnimSet")))
        elseif document.units[formats.REST][1] ~= nil then
            return forms.draw(ui, forms.of_file(document, {}, { type = "table", items = FREE.values }, "Items"))
        end
        local field = forms.of_file(document, {}, FREE)
        forms.draw_entries(ui, field)
        if ui:button("Add a field…", { icon = "plus" }) then
            forms.ask_for_key(field)
        end
    end)
end

return kind
