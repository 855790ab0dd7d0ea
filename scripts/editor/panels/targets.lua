-- The images that a frame is drawn through.

---@type RenderTarget[]
local TARGETS = {
    "albedo",
    "normals",
    "roughness",
    "metallic",
    "emission",
    "occlusion",
    "depth",
    "tiles",
    "cascades",
    "sun_shadow",
    "light",
    "picture",
}

local targets = {
    title = "Targets",
    ---@type RenderTarget
    chosen = "normals",
}

---@param ui Ui
function targets.draw(ui)
    ui:row({ wraps = true, gap = 4 }, function()
        for _, target in ipairs(TARGETS) do
            targets.chosen = ui:selectable(target, target == targets.chosen) and target or targets.chosen
        end
    end)
    ui:image(targets.chosen)
end

return targets
