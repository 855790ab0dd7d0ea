-- The values that the game has put on show with `log.watch`, in the bottom right corner.

local look = require("editor.look")
local tools = require("engine.tools")

local PLACE = { anchor = vector.create(1, 1, 0), offset = vector.create(-14, -14, 0), width = 640 }

local watches = {
    ---The most letters that a line has had, so that the box does not tremble as numbers change.
    width = 0,
}

---@param ui Ui
function watches.draw(ui)
    local list, name_width = tools.watches(), 0
    if not list[1] then
        watches.width = 0
        return
    end
    for _, watch in ipairs(list) do
        name_width = math.max(name_width, math.min(#watch.name, 40))
        watches.width = math.min(math.max(watches.width, #watch.text), 60)
    end
    ui:overlay("watches", PLACE, function()
        ui:group({ fill = look.BACKDROP, opacity = 0.75 }, function()
            for _, watch in ipairs(list) do
                ui:row({ gap = 0 }, function()
                    ui:label(watch.name, look.WEAK_CODE)
                    ui:label((" "):rep(math.max(name_width - #watch.name, 0) + 2), look.CODE)
                    ui:label(watch.text, { monospace = true, overflow = "cut" })
                    ui:label((" "):rep(math.max(watches.width - #watch.text, 0)), look.CODE)
                end)
            end
        end)
    end)
end

return watches
