-- A progress bar at the bottom of the picture, while assets take long to cook or load.

local assets = require("engine.assets")
local look = require("editor.look")

---Loads that end sooner would only make it flicker.
local DELAY_SECONDS = 0.3
local PLACE = { anchor = vector.create(0.5, 1, 0), offset = vector.create(0, -14, 0), width = 280 }

local loading = {
    ---@type number?
    started_at = nil,
}

---@param ui Ui
function loading.draw(ui)
    local ended, begun = assets.progress()
    loading.started_at = begun > 0 and (loading.started_at or ui:time()) or nil
    if loading.started_at and ui:time() - loading.started_at >= DELAY_SECONDS then
        ui:overlay("loading", PLACE, function()
            ui:group({ fill = look.BACKDROP, opacity = 0.85 }, function()
                ui:progress(ended / begun, ("Loading assets: %d of %d"):format(ended, begun))
            end)
        end)
    end
end

return loading
