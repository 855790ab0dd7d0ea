-- Raises, lowers, smooths and flattens a terrain, in its height map.

local ground = require("editor.level.ground")
local history = require("editor.core.history")
local popups = require("editor.core.popups")
local workspaces = require("editor.core.workspaces")

local TOP = 65535
local NEW_SIDE = 129
local METRES_A_SECOND = 6
---A click lasts this long, however short its frame is.
local LEAST_SECONDS = 1 / 60

local sculpt = {
    title = "Sculpt terrain",
    icon = "mountain",
    order = 7,
    hint = "Drag over a terrain to shape it. With Shift, Raise lowers. Create has a terrain, if there is none.",
    way = "Raise",
    radius = 5,
    strength = 0.5,
    ---The share of the terrain's height at which the stroke began.
    level_at = 0,
}

---@param ui Ui
function sculpt.options(ui)
    sculpt.way = ui:choice("Brush", sculpt.way, { "Raise", "Smooth", "Flatten" }, { hides_label = true, width = 80 })
    sculpt.radius = ui:number("Radius", sculpt.radius, { min = 0.1, max = 200, unit = "m", width = 54 })
    sculpt.strength = ui:slider("Strength", sculpt.strength, { width = 60 })
end

---@param level Level
---@param node Node
---@param point vector
---@param pointer EditorPointer
local function dab(level, node, point, pointer)
    local entity, size = node.entity, ground.size(node)
    local document = ground.image(level, node, "height_map", NEW_SIDE, function(u, v)
        local place =
            entity:get("Terrain"):ground_at(entity:to_world(vector.create(u - 0.5, 0, v - 0.5) * size * 0.9999))
        return place and math.round(math.clamp(entity:to_local(place).y / size.y, 0, 1) * TOP) or 0
    end)
    local amount = sculpt.strength * math.max(pointer.seconds, LEAST_SECONDS)
    local rise = amount * METRES_A_SECOND / size.y * TOP * (pointer.shift and -1 or 1)
    ground.dab(document, node, point, sculpt.radius, function(old, weight, x, y)
        if sculpt.way == "Raise" then
            return math.clamp(math.round(old + rise * weight), 0, TOP)
        end
        local texel = ground.texel
        local goal = sculpt.way == "Flatten" and sculpt.level_at * TOP
            or (
                    texel(document, x - 1, y)
                    + texel(document, x + 1, y)
                    + texel(document, x, y - 1)
                    + texel(document, x, y + 1)
                    + old
                )
                / 5
        return math.round(old + (goal - old) * math.min(amount * weight * 40, 1))
    end)
end

---@param ui Ui
---@param view View
---@param pointer EditorPointer
---@return boolean
function sculpt.run(ui, view, pointer)
    local level = assert(workspaces.level())
    local node, point = ground.aim(ui, view, pointer, sculpt.radius, level)
    if node and pointer.has_pressed then
        sculpt.level_at = math.clamp(node.entity:to_local(point).y / ground.size(node).y, 0, 1)
    end
    if node and (pointer.is_down or pointer.has_pressed) then
        popups.try(history.edit, "Sculpt terrain", function()
            dab(level, node, point, pointer)
        end)
    end
    return true
end

return sculpt
