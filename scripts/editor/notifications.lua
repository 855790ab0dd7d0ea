-- News in the top right corner, which fades: each reload's report, warnings, and what scripts notify of.

local look = require("editor.look")
local tools = require("engine.tools")

local SECONDS_A_LINE = 4
local LONGEST_SECONDS = 16
local SHOWN = 4
local LONGEST_TEXT = 1200

local notifications = {
    ---Newest first.
    ---@type { text: string, is_warning: boolean, count: integer, ends_at: number }[]
    shown = {},
    ---@type Notice[]
    coming = {},
}

---@param notice Notice
---@param now number
local function add(notice, now)
    local text, count = notice.text:sub(1, LONGEST_TEXT), 1
    for index, older in ipairs(notifications.shown) do
        if older.text == text then
            count = table.remove(notifications.shown, index).count + 1
            break
        end
    end
    local seconds = math.min(SECONDS_A_LINE * #text:split("\n"), LONGEST_SECONDS)
    table.insert(
        notifications.shown,
        1,
        { text = text, is_warning = notice.is_warning, count = count, ends_at = now + seconds }
    )
    notifications.shown[SHOWN + 1] = nil
end

---@param ui Ui
local function draw_each(ui)
    for _, notice in ipairs(notifications.shown) do
        local heading, rest = notice.text:match("^([^\n]*)\n?(.*)$")
        local fill = notice.is_warning and look.WARNING_BACKDROP or look.BACKDROP
        ui:scope({ opacity = math.clamp(notice.ends_at - ui:time(), 0, 1) }, function()
            ui:group({ fill = fill, opacity = 0.85 }, function()
                ui:label(
                    notice.count > 1 and ("%s (%d times)"):format(heading, notice.count) or heading,
                    { strong = true }
                )
                if rest ~= "" then
                    ui:label(rest)
                end
            end)
        end)
    end
end

---@param text string
---@param is_warning? boolean
function notifications.add(text, is_warning)
    table.insert(notifications.coming, { text = text, is_warning = is_warning or false })
end

---@param ui Ui
---@param is_at_bottom? boolean
function notifications.draw(ui, is_at_bottom)
    for _, notices in ipairs({ tools.take_notices(), notifications.coming }) do
        for _, notice in ipairs(notices) do
            add(notice, ui:time())
        end
    end
    notifications.coming = {}
    for index = #notifications.shown, 1, -1 do
        if notifications.shown[index].ends_at <= ui:time() then
            table.remove(notifications.shown, index)
        end
    end
    if notifications.shown[1] then
        local place = { anchor = vector.create(1, 0, 0), offset = vector.create(-14, 14, 0), in_front = true }
        if is_at_bottom then
            place.anchor, place.offset = vector.create(1, 1, 0), vector.create(-14, -38, 0)
        end
        ui:overlay("notifications", place, draw_each)
    end
end

return notifications
