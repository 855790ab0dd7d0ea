-- The History panel. A click goes back or forward to a step.

local history = require("editor.core.history")
local popups = require("editor.core.popups")
local rows = require("editor.views.rows")

local steps = { shown_done = 0 }

---@param ui Ui
function steps.draw(ui)
    local options = { count = #history.steps + 1, row_height = rows.HEIGHT }
    options.scroll_to, steps.shown_done = steps.shown_done ~= history.done and history.done + 1 or nil, history.done
    ui:list("steps", options, function(_, index)
        local step, done = history.steps[index - 1], index - 1
        local row =
            { icon = step and "pencil" or "flag", is_selected = done == history.done, is_faint = done > history.done }
        row.detail = step and step.after and step.after.path:match("[^/]*$")
        if rows.draw(ui, step and step.label or "The start", row).clicked then
            popups.try(history.go_to, done)
        end
    end)
end

return steps
