-- Every var, with a widget that suits its type.

local look = require("editor.look")
local tools = require("engine.tools")

local vars = {
    title = "Vars",
    search = "",
    ---A text that is being typed, which counts once it is done.
    ---@type { name: string, text: string }?
    draft = nil,
}

local BARE = { hides_label = true }

---@param ui Ui
---@param var VarInfo
---@return string value
---@return boolean is_changed
local function edit_text(ui, var)
    local draft = vars.draft and vars.draft.name == var.name and vars.draft
    local text, is_changed = ui:input(var.name, draft and draft.text or var.value, { hides_label = true, width = 190 })
    vars.draft = is_changed and { name = var.name, text = text } or vars.draft
    if draft and not ui:response().focused then
        vars.draft = nil
        return text, true
    end
    return text, false
end

---@param ui Ui
---@param var VarInfo
---@return any value
---@return boolean is_changed
local function edit(ui, var)
    ---@type NumberOptions
    local range = { hides_label = true, step = var.type == "integer" and 1 or nil }
    range.min, range.max = var.min and math.clamp(var.min, -1e9, 1e9), var.max and math.clamp(var.max, -1e9, 1e9)
    if var.choices then
        local texts = {}
        for index, choice in ipairs(var.choices) do
            texts[index] = tostring(choice)
        end
        local text, is_changed = ui:choice(var.name, tostring(var.value), texts, BARE)
        return var.choices[table.find(texts, text) or 1], is_changed
    elseif var.type == "boolean" then
        return ui:checkbox(var.name, var.value, BARE)
    elseif var.type == "string" then
        return edit_text(ui, var)
    elseif var.type == "vector" then
        return ui:vector(var.name, var.value, BARE)
    end
    return (var.min and var.max and ui.slider or ui.number)(ui, var.name, var.value, range)
end

---@param ui Ui
---@param var VarInfo
local function draw_var(ui, var)
    local is_default = var.value == var.default
    ui:label(var.name, { monospace = true, colour = not is_default and look.AMBER or nil })
    ui:tooltip(var.doc or "")
    local value, is_changed = edit(ui, var)
    if is_changed then
        tools.run_command("set", var.name, value)
    end
    if is_default then
        ui:space(0)
    elseif ui:button("Reset") then
        tools.run_command("reset", var.name)
    end
    ui:end_row()
end

---@param ui Ui
function vars.draw(ui)
    vars.search = ui:input("Search vars", vars.search, { placeholder = "Search", hides_label = true })
    ui:scroll("vars", { sideways = true }, function()
        ui:grid("vars", function()
            for _, var in ipairs(tools.vars()) do
                if var.name:lower():find(vars.search:lower(), 1, true) then
                    draw_var(ui, var)
                end
            end
        end)
    end)
end

return vars
