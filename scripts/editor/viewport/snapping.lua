-- What drags snap to. Control turns the grid on or off for as long as it is held.

local preferences = require("editor.preferences")

local snapping = { TARGETS = { "Off", "Grid", "Surface", "Vertex" } }

---@return string
function snapping.target()
    return preferences.get("snap", "Off")
end

---@param pointer EditorPointer
---@return boolean
function snapping.is_on_grid(pointer)
    return (snapping.target() == "Grid") ~= pointer.ctrl
end

---@return number
function snapping.step()
    return math.max(preferences.get("snap_step", 0.5), 0.001)
end

---@param number number
---@param pointer EditorPointer
---@param step? number By default the grid's.
---@return number
function snapping.round(number, pointer, step)
    step = snapping.is_on_grid(pointer) and (step or snapping.step()) or 0.001
    return math.round(number / step) * step
end

---@param angle number
---@param pointer EditorPointer
---@return number
function snapping.round_angle(angle, pointer)
    return snapping.is_on_grid(pointer)
            and snapping.round(angle, pointer, math.rad(math.max(preferences.get("snap_angle", 15), 0.1)))
        or angle
end

---@param ui Ui
function snapping.draw_options(ui)
    ui:label(ui:icon("magnet"))
    ui:tooltip("What drags snap to. Hold Ctrl to turn the grid on or off.")
    local target, is_chosen =
        ui:choice("Snap to", snapping.target(), snapping.TARGETS, { hides_label = true, width = 72 })
    if is_chosen then
        preferences.set("snap", target)
    end
    for _, it in
        ipairs(
            target == "Grid" and { { "snap_step", 0.5, "Grid step", "m" }, { "snap_angle", 15, "Angle step", "°" } }
                or {}
        )
    do
        local options = { min = 0.01, unit = it[4], width = 54, hides_label = true }
        local number, is_changed = ui:number(it[3], preferences.get(it[1], it[2]), options)
        if is_changed then
            preferences.set(it[1], number)
        end
    end
end

return snapping
