-- Paints a terrain's layers, in its blend map.

local ground = require("editor.level.ground")
local history = require("editor.core.history")
local popups = require("editor.core.popups")
local workspaces = require("editor.core.workspaces")

local LEAST_SECONDS = 1 / 60
local LAYERS = { "Layer 1", "Layer 2", "Layer 3", "Layer 4" }

local paint = {
    title = "Paint terrain",
    icon = "paintbrush",
    order = 8,
    hint = "Drag over a terrain to paint one of its layers, which the inspector has. With Shift, the brush wipes that off.",
    layer = LAYERS[2],
    radius = 3,
    strength = 0.5,
}

---@param ui Ui
function paint.options(ui)
    paint.layer = ui:choice("Layer", paint.layer, LAYERS, { hides_label = true, width = 80 })
    paint.radius = ui:number("Radius", paint.radius, { min = 0.1, max = 200, unit = "m", width = 54 })
    paint.strength = ui:slider("Strength", paint.strength, { width = 60 })
end

---@param level Level
---@param node Node
---@param point vector
---@param pointer EditorPointer
local function dab(level, node, point, pointer)
    local chosen = table.find(LAYERS, paint.layer) or 1
    if chosen > #(node.components.Terrain.layers or {}) then
        error(("This terrain has no layer %d yet. Add one to its layers in the inspector."):format(chosen), 0)
    end
    local amount = paint.strength * math.max(pointer.seconds, LEAST_SECONDS) * 30
    ground.dab(ground.blend_map(level, node), node, point, paint.radius, function(old, weight)
        local new, step = 0, math.round(math.min(amount * weight, 1) * 255)
        for layer = 2, 4 do
            -- Those that lie over the chosen one make way for it.
            local way = layer == chosen and (pointer.shift and -1 or 1)
                or layer > chosen and not pointer.shift and -1
                or 0
            local unit = 256 ^ (layer - 2)
            new = new + math.clamp(math.floor(old / unit) % 256 + way * step, 0, 255) * unit
        end
        return new
    end)
end

---@param ui Ui
---@param view View
---@param pointer EditorPointer
---@return boolean
function paint.run(ui, view, pointer)
    local level = assert(workspaces.level())
    local node, point = ground.aim(ui, view, pointer, paint.radius, level)
    if node and (pointer.is_down or pointer.has_pressed) then
        popups.try(history.edit, "Paint terrain", function()
            dab(level, node, point, pointer)
        end)
    end
    return true
end

return paint
