-- A list to search and to choose from: of commands, components, assets or entities.

local look = require("editor.look")
local popups = require("editor.core.popups")
local rows = require("editor.views.rows")

local SHOWN_ROWS = 13

---@class Choice
---@field text string
---@field detail? string Shown faintly on the right, and searched too.
---@field icon? string
---@field tip? string
---@field value any

local picker = {}

---Those that have each word. The ones that start with the search come first, and then those that have it in their text.
---@param choices Choice[]
---@param search string
---@return Choice[]
local function matching(choices, search)
    local words, ranks = search:lower():split(" "), { {}, {}, {} }
    for _, choice in ipairs(choices) do
        local text = choice.text:lower()
        local whole, has_all = text .. " " .. (choice.detail or ""):lower(), true
        for _, word in ipairs(words) do
            has_all = has_all and whole:find(word, 1, true) ~= nil
        end
        if has_all then
            table.insert(
                ranks[math.min(text:find(search:lower(), 1, true) or 3, text:find(words[1], 1, true) and 2 or 3)],
                choice
            )
        end
    end
    for rank = 2, 3 do
        table.move(ranks[rank], 1, #ranks[rank], #ranks[1] + 1, ranks[1])
    end
    return ranks[1]
end

---@param title string
---@param choices Choice[]
---@param choose fun(value: any)
---@param takes_any_text? boolean Offers what is typed, too.
function picker.show(title, choices, choose, takes_any_text)
    local popup, search, found, current = popups.create(title), "", choices, 1
    popup:contents(function(ui)
        local before, is_changed = current, false
        current = current + (ui:shortcut("down") and 1 or 0) - (ui:shortcut("up") and 1 or 0)
        local is_chosen = ui:shortcut("enter")
        search, is_changed =
            ui:input("Search for", search, { focus = not ui:is_typing(), placeholder = "Search", hides_label = true })
        if is_changed then
            found, current = matching(choices, search), 1
            found[#found + 1] = takes_any_text and search ~= "" and { text = search, value = search, icon = "plus" }
                or nil
        end
        current = math.clamp(current, 1, math.max(#found, 1))
        local options = { count = #found, row_height = rows.HEIGHT, height = rows.HEIGHT * SHOWN_ROWS }
        options.scroll_to = (is_changed or current ~= before) and current or nil
        ui:list("choices", options, function(_, index)
            local choice = found[index]
            if
                rows.draw(
                    ui,
                    choice.text,
                    { icon = choice.icon, detail = choice.detail, is_selected = index == current }
                ).clicked
            then
                current, is_chosen = index, true
            end
            ui:tooltip(choice.tip or "")
        end)
        if not found[1] then
            ui:label("Nothing has those words.", look.WEAK)
        end
        -- So that the box keeps its place as the list gets shorter.
        ui:space(math.max(math.min(SHOWN_ROWS, #choices) - math.max(#found, 1), 0) * rows.HEIGHT)
        if is_chosen and found[current] then
            popup:close()
            popups.try(choose, found[current].value)
        end
    end, 480)
    table.insert(popups.waiting, 1, popup)
end

return picker
